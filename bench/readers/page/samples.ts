import { GltfFile } from './gltf-file.ts';
import { manyClips, manyNodes, rigidMeshes, skinnedMeshes } from './make-gltf.ts';
import { makeBvh, makeObj } from './make-text.ts';

type Maker = (bytes: number) => Promise<File>;

const BASE64_GROWTH = 4 / 3;

function gltf(fill: (file: GltfFile, bytes: number) => object, extension: 'glb' | 'gltf'): Maker {
  return async (bytes) => {
    const [file, isBinary] = [new GltfFile(), extension === 'glb'];
    const content = fill(file, isBinary ? bytes : bytes / BASE64_GROWTH);
    return new File(await file.finish(content, isBinary), `sample.${extension}`);
  };
}

/** Each makes a file of about the size asked for. */
export const SAMPLES: Readonly<Record<string, Maker>> = {
  OBJ: async (bytes) => new File(makeObj(bytes), 'sample.obj'),
  BVH: async (bytes) => new File(makeBvh(bytes), 'sample.bvh'),
  'GLB, rigid meshes': gltf(rigidMeshes, 'glb'),
  'GLB, skinned meshes': gltf(skinnedMeshes, 'glb'),
  'GLB, clips': gltf(manyClips, 'glb'),
  'GLB, nodes': gltf(manyNodes, 'glb'),
  'base64 glTF, skinned meshes': gltf(skinnedMeshes, 'gltf'),
  'base64 glTF, clips': gltf(manyClips, 'gltf'),
  'base64 glTF, nodes': gltf(manyNodes, 'gltf'),
};
