import type { Model } from '../../../../index.ts';

/** A title for each clip, all different, although a file may leave names out or repeat them. */
export function clipTitles(clips: Model['clips']): string[] {
  const titles = new Set<string>();
  for (const [index, { name }] of clips.entries()) {
    const stem = name.trim() || `Clip ${index + 1}`;
    let title = stem;
    for (let copy = 2; titles.has(title); copy++) title = `${stem} (${copy})`;
    titles.add(title);
  }
  return [...titles];
}
