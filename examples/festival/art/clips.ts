// Each clip says where the feet are, and the legs are bent to reach them. So a planted foot cannot slide.
import type { Clip, Quaternion, Track } from 'rigstage';
import { RADIANS } from './shapes.ts';
import { ANKLE, BONE, HIP_HEIGHT, jointIndex, SIDES } from './skeleton.ts';

/** Metres a second that the ground passes under each gait. */
export const [WALKING, RUNNING] = [1.1, 5];
const KEYS = 32;

/** Degrees: about X, which leans the spine forward and swings a limb back, and then about Z. */
type Turn = readonly [pitch: number, roll?: number];

/** One half of the body. An arm's roll is outwards, and the foot's place is in metres from where it stands. */
interface Side {
  readonly arm: Turn;
  readonly forearm: Turn;
  readonly foot?: readonly [forward: number, up: number, pitch: number];
}

interface Pose {
  /** Metres that the hips are above their height at rest. */
  readonly rise: number;
  readonly spine: Turn;
  readonly head: Turn;
  readonly sides: readonly [left: Side, right: Side];
}

const wave = (phase: number): number => Math.cos(2 * Math.PI * phase);
const ease = (share: number): number => (1 - wave(share / 2)) / 2;
const AT_EASE: Side = { arm: [2, 9], forearm: [-14] };

/** The foot lands at phase 0, and goes back as steadily as the ground until `contact`. Then it swings forward. */
function step(phase: number, stride: number, contact: number, lift: number): Side['foot'] {
  const swing = Math.max(phase - contact, 0) / (1 - contact);
  const arc = Math.sin(Math.PI * swing);
  const forward = stride * (0.46 * contact - phase + ease(swing));
  return [forward, lift * arc * (1.3 - 0.6 * swing), 160 * lift * arc * (1.4 - 2 * swing)];
}

const alternate = (phase: number, side: (phase: number) => Side): Pose['sides'] => [
  side(phase),
  side((phase + 0.5) % 1),
];

const idle = (phase: number): Pose => ({
  rise: -0.012 + 0.006 * wave(2 * phase),
  spine: [1.5 * wave(2 * phase), 2 * wave(phase)],
  head: [-3, -5 * wave(phase - 0.1)],
  sides: [AT_EASE, AT_EASE],
});

const walk = (phase: number, seconds: number): Pose => ({
  rise: -0.042 - 0.028 * wave(2 * phase - 0.05),
  spine: [3, 2.5 * wave(phase - 0.25)],
  head: [-3, -3 * wave(phase - 0.3)],
  sides: alternate(phase, (own) => ({
    arm: [28 * wave(own), 10],
    forearm: [-28 + 16 * wave(own - 0.08)],
    foot: step(own, WALKING * seconds, 0.55, 0.09),
  })),
});

const run = (phase: number, seconds: number): Pose => ({
  rise: -0.06 - 0.04 * wave(2 * phase - 0.2),
  spine: [15, 3 * wave(phase - 0.15)],
  head: [-12],
  sides: alternate(phase, (own) => ({
    arm: [50 * wave(own + 0.08), 14],
    forearm: [-85 + 15 * wave(own)],
    foot: step(own, RUNNING * seconds, 0.22, 0.3),
  })),
});

const greet = (phase: number): Pose => ({
  rise: -0.012,
  spine: [-2, -4],
  head: [-6, -7],
  sides: [AT_EASE, { arm: [0, 108 + 8 * wave(4 * phase)], forearm: [0, 58 + 26 * wave(4 * phase - 0.1)] }],
});

/** Three jumps for joy. */
function cheer(phase: number): Pose {
  const bounce = -wave(3 * phase);
  const up = 0.24 * Math.max(bounce, 0);
  const side: Side = {
    arm: [-12, 140 + 12 * bounce],
    forearm: [0, 22 - 18 * bounce],
    foot: [0, up, 120 * up],
  };
  return {
    rise: up - 0.02 + 0.1 * Math.min(bounce, 0),
    spine: [-5 * bounce],
    head: [-14],
    sides: [side, side],
  };
}

/** The turn of every joint. Two bones of one length fold like a pair of compasses. */
function solve({ rise, spine, head, sides }: Pose): Record<string, Turn> {
  const turns: Record<string, Turn> = { Spine: spine, Head: head };
  for (const [index, [name, out]] of SIDES.entries()) {
    const { arm, forearm, foot: [forward, up, pitch] = [0, 0, 0] } = sides[index];
    const down = HIP_HEIGHT + rise - ANKLE - up;
    const lean = -Math.atan2(forward, down) / RADIANS;
    const fold = Math.acos(Math.min(Math.hypot(forward, down) / (2 * BONE), 1)) / RADIANS;
    turns[`${name}Arm`] = [arm[0], out * (arm[1] ?? 0)];
    turns[`${name}Forearm`] = [forearm[0], out * (forearm[1] ?? 0)];
    turns[`${name}Thigh`] = [lean - fold];
    turns[`${name}Shin`] = [2 * fold];
    turns[`${name}Foot`] = [pitch - lean - fold];
  }
  return turns;
}

function toQuaternion([pitch, roll = 0]: Turn): Quaternion {
  const [x, z] = [(pitch * RADIANS) / 2, (roll * RADIANS) / 2];
  const [sx, cx, sz, cz] = [Math.sin(x), Math.cos(x), Math.sin(z), Math.cos(z)];
  return [sx * cz, sx * sz, cx * sz, cx * cz];
}

function createClip(name: string, duration: number, poseAt: (phase: number, seconds: number) => Pose): Clip {
  const times = Float32Array.from({ length: KEYS + 1 }, (_, key) => (duration * key) / KEYS);
  const poses = Array.from(times, (_, key) => poseAt((key % KEYS) / KEYS, duration));
  const turns = poses.map(solve);
  const track = (joint: string, property: 'translation' | 'rotation', values: readonly number[]): Track => ({
    joint: jointIndex(joint),
    property,
    interpolation: 'linear',
    times,
    values: new Float32Array(values),
  });
  const rotations = Object.keys(turns[0]).map((joint) =>
    track(
      joint,
      'rotation',
      turns.flatMap((turn) => toQuaternion(turn[joint])),
    ),
  );
  const hips = track(
    'Hips',
    'translation',
    poses.flatMap(({ rise }) => [0, HIP_HEIGHT + rise, 0]),
  );
  return { name, duration, tracks: [hips, ...rotations] };
}

export const createClips = (): Clip[] => [
  createClip('Idle', 3, idle),
  createClip('Walk', 0.9, walk),
  createClip('Run', 0.56, run),
  createClip('Wave', 2, greet),
  createClip('Cheer', 1.8, cheer),
];
