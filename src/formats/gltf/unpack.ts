import { type GLTF, Logger, type Root, WebIO } from '@gltf-transform/core';
import type { Bytes } from '../model-file.ts';
import type { Budget } from './budget.ts';
import { checkAccessor } from './check-accessor.ts';
import { MATERIAL_EXTENSIONS, WEBP } from './extensions.ts';
import type { Gltf } from './schema.ts';

const READ_ATTRIBUTE = /^(POSITION|NORMAL|COLOR_0|(TEXCOORD|JOINTS|WEIGHTS)_\d+)$/;
const EMPTY_ACCESSOR = { type: 'SCALAR', componentType: 5126, count: 0 };

function listUsedAccessors({ meshes, skins, animations }: Gltf): Set<number | undefined> {
  const used = new Set(skins.map((skin) => skin.inverseBindMatrices));
  for (const { input, output } of animations.flatMap(({ samplers }) => samplers)) used.add(input).add(output);
  for (const { indices, attributes, targets } of meshes.flatMap(({ primitives }) => primitives)) {
    used.add(indices);
    for (const [name, index] of attributes) if (READ_ATTRIBUTE.test(name)) used.add(index);
    for (const target of targets) used.add(target.get('POSITION')).add(target.get('NORMAL'));
  }
  return used;
}

/** A picture in a format that we lack is still chosen as a last resort, so that a warning can name it. */
function chooseImage({ source, extensions }: Gltf['textures'][number]): number | undefined {
  const others = [...extensions.values()].map((extension) => extension.source);
  return [extensions.get(WEBP)?.source, source, ...others].find((image) => image !== undefined);
}

/**
 * Has glTF-Transform unpack the accessors and read the materials; its lists keep the file's order.
 * It is not shown the nodes, which it would take from their parents when a scene lists them, nor the bytes of
 * pictures, which it would copy whether used or not. One more image than the file has stands for "none".
 */
export async function unpack(gltf: Gltf, views: readonly Bytes[], budget: Budget): Promise<Root> {
  const used = listUsedAccessors(gltf);
  for (const index of used) if (index !== undefined) checkAccessor(index, gltf, views, budget);

  const json = {
    asset: { version: '2.0' },
    extensionsUsed: MATERIAL_EXTENSIONS.map((extension) => extension.EXTENSION_NAME),
    buffers: gltf.buffers.map((_, i) => ({ uri: `${i}` })),
    bufferViews: gltf.bufferViews.map(({ buffer, byteLength, byteStride }, i) => ({
      buffer,
      byteOffset: views[i].byteOffset,
      byteLength,
      // Some exporters write 0 for tightly packed data.
      byteStride: byteStride || undefined,
    })),
    accessors: gltf.accessors.map((accessor, i) => (used.has(i) ? accessor : EMPTY_ACCESSOR)),
    images: [...gltf.images, undefined].map(() => ({ uri: 'unread' })),
    samplers: gltf.samplers,
    textures: gltf.textures.map((texture) => ({
      sampler: texture.sampler,
      source: chooseImage(texture) ?? gltf.images.length,
    })),
    materials: gltf.materials,
  };
  const resources: Record<string, Bytes> = {};
  for (const [i, { buffer }] of gltf.bufferViews.entries())
    resources[buffer] ??= new Uint8Array(views[i].buffer);

  const io = new WebIO()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions(MATERIAL_EXTENSIONS);
  const document = await io.readJSON({ json: json as GLTF.IGLTF, resources });
  return document.getRoot();
}
