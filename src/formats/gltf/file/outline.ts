import type { Bytes } from '../../model-file.ts';
import { readContainer } from './container.ts';

/** What tells a model from a file of clips, and one skeleton from another. */
export interface Outline {
  readonly hasMeshes: boolean;
  readonly hasClips: boolean;
  readonly hasBones: boolean;
  /** The same for files whose nodes have the same names. Empty if none has a name. */
  readonly skeleton: string;
}

/** Looks at the JSON alone, unchecked: it may throw anything for a damaged file. */
export function readOutline(bytes: Bytes): Outline {
  const json = readContainer(bytes).json as Record<string, { name?: string }[] | undefined>;
  const names = (json.nodes ?? []).flatMap(({ name }) => name || []);
  return {
    hasMeshes: Boolean(json.meshes?.length),
    hasClips: Boolean(json.animations?.length),
    hasBones: Boolean(json.skins?.length),
    skeleton: names.sort().join('\n'),
  };
}
