// Where a member is and which way it faces: writing that into its record, and how it goes on from there.

import type { Vec3 } from '../../../rig/rig.ts';
import { type MemberRun, progress } from '../records.ts';
import { PLACEMENT_WORDS, Placement, type PlacementRecords, TURN_SECONDS } from './placement-records.ts';

type PlacementField = 'rotations' | 'eulers' | 'headings' | 'scales' | 'visible';

const HALF_RADIANS = Math.PI / 360;
const quaternion = new Float64Array(4);

/** About X, then the Y and Z that this leaves: the order that three.js calls XYZ. */
function fromEuler(values: Float32Array, from: number): Float64Array {
  const [x, y, z] = [
    values[from] * HALF_RADIANS,
    values[from + 1] * HALF_RADIANS,
    values[from + 2] * HALF_RADIANS,
  ];
  const [sx, sy, sz, cx, cy, cz] = [
    Math.sin(x),
    Math.sin(y),
    Math.sin(z),
    Math.cos(x),
    Math.cos(y),
    Math.cos(z),
  ];
  quaternion[0] = sx * cy * cz + cx * sy * sz;
  quaternion[1] = cx * sy * cz - sx * cy * sz;
  quaternion[2] = cx * cy * sz + sx * sy * cz;
  quaternion[3] = cx * cy * cz - sx * sy * sz;
  return quaternion;
}

function fromHeading(degrees: number): Float64Array {
  quaternion[0] = quaternion[2] = 0;
  quaternion[1] = Math.sin(degrees * HALF_RADIANS);
  quaternion[3] = Math.cos(degrees * HALF_RADIANS);
  return quaternion;
}

/** Ends the members' glides. Programs may do this to every member on every frame, so it has a loop of its own. */
export function move({ floats }: PlacementRecords, { first, count, values, stride }: MemberRun): void {
  const { position, goal, glide } = Placement;
  const end = (first + count) * PLACEMENT_WORDS;
  for (let at = first * PLACEMENT_WORDS, from = 0; at < end; at += PLACEMENT_WORDS, from += stride) {
    floats[at + position] = floats[at + goal] = values[from];
    floats[at + position + 1] = floats[at + goal + 1] = values[from + 1];
    floats[at + position + 2] = floats[at + goal + 2] = values[from + 2];
    floats[at + glide] = 0;
  }
}

/** None of these depends on the record's moment, so glides go on undisturbed. */
export function place(records: PlacementRecords, field: PlacementField, run: MemberRun): void {
  const { floats } = records;
  const { first, count, values, stride } = run;
  const end = (first + count) * PLACEMENT_WORDS;
  for (let at = first * PLACEMENT_WORDS, from = 0; at < end; at += PLACEMENT_WORDS, from += stride) {
    if (field === 'scales') records.setFloats(at + Placement.scale, values, from);
    else if (field === 'visible') records.setVisible(at, values[from] !== 0);
    else {
      floats[at + Placement.turn] = 0;
      if (field === 'rotations') records.setRotation(at, values, from);
      else
        records.setRotation(at, field === 'eulers' ? fromEuler(values, from) : fromHeading(values[from]), 0);
    }
  }
}

/** Brings a member's record up to `time`, so that an edit starts from what is on screen. */
export function advancePlacement(records: PlacementRecords, at: number, time: number): void {
  const { floats } = records;
  const elapsed = records.elapsed(at, time);
  records.setMoment(at, time);
  if (!records.isMoving(at)) return;
  const glided = progress(elapsed, floats[at + Placement.glide]);
  for (let axis = 0; axis < 3; axis++)
    floats[at + Placement.position + axis] = records.coordinate(at, axis, glided);
  floats[at + Placement.glide] *= 1 - glided;
  const turned = progress(elapsed, records.turnSeconds(at));
  floats[at + Placement.turn] *= 1 - turned;
  records.setTurnSeconds(at, records.turnSeconds(at) * (1 - turned));
}

/** Adds so many degrees about Y to a member's rotation. */
export function turnBy(records: PlacementRecords, at: number, degrees: number): void {
  records.readRotation(at, quaternion);
  const [x, y, z, w] = [quaternion[0], quaternion[1], quaternion[2], quaternion[3]];
  const [sin, cos] = [Math.sin(degrees * HALF_RADIANS), Math.cos(degrees * HALF_RADIANS)];
  quaternion[0] = cos * x + sin * z;
  quaternion[1] = cos * y + sin * w;
  quaternion[2] = cos * z - sin * x;
  quaternion[3] = cos * w - sin * y;
  records.setRotation(at, quaternion, 0);
}

/** Starts the short turn about Y that brings a member's `forward` round to its glide. It keeps any lean. */
export function faceGoal(records: PlacementRecords, at: number, forward: Vec3): void {
  const { floats } = records;
  const alongX = floats[at + Placement.goal] - floats[at + Placement.position];
  const alongZ = floats[at + Placement.goal + 2] - floats[at + Placement.position + 2];
  if (alongX === 0 && alongZ === 0) return;
  records.readRotation(at, quaternion);
  const [x, y, z, w] = [quaternion[0], quaternion[1], quaternion[2], quaternion[3]];
  // The heading is read from the figure's left, which stays level however far it leans forward.
  // A figure that faces straight up or down is taken to face +Z.
  const leftZ = -forward[0] * floats[at + Placement.scale];
  const leftX = forward[2] * floats[at + Placement.scale + 2] || Number(leftZ === 0);
  const turnedX = leftX * (1 - 2 * (y * y + z * z)) + leftZ * 2 * (x * z + w * y);
  const turnedZ = leftX * 2 * (x * z - w * y) + leftZ * (1 - 2 * (x * x + y * y));
  const half = (Math.atan2(alongX, alongZ) - Math.atan2(-turnedZ, turnedX)) / 2;
  turnBy(records, at, half / HALF_RADIANS);
  const behind = floats[at + Placement.turn] - half / HALF_RADIANS;
  floats[at + Placement.turn] = behind - 360 * Math.round(behind / 360);
  records.setTurnSeconds(at, Math.min(TURN_SECONDS, floats[at + Placement.glide]));
}
