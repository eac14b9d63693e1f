import type { Node } from '@gltf-transform/core';
import type { Rig } from '../../../rig/rig.ts';
import { OUTPUT_TYPES } from '../output-types.ts';
import { toChannels } from './channels.ts';
import { toUnitLength } from './repair.ts';
import type { Writing } from './writing.ts';

const INTERPOLATIONS = { step: 'STEP', linear: 'LINEAR', cubic: 'CUBICSPLINE' } as const;

/** `morphed` lists, for each joint, the nodes that take its morph weights. */
export function writeAnimations(
  { joints, clips }: Rig,
  nodes: readonly Node[],
  morphed: readonly (readonly Node[])[],
  writing: Writing,
): void {
  const { document, warnings } = writing;
  if (joints.length === 0) {
    if (clips.length > 0)
      warnings.add('The clips are left out, because there are no joints for them to move.');
    return;
  }
  for (const clip of clips) {
    const animation = document.createAnimation(clip.name);
    const tracks = clip.tracks.filter(
      ({ joint, property }) => property !== 'weights' || morphed[joint].length > 0,
    );
    for (const { joint, property, interpolation, times, values } of toChannels({ ...clip, tracks }, joints)) {
      const needsUnits = property === 'rotation' && interpolation !== 'cubic';
      const output = writing.accessor(values, `outputs ${needsUnits}`, OUTPUT_TYPES[property], (array) =>
        needsUnits ? toUnitLength(array, 4) : array,
      );
      const sampler = document.createAnimationSampler().setInterpolation(INTERPOLATIONS[interpolation]);
      animation.addSampler(sampler.setInput(writing.accessor(times, 'times', 'SCALAR')).setOutput(output));
      for (const node of property === 'weights' ? morphed[joint] : [nodes[joint]]) {
        animation.addChannel(
          document.createAnimationChannel().setTargetNode(node).setTargetPath(property).setSampler(sampler),
        );
      }
    }
  }
}
