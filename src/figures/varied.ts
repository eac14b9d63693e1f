import type { AngleTrack, Clip } from '../rig/clip.ts';
import { createMaterial } from '../rig/material.ts';
import { memoize } from '../rig/memoize.ts';
import type { Rig, Vec3 } from '../rig/rig.ts';
import type { Rgb } from '../view/color.ts';
import { type Piece, skinPieces } from './dancer/skinning.ts';
import { wave } from './motion/body-pose.ts';
import { createClips } from './motion/clips.ts';
import { ROBOT_BUILD, robotLights, robotLimbs, robotTrunk } from './robot/shapes.ts';
import { loft, pair, type Shape, warp } from './shapes.ts';
import { type Build, createSkeleton, type Skeleton } from './skeleton.ts';

/** Returns the next of a repeatable series of numbers between two limits. */
type Draw = (low: number, high: number) => number;
type Reshape = (point: Vec3) => Vec3;

const HEIGHT = 1.7;

function createDraw(seed: number): Draw {
  let state = Math.imul(seed, 0x2c1b3c6d);
  return (low, high) => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return low + ((high - low) * ((bits ^ (bits >>> 16)) >>> 0)) / 2 ** 32;
  };
}

/** Stretches the legs, the trunk and the head each by its own factor, and keeps the height. */
function drawReshape(draw: Draw): Reshape {
  const { head, leg } = ROBOT_BUILD;
  const [legs, trunk, width, depth] = [draw(1, 1.9), draw(0.9, 1.6), draw(0.72, 1.15), draw(0.75, 1.2)];
  const stretch = (y: number): number =>
    y + (legs - 1) * Math.min(y, leg.hip) + (trunk - 1) * (Math.min(Math.max(y, leg.hip), head) - leg.hip);
  return ([x, y, z]) => [x * width, (stretch(y) * HEIGHT) / stretch(HEIGHT), z * depth];
}

function reshapeBuild({ hips, spine, chest, head, tuft, arm, leg, sole }: Build, reshape: Reshape): Build {
  const [x, y, z] = [0, 1, 2].map((axis) => (at: number) => reshape([at, at, at])[axis]);
  return {
    hips: y(hips),
    spine: y(spine),
    chest: y(chest),
    head: y(head),
    tuft: { ...tuft, base: reshape(tuft.base), tip: reshape(tuft.tip) },
    arm: {
      y: y(arm.y),
      collar: x(arm.collar),
      shoulder: x(arm.shoulder),
      elbow: x(arm.elbow),
      wrist: x(arm.wrist),
    },
    leg: { x: x(leg.x), hip: y(leg.hip), knee: y(leg.knee), ankle: y(leg.ankle) },
    sole: { heel: z(sole.heel), toe: z(sole.toe) },
  };
}

/** Rotates a colour's hue about the grey axis, so that light parts stay light and dark ones dark. */
function turnHue(color: Rgb, turns: number): Rgb {
  const channel = (i: number): number => {
    const turned = color.reduce(
      (sum, value, j) => sum + (value * (1 + 2 * wave(turns + (i - j) / 3))) / 3,
      0,
    );
    return Math.min(Math.max(turned, 0), 1);
  };
  return [channel(0), channel(1), channel(2)];
}

function drawHorns(draw: Draw, color: Rgb): Shape[] {
  const [x, radius] = [draw(0.1, 0.2), draw(0.04, 0.08)];
  return pair(
    loft({ axis: 'y', sides: Math.floor(draw(3, 12)), color }, [
      [x, 1.49, 0, radius, radius],
      [x + draw(0, 0.14), draw(1.6, HEIGHT), draw(-0.1, 0.1), 0, 0],
    ]),
  );
}

/** The clip at another tempo, with a sway of its own laid over the upper body. */
function varyClip({ name, duration, tracks }: Clip, { indexOf }: Skeleton, draw: Draw): Clip {
  const slowing = draw(0.75, 1.4);
  const swings = 2 * Math.ceil(duration * draw(0.3, 1));
  const sways = (['Chest', 'Head', 'LeftUpperArm', 'RightUpperArm'] as const).map((joint): AngleTrack => {
    const degrees = Array.from({ length: swings }, () => draw(-14, 14));
    return {
      joint: indexOf[joint],
      property: 'angle',
      axis: [draw(-1, 1), draw(0.2, 1), draw(-1, 1)],
      interpolation: 'cubic',
      times: Float32Array.from({ length: swings + 1 }, (_, key) => (duration * key) / swings),
      values: new Float32Array([...degrees, degrees[0]].flatMap((angle) => [0, angle, 0])),
    };
  });
  return {
    name,
    duration: Math.fround(duration * slowing),
    tracks: [...tracks, ...sways].map((track) => ({
      ...track,
      times: track.times.map((time) => time * slowing),
    })),
  };
}

/**
 * A relative of the robot, 1.7 tall. Each whole-number seed gives its own proportions, horns, colours, and
 * versions of Idle, Walk and Dance, so that no two share a mesh or a curve.
 */
export function createVariedRig(seed: number): Rig {
  const draw = createDraw(seed);
  const reshape = drawReshape(draw);
  const skeleton = createSkeleton(reshapeBuild(ROBOT_BUILD, reshape));
  const hue = draw(0, 1);
  // Meshing creases a shape where the colour object changes, so each colour must stay one object.
  const recolor = memoize((color: Rgb): Rgb => turnHue(color, hue));
  const restyle = ({ points, faces }: Shape): Shape =>
    warp({ points, faces: faces.map((face) => ({ ...face, color: recolor(face.color) })) }, reshape);
  const pieces = (shapesOf: Partial<Record<Piece['joint'], Shape[]>>): Piece[] =>
    Object.entries(shapesOf).map(([joint, shapes]) => ({
      joint: joint as Piece['joint'],
      shapes: shapes.map(restyle),
    }));

  const trunk = [...pieces(robotTrunk()), ...pieces({ Head: drawHorns(draw, [1, 0.8, 0.3]) })];
  const paint = createMaterial({ specular: [0.4, 0.4, 0.4], shininess: draw(16, 64) });
  return {
    name: `Varied ${seed}`,
    joints: skeleton.joints,
    parts: [
      skinPieces(skeleton, trunk, pieces(robotLimbs()), paint),
      skinPieces(skeleton, pieces(robotLights()), [], createMaterial({ unlit: true })),
    ],
    clips: createClips(skeleton).map((clip) => varyClip(clip, skeleton, draw)),
  };
}
