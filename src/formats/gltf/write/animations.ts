import type { Clip } from '../../../rig/clip.ts';
import type { Joint } from '../../../rig/rig.ts';
import { OUTPUT_TYPES } from '../output-types.ts';
import { toChannels } from './channels.ts';
import type { EntryWriter } from './entries.ts';
import type { Draft, GlbBuilder } from './glb-builder.ts';
import { toUnitLength } from './repair.ts';

const INTERPOLATIONS = { step: 'STEP', linear: 'LINEAR', cubic: 'CUBICSPLINE' } as const;

/**
 * Joint i is node i. `morphed` lists, for each joint, the nodes that take its morph weights. Returns the nodes that the
 * clips animate.
 */
export function writeAnimations(
  { joints, clips }: { joints: readonly Joint[]; clips: readonly Clip[] },
  morphed: readonly (readonly number[])[],
  glb: GlbBuilder,
  entries: EntryWriter,
): Set<number> {
  const animated = new Set<number>();
  if (joints.length === 0) {
    if (clips.length > 0)
      glb.warnings.add('The clips are left out, because there are no joints for them to move.');
    return animated;
  }
  for (const clip of clips) {
    const [samplers, channels]: Draft[][] = [[], []];
    const tracks = clip.tracks.filter(
      ({ joint, property }) => property !== 'weights' || morphed[joint].length > 0,
    );
    for (const { joint, property, interpolation, times, values } of toChannels({ ...clip, tracks }, joints)) {
      const needsUnits = property === 'rotation' && interpolation !== 'cubic';
      const input = glb.accessor(times, { name: 'times', type: 'SCALAR', isBounded: true });
      const output = glb.accessor(values, {
        name: `outputs ${needsUnits}`,
        type: OUTPUT_TYPES[property],
        repair: (array) => (needsUnits ? toUnitLength(array, 4) : array),
      });
      const sampler = samplers.push({ input, output, interpolation: INTERPOLATIONS[interpolation] }) - 1;
      for (const node of property === 'weights' ? morphed[joint] : [joint]) {
        channels.push({ sampler, target: { node, path: property } });
        animated.add(node);
      }
    }
    glb.add('animations', {
      ...entries.restore(clip.gltf, 'animations'),
      name: clip.name || undefined,
      samplers,
      channels,
    });
  }
  return animated;
}
