import { checked } from '../../rig/check/check-value.ts';
import { freeName } from '../../rig/names.ts';
import type { Rig } from '../../rig/rig.ts';
import { stemOf } from '../files/paths.ts';
import { enforceLimit } from '../limits.ts';
import type { ModelFile, Warnings } from '../model-file.ts';
import type { PoseOptions } from '../read-options.ts';
import { decodeText } from '../text/text-encoding.ts';
import { clipFromRows } from './clip-from-rows.ts';
import { type ColumnMap, checkColumnMap, oneAxisMap, twoAxisMap } from './column-map.ts';
import { parsePoseText } from './parse-pose-text.ts';

function guessMap(joints: number, columns: number, warn: (text: string) => void): ColumnMap {
  const isTwoAxis = columns === 2 * joints;
  const axes = isTwoAxis ? 'two for each, about Y and then X' : 'one for each, about Z';
  warn(`its columns turn the model's joints in order, ${axes}. Give a column map to choose.`);
  return isTwoAxis ? twoAxisMap(joints) : oneAxisMap(Math.min(joints, columns));
}

/** `rig` with a clip made of pose text, named after its file. Errors do not name the file. */
export function addPoses(rig: Rig, file: ModelFile, options: PoseOptions, warnings: Warnings): Rig {
  const warn = (text: string): void => void warnings.add(`${file.name}: ${text}`);
  const { rows, warnings: repairs } = parsePoseText(decodeText(file.bytes), { columns: options.columns });
  repairs.forEach(warn);
  const [{ length: columns }] = rows;
  const map = options.map ?? guessMap(rig.joints.length, columns, warn);
  checked('poses', () => checkColumnMap(map, rig.joints.length));
  enforceLimit('keys', rows.length * map.slice(0, columns).flat().length);
  if (rows.some((row) => row.some((angle, column) => column >= map.length && angle !== 0))) {
    warn(`only the first ${map.length} of its ${columns} columns turn joints.`);
  }
  const name = freeName(stemOf(file.name), new Set(rig.clips.map((clip) => clip.name)));
  const clip = clipFromRows(rows, map, { name, secondsPerRow: options.secondsPerRow });
  return { ...rig, clips: [...rig.clips, clip] };
}
