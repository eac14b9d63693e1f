import type { Outline } from '../gltf/outline.ts';
import type { Bytes } from '../model-file.ts';
import { isMixamo, ROTATION, type Take, TakeReader, TRANSLATION } from './animation/takes.ts';
import { readScene } from './scene/scene.ts';

export interface FbxOutline extends Outline {
  /** Whether it is a motion from Mixamo, whose figure, if it has one, is only there to show it. */
  readonly isMixamoMotion: boolean;
}

/** Reads no mesh and no picture. A take that only holds a pose does not count as a clip. */
export function readOutline(bytes: Bytes): FbxOutline {
  const scene = readScene(bytes);
  const nodes = scene.objects('Model');
  const moves = ({ channels }: Take): boolean =>
    nodes.some((node) =>
      [ROTATION, TRANSLATION].some((property) =>
        channels(node, property).curves.some(({ isConstant }) => !isConstant),
      ),
    );
  const takes = new TakeReader(scene).readAll().filter(moves);
  const bones = nodes.filter(({ type }) => /^(Limb|Root)/.test(type));
  return {
    hasMeshes: scene.objects('Geometry').some(({ type }) => type === 'Mesh'),
    hasClips: takes.length > 0,
    skeleton: (bones.length > 0 ? bones : nodes)
      .map(({ name }) => name)
      .sort()
      .join('\n'),
    isMixamoMotion: takes.length > 0 && takes.every(({ name }) => isMixamo(name)),
  };
}
