import { type AnimationClip, LoadingManager, Mesh, type Object3D, Texture, TextureLoader } from 'three';
import { BVHLoader } from 'three/addons/loaders/BVHLoader.js';
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { readModel } from '../../../src/formats/index.ts';

/** Reads a file, and gives a function that says how much was read, to be called once the clock has stopped. */
export type Reader = (file: File) => Promise<() => string>;

export const isFbx = ({ name }: File): boolean => /\.fbx$/i.test(name);

const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);
const most = (values: readonly number[]): number => values.reduce((a, b) => Math.max(a, b), 0);

/** Of BVH only the frames count, and of FBX the triangles and clips, since readers differ in the tracks that they make. */
function describe(file: File, corners: readonly number[], keys: readonly number[], clips: number): string {
  if (isFbx(file)) return `${sum(corners) / 3} triangles, ${clips} clips`;
  return /\.bvh$/i.test(file.name)
    ? `${most(keys)} frames`
    : `${sum(corners) / 3} triangles, ${sum(keys)} keys`;
}

export const readWithRigstage: Reader = async (file) => {
  const { rig } = await readModel({ files: [file] });
  return () =>
    describe(
      file,
      rig.parts.map(({ mesh }) => mesh.indices?.length ?? mesh.positions.length / 3),
      rig.clips.flatMap(({ tracks }) => tracks.map(({ times }) => times.length)),
      rig.clips.length,
    );
};

async function loadWithThree(file: File): Promise<{ scene?: Object3D; animations: AnimationClip[] }> {
  if (/\.obj$/i.test(file.name)) return { scene: new OBJLoader().parse(await file.text()), animations: [] };
  if (/\.bvh$/i.test(file.name)) return { animations: [new BVHLoader().parse(await file.text()).clip] };
  // readModel leaves pictures encoded, so three.js is spared decoding them.
  if (isFbx(file)) {
    const noPictures = Object.assign(new TextureLoader(), { load: () => new Texture() });
    const scene = new FBXLoader(new LoadingManager().addHandler(/./, noPictures)).parse(
      await file.arrayBuffer(),
      '',
    );
    return { scene, animations: scene.animations };
  }
  const loader = new GLTFLoader().register(() => ({
    name: 'no_pictures',
    loadTexture: async () => new Texture(),
  }));
  return loader.parseAsync(await file.arrayBuffer(), '');
}

/** FBXLoader keeps all that it last parsed, until it parses another file. */
export function forgetLastFbx(): void {
  const sections = 'FBXHeaderExtension: {\n\tFBXVersion: 7400\n}\nObjects: {\n}\n';
  new FBXLoader().parse(
    new TextEncoder().encode(`; FBX 7.4.0 project file\n${';'.repeat(300)}\n${sections}`).buffer,
    '',
  );
}

export const readWithThree: Reader = async (file) => {
  const { scene, animations } = await loadWithThree(file);
  return () => {
    const corners: number[] = [];
    scene?.traverse((object) => {
      if (object instanceof Mesh)
        corners.push((object.geometry.index ?? object.geometry.attributes.position).count);
    });
    // three.js repeats a node's weights track for each of its primitives.
    const keys = animations.flatMap(({ tracks }) => {
      const distinct = new Map(
        tracks.map((track) => [track.name.endsWith('Influences') ? track.values : track, track]),
      );
      return [...distinct.values()].map(({ times }) => times.length);
    });
    return describe(file, corners, keys, animations.filter(({ tracks }) => tracks.length > 0).length);
  };
};

/** What any reader must wait for. */
export const readBytesAlone: Reader = async (file) => {
  const { byteLength } = await file.arrayBuffer();
  return () => `${byteLength} bytes`;
};
