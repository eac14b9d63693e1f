import type { Project } from './project.ts';

/** An array that is shown is held again in the form that the engine takes, which is up to three times as large. */
const COPIES = 4;

/** About how many bytes `before` holds that `after` does not: the memory cost of an undo step. */
export function editSize(before: Project, after: Project): number {
  let bytes = before.music?.file === after.music?.file ? 0 : (before.music?.file.bytes.length ?? 0);
  const clips = new Set(after.clips);
  const changed = before.clips.filter((clip) => !clips.delete(clip));
  const curves = new Set([...clips].flatMap(({ channels }) => channels.map(({ curve }) => curve)));
  for (const { curve } of changed.flatMap(({ channels }) => channels))
    if (!curves.has(curve)) bytes += curve.values.byteLength;
  const offsets = new Set(before.parts === after.parts ? [] : after.parts.map(({ offset }) => offset));
  for (const { mesh, offset } of before.parts === after.parts ? [] : before.parts)
    if (!offsets.has(offset)) bytes += mesh.positions.byteLength;
  return COPIES * bytes;
}
