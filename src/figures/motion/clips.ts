import { vec3n as vec3 } from 'wgpu-matrix';
import type { Clip, PropertyTrack, Track } from '../../rig/clip.ts';
import { type JointName, OUTWARD, SIDES, type Skeleton } from '../skeleton.ts';
import type { Move } from './body-pose.ts';
import { DANCE } from './dance.ts';
import { followThrough, type LooseEnd } from './follow-through.ts';
import { IDLE } from './idle.ts';
import { solveBodyPose } from './solve-pose.ts';
import { WALK } from './walk.ts';

function looseEnds({ build: { tuft } }: Skeleton): LooseEnd[] {
  return [
    { joint: 'Tuft', tip: vec3.subtract([...tuft.tip], [...tuft.base]), stiffness: tuft.stiffness },
    ...SIDES.map(
      (side): LooseEnd => ({ joint: `${side}Hand`, tip: [0.2 * OUTWARD[side], 0, 0], stiffness: 600 }),
    ),
  ];
}

function createClip(skeleton: Skeleton, { name, duration, keysPerSecond, poseAt, spin }: Move): Clip {
  const { build, indexOf } = skeleton;
  const count = duration * keysPerSecond;
  const keys = Array.from({ length: count }, (_, key) => solveBodyPose(build, poseAt(key / count)));
  const times = Float32Array.from({ length: count + 1 }, (_, key) => key / keysPerSecond);
  const loop = (joint: JointName, property: PropertyTrack['property'], rows: number[][]): Track => {
    const size = rows[0].length;
    const values = new Float32Array(times.length * size);
    for (let key = 0; key <= count; key++) values.set(rows[key % count], key * size);
    return { joint: indexOf[joint], property, interpolation: 'linear', times, values };
  };

  const tracks = [
    loop(
      'Hips',
      'translation',
      keys.map((key) => key.hips),
    ),
  ];
  for (const joint of Object.keys(keys[0].rotations) as JointName[]) {
    tracks.push(
      loop(
        joint,
        'rotation',
        keys.map((key) => key.rotations[joint] as number[]),
      ),
    );
  }
  for (const end of looseEnds(skeleton)) {
    tracks.push(loop(end.joint, 'rotation', followThrough(skeleton, end, keys, 1 / keysPerSecond)));
  }
  if (spin) {
    tracks.push({
      joint: indexOf.Root,
      property: 'angle',
      axis: [0, 1, 0],
      interpolation: 'cubic',
      times: Float32Array.from(spin, (phase) => phase * duration),
      values: Float32Array.of(0, 0, 0, 0, 360, 0),
    });
  }
  return { name, duration, tracks };
}

/** Idle, Walk and Dance, fitted to the skeleton's build. */
export function createClips(skeleton: Skeleton): Clip[] {
  return [IDLE, WALK, DANCE].map((move) => createClip(skeleton, move));
}
