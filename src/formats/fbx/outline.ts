import type { Outline } from '../gltf/file/outline.ts';
import type { Bytes } from '../model-file.ts';
import type { Channel } from './animation/channel.ts';
import { atRest, isMixamo, ROTATION, type Take, TakeReader, TRANSLATION } from './animation/takes.ts';
import { readScene } from './scene/scene.ts';

export interface FbxOutline extends Outline {
  /** Whether it is a motion from Mixamo, whose figure, if it has one, is only there to show it. */
  readonly isMixamoMotion: boolean;
}

/** Degrees, or the file's lengths. */
const SAME_POSE = 0.01;

/** Reads no mesh and no picture. A take that only holds the default pose does not count as a clip. */
export function readOutline(bytes: Bytes): FbxOutline {
  const scene = readScene(bytes);
  const nodes = scene.objects('Model');
  const anyChannel =
    (test: (channel: Channel, rest: Channel) => boolean) =>
    ({ channels }: Take): boolean => {
      scene.budget.spend(64 * nodes.length, 'The motion');
      return nodes.some((node) =>
        [ROTATION, TRANSLATION].some((property) => test(channels(node, property), atRest(node, property))),
      );
    };
  const moves = anyChannel(({ curves }) => curves.some(({ isConstant }) => !isConstant));
  const poses = anyChannel((channel, rest) =>
    [0, 1, 2].some((i) => Math.abs(channel.at(0, i) - rest.at(0, i)) > SAME_POSE),
  );

  const takes = new TakeReader(scene).readAll();
  const moving = takes.filter(moves);
  const bones = nodes.filter(({ type }) => /^(Limb|Root)/.test(type));
  return {
    hasMeshes: scene.objects('Geometry').some(({ type }) => type === 'Mesh'),
    hasClips: moving.length > 0 || takes.some(poses),
    hasBones: bones.length > 0,
    skeleton: (bones.length > 0 ? bones : nodes)
      .map(({ name }) => name)
      .sort()
      .join('\n'),
    isMixamoMotion: moving.length > 0 && moving.every(({ name }) => isMixamo(name)),
  };
}
