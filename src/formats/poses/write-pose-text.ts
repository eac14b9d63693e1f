import { checkRig } from '../../rig/check/check-rig.ts';
import { checked, checkFields, checkObject, checkPositive, refuse } from '../../rig/check/check-value.ts';
import type { Clip } from '../../rig/clip.ts';
import { RigstageError } from '../../rig/error.ts';
import type { Rig } from '../../rig/rig.ts';
import { rotationTracksByJoint } from '../../rig/sample/curves.ts';
import { clipFromRows, type RowOptions } from './clip-from-rows.ts';
import { type ColumnMap, checkColumnMap } from './column-map.ts';
import { formatAngle } from './format-angle.ts';
import { jointAngles } from './joint-angles.ts';
import { describeLostMotion } from './lost-motion.ts';

const MAX_ANGLES = 20_000_000;

/** From 0 to the first row at or after the end, which a duration rounded to 32 bits may overshoot. */
function timeRows(duration: number, secondsPerRow: number, columns: number): Float32Array {
  const count = Math.ceil((duration / secondsPerRow) * (1 - 1e-6)) + 1;
  if (count * columns > MAX_ANGLES) {
    const fault = `${count.toLocaleString('en')} rows of ${columns} are more than ${MAX_ANGLES.toLocaleString('en')} angles`;
    throw new RigstageError('too-large', `writePoseText: ${fault}. Give more seconds a row.`);
  }
  return new Float32Array(count).map((_, row) => Math.min(row * secondsPerRow, duration));
}

/** A column that turns several joints takes its angle from the first of them that the clip turns. */
function sampleRows(rig: Rig, clip: Clip, map: ColumnMap, times: Float32Array): number[][] {
  const rows = Array.from(times, () => map.map(() => 0));
  const stacks = rig.joints.map((): (ColumnMap[number][number] & { column: number })[] => []);
  for (const [column, turns] of map.entries())
    for (const turn of turns) stacks[turn.joint].push({ ...turn, column });
  const turned = rotationTracksByJoint(clip.tracks);
  const leaders = map.map((turns) => turns.find(({ joint }) => turned.has(joint))?.joint);
  for (const [joint, tracks] of turned) {
    const stack = stacks[joint];
    if (!stack.some(({ column }) => leaders[column] === joint)) continue;
    const axes = stack.map(({ axis }) => axis);
    jointAngles(rig.joints[joint], tracks, axes, times).forEach((angles, row) => {
      for (const [i, { column, sign }] of stack.entries()) {
        if (leaders[column] === joint) rows[row][column] = sign * angles[i] + 0;
      }
    });
  }
  return rows;
}

/**
 * Samples a clip through a column map, and prints it as C would with `"%.1f "` for each angle and a line for each
 * pose. `warnings` names the joints whose motion the rows do not give back.
 *
 * @example
 * const { text, warnings } = writePoseText(rig, rig.clips[0], twoAxisMap(rig.joints.length));
 */
export function writePoseText(
  rig: Rig,
  clip: Clip,
  map: ColumnMap,
  options: RowOptions = {},
): { text: string; warnings: string[] } {
  const secondsPerRow = checked('writePoseText', () => {
    checkObject(rig, 'rig');
    checkRig({ ...rig, parts: [], clips: [clip] });
    checkColumnMap(map, rig.joints.length);
    if (map.length === 0) refuse('map.length', 'at least 1', 0);
    checkFields(options, 'options', ['secondsPerRow']);
    const { secondsPerRow = 1 } = options;
    checkPositive(secondsPerRow, 'secondsPerRow');
    return secondsPerRow;
  });
  const times = timeRows(clip.duration, secondsPerRow, map.length);
  const rows = sampleRows(rig, clip, map, times);
  // The last row may fall after the end of the clip.
  const onRows = times.filter((time, row) => row * secondsPerRow <= time * (1 + 1e-6));
  return {
    text: rows.map((row) => `${row.map(formatAngle).join(' ')} \n`).join(''),
    warnings: describeLostMotion(rig, clip, clipFromRows(rows, map, { secondsPerRow }), onRows),
  };
}
