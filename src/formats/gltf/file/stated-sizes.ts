import type { Budget } from '../../budget.ts';
import { enforceLimit } from '../../limits.ts';
import { ELEMENT_SIZES } from '../buffers/unpack-accessor.ts';
import { neededDraco } from './extensions.ts';
import type { Gltf } from './schema.ts';

/** Refuses a file whose JSON states more nodes, clips, vertices or keys than the limits allow. */
export function enforceStatedLimits({ nodes, animations, meshes, accessors }: Gltf): void {
  enforceLimit('joints', nodes.length);
  enforceLimit('clips', animations.length);
  // Primitives may be ranges of indices into one list of vertices.
  const positions = new Set(
    meshes.flatMap((mesh) => mesh.primitives.map((p) => p.attributes.get('POSITION'))),
  );
  let [vertices, keys] = [0, 0];
  for (const index of positions) if (index !== undefined) vertices += accessors[index].count;
  for (const { channels, samplers } of animations) {
    for (const { sampler } of channels) keys += accessors[samplers[sampler]?.input]?.count ?? 0;
  }
  enforceLimit('vertices', vertices);
  enforceLimit('keys', keys);
}

/** Charges for every accessor that may be unpacked, before any is, and returns how many numbers they hold. */
export function chargeAccessors(gltf: Gltf, budget: Budget): number {
  const charged = new Uint8Array(gltf.accessors.length);
  let total = 0;
  const charge = (index: number | undefined, isCompressed = false): void => {
    if (index === undefined || charged[index]) return;
    const { count, type } = gltf.accessors[index];
    total += count * ELEMENT_SIZES[type];
    // Draco data is charged by what it holds, which need not be what its accessors state.
    if (isCompressed) return;
    charged[index] = 1;
    budget.spend(4 * count * ELEMENT_SIZES[type], `accessors[${index}]`);
  };

  for (const skin of gltf.skins) charge(skin.inverseBindMatrices);
  for (const { extensions } of gltf.nodes)
    for (const index of extensions?.EXT_mesh_gpu_instancing?.attributes.values() ?? []) charge(index);
  for (const primitive of gltf.meshes.flatMap(({ primitives }) => primitives)) {
    const draco = neededDraco(primitive, gltf);
    charge(primitive.indices, draco !== undefined);
    for (const [name, index] of primitive.attributes) {
      charge(index, draco?.attributes.has(name));
    }
    for (const target of primitive.targets) for (const index of target.values()) charge(index);
  }
  for (const { samplers } of gltf.animations) {
    for (const { input, output } of samplers) {
      charge(input);
      charge(output);
    }
  }
  return total;
}
