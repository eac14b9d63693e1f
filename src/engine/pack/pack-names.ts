import { materialName, partNames, targetNames } from '../../rig/part-names.ts';
import type { Rig } from '../../rig/rig.ts';
import type { PackedModel } from './packed-model.ts';
import type { Palette } from './palette.ts';

/** `stretches` has, for each part, the most that the rest pose enlarges it. */
export function packNames(
  rig: Rig,
  palette: Palette,
  stretches: readonly number[],
): Pick<PackedModel, 'parts' | 'targets'> {
  const names = partNames(rig);
  return {
    parts: rig.parts.map((part, index) => ({
      name: names[index],
      material: materialName(part),
      color: part.material.color,
      hasVertexColors: Boolean(part.mesh.colors),
      glows: part.material.emissive.some((channel) => channel > 0),
    })),
    targets: rig.parts.flatMap((part, index) =>
      targetNames(part).map((name, target) => {
        const offsets = part.mesh.targets?.[target].positions ?? [];
        let longest = 0;
        for (let i = 0; i < offsets.length; i++) longest = Math.max(longest, Math.abs(offsets[i]));
        return {
          name,
          weight: 4 * palette.firstGroups[part.joint] + target,
          offset: longest * stretches[index],
        };
      }),
    ),
  };
}
