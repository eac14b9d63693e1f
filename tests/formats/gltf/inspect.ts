// Looks into glTF files without the product's reader.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { validateBytes } from 'gltf-validator';
import { expect } from 'vitest';
import { writeGlb } from '../../../src/formats/gltf/write/write-glb.ts';

export const sample = (name) => readFileSync(new URL(`samples/${name}`, import.meta.url));

/** `linked` gives the bytes of a file that the model links to. */
export function openGltf(given, linked = undefined) {
  const bytes = Buffer.from(given);
  const isGlb = bytes.toString('latin1', 0, 4) === 'glTF';
  const jsonEnd = isGlb ? 20 + bytes.readUint32LE(12) : bytes.length;
  const json = JSON.parse(new TextDecoder().decode(bytes.subarray(isGlb ? 20 : 0, jsonEnd)));
  const follow = (uri) =>
    uri.startsWith('data:') ? Buffer.from(uri.split(',')[1], 'base64') : linked(decodeURIComponent(uri));
  const range = ({ buffer, byteOffset = 0, byteLength }) => {
    const { uri } = json.buffers[buffer];
    return Buffer.from(uri ? follow(uri) : bytes.subarray(jsonEnd + 8)).subarray(
      byteOffset,
      byteOffset + byteLength,
    );
  };
  const hash = (data) => createHash('sha1').update(data).digest('hex');
  /** A buffer view or an image, with a hash of its bytes in place of where they are. */
  const view = (index) => {
    const { buffer: _, byteOffset: __, extensions, ...rest } = json.bufferViews[index];
    return { ...rest, data: hash(range(extensions?.EXT_meshopt_compression ?? json.bufferViews[index])) };
  };
  const image = (index) => {
    const { uri, bufferView, mimeType: _, ...rest } = json.images[index];
    return { ...rest, data: uri ? hash(follow(uri)) : view(bufferView).data };
  };
  /** A value with the textures, samplers and images that it refers to in place of their indices. */
  const resolve = (value) =>
    JSON.parse(JSON.stringify(value), (key, item) => {
      if (key === 'index') return resolve(json.textures[item]);
      if (key === 'sampler') return json.samplers[item];
      if (key === 'source') return image(item);
      const isEmpty = ['extensions', 'pbrMetallicRoughness'].includes(key) && Object.keys(item).length === 0;
      return isEmpty ? undefined : item;
    });
  const floats = (accessor) => [
    ...new Float32Array(Uint8Array.from(range(json.bufferViews[json.accessors[accessor].bufferView])).buffer),
  ];
  return { json, view, image, resolve, floats };
}

/** The codes of the Khronos validator's errors. */
export async function findErrors(bytes, linked = undefined) {
  const externalResourceFunction = linked && (async (uri) => new Uint8Array(linked(decodeURIComponent(uri))));
  const { issues } = await validateBytes(new Uint8Array(bytes), { maxIssues: 0, externalResourceFunction });
  return [...new Set(issues.messages.filter(({ severity }) => severity === 0).map(({ code }) => code))];
}

/** A rig's export, which must be valid. */
export async function exportRig(rig) {
  const { bytes, warnings } = await writeGlb(rig);
  expect(await findErrors(bytes)).toEqual([]);
  return { bytes, warnings, ...openGltf(bytes) };
}

/** All that belongs to the figure, in a form that does not depend on the order of materials, meshes or textures. */
export function describeFigure({ json, resolve }, nodes = json.nodes.keys()) {
  const primitive = ({ attributes, targets = [], material }) => ({
    attributes: Object.keys(attributes)
      .filter((name) => !/^(JOINTS|WEIGHTS)_/.test(name))
      .sort(),
    targets: targets.length,
    material: material === undefined ? undefined : resolve(json.materials[material]),
  });
  const node = ({ name, extras, camera, mesh, skin }) => ({
    name: name || undefined,
    extras,
    camera: json.cameras?.[camera],
    skin: json.skins?.[skin]?.name,
    mesh: json.meshes?.[mesh] && {
      name: json.meshes[mesh].name || undefined,
      extras: json.meshes[mesh].extras,
      primitives: json.meshes[mesh].primitives.map(primitive),
    },
  });
  return {
    copyright: json.asset.copyright,
    extras: [json.extras, json.asset.extras, json.scenes?.[json.scene ?? 0].extras],
    nodes: [...nodes].map((index) => node(json.nodes[index])),
    clips: json.animations?.map(({ name, extras }) => ({ name, extras })),
  };
}
