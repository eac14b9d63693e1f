// A project without `rendering` was saved by a studio that drew only the colour and emissive maps, and no KTX2. The other
// maps of its materials, and their metallic and roughness factors, are only in the glTF data that it kept for an export.
import { parseFragment } from '../../formats/gltf/write/entries.ts';
import { readFragment } from '../../formats/gltf/write/read-fragment.ts';
import { isKtx2, type Material, mapSlots, TEXTURE_SLOTS } from '../../rig/material.ts';
import { memoize } from '../../rig/memoize.ts';
import type { Project } from '../project.ts';

/** `uvSets` is how many sets of texture coordinates all its meshes have. */
function completed(material: Material, uvSets: number): Material {
  if (!material.gltf) return material;
  let kept: Material;
  try {
    kept = readFragment(parseFragment(material.gltf), material.gltf.pictures);
  } catch {
    // An export reports it. The project can do without.
    return material;
  }
  const maps = mapSlots((slot) => {
    const texture = kept[slot];
    if (!texture || texture.uvSet >= uvSets) return undefined;
    // A KTX2 picture takes the place of its fallback, but not of a picture that the user chose.
    const shown = material[slot]?.picture;
    const isChosen = shown && !material.gltf?.pictures?.includes(shown);
    return !isChosen && (!TEXTURE_SLOTS[slot].isColor || isKtx2(texture.picture)) ? texture : undefined;
  });
  const { metallic, roughness, normalScale, occlusionStrength } = kept;
  // A highlight that was edited says more than the file's factors do.
  const isUnedited = [kept.shininess - material.shininess, kept.specular[0] - material.specular[0]].every(
    (change) => Math.abs(change) < 1e-6,
  );
  const factors = { normalScale, occlusionStrength, ...(isUnedited && { metallic, roughness }) };
  const given = Object.entries(factors).filter(([, factor]) => factor !== undefined);
  // Without its map, a glow was switched off.
  const glow = maps.emissiveTexture && !material.emissiveTexture && { emissive: kept.emissive };
  return { ...Object.fromEntries(given), ...material, ...maps, ...glow };
}

/** Gives the project's materials those maps and factors. */
export function withKeptMaps(project: Project): Project {
  const uvSets = new Map<Material, number>();
  for (const { material, mesh } of project.parts)
    uvSets.set(material, Math.min(uvSets.get(material) ?? Infinity, mesh.uvs?.length ?? 0));
  const complete = memoize((material: Material) => completed(material, uvSets.get(material) ?? 0));
  return { ...project, parts: project.parts.map((part) => ({ ...part, material: complete(part.material) })) };
}
