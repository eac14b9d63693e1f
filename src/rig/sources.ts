import type { GltfData } from './gltf-data.ts';

/** A file that a rig was made from. Its entry holds the credit and the licence. */
export interface SourceFile extends GltfData {
  readonly name: string;
  /** What the file held and a rig cannot, in words, for an export to warn of. */
  readonly leftOut: readonly string[];
  /** The rig has only clips from it. */
  readonly motionOnly?: boolean;
}

interface HasSources {
  readonly sources?: readonly SourceFile[];
}

/** The `sources` of a rig or project that is made of these two, to be spread into it. Each file is listed once. */
export function joinSources(
  { sources: own = [] }: HasSources,
  { sources: added = [] }: HasSources,
): HasSources {
  const isNew = ({ name, json, motionOnly }: SourceFile): boolean =>
    !own.some((known) => known.name === name && known.json === json && (motionOnly || !known.motionOnly));
  const sources = [...own, ...added.filter(isNew)];
  return sources.length > 0 ? { sources } : {};
}

/** The same for a rig that takes only the other's clips, and so has no use for what the other's figure lost. */
export function joinMotionSources(rig: HasSources, { sources = [] }: HasSources): HasSources {
  return joinSources(rig, {
    sources: sources.map((source) => ({ ...source, leftOut: [], motionOnly: true })),
  });
}
