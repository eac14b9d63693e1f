// The corpus is served from the root of the test server, and three.js is the reference for it.
import { AnimationMixer, Box3, LoopOnce, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { describe, inject, test } from 'vitest';

const CODECS = ['KHR_draco_mesh_compression', 'EXT_meshopt_compression', 'KHR_texture_basisu'];
const paths = inject('corpusPaths').filter((path) => /\.(gltf|glb)$/.test(path));
const urlOf = (path) => `/${encodeURI(path)}`;

export const corpusUrl = (name) => urlOf(paths.find((path) => path.endsWith(`/${name}`)));

export function withCorpus(suite) {
  if (paths.length > 0) describe('corpus', suite);
  else test.skip('the corpus is skipped: set RIGSTAGE_CORPUS to its folder', () => {});
}

async function readJson(url) {
  const bytes = await (await fetch(url)).arrayBuffer();
  const json = url.endsWith('.glb') ? bytes.slice(20, 20 + new DataView(bytes).getUint32(12, true)) : bytes;
  return JSON.parse(new TextDecoder().decode(json));
}

/** Those with clips, that need no codec. */
export async function animatedFiles() {
  const files = await Promise.all(paths.map(urlOf).map(async (url) => ({ url, json: await readJson(url) })));
  return files.filter(
    ({ json }) =>
      json.animations?.length > 0 && !json.extensionsRequired?.some((name) => CODECS.includes(name)),
  );
}

/** A file as three.js plays it. */
export class Reference {
  static #loaded = new Map();

  static load(url) {
    const read = async () => {
      const gltf = await new GLTFLoader().loadAsync(url);
      return new Reference(gltf, await gltf.parser.getDependencies('node'));
    };
    if (!Reference.#loaded.has(url)) Reference.#loaded.set(url, read());
    return Reference.#loaded.get(url);
  }

  constructor({ scene, animations }, nodes) {
    this.scene = scene;
    this.clips = animations;
    this.nodes = nodes;
    this.mixer = new AnimationMixer(scene);
    this.meshes = [];
    scene.traverse((object) => object.isMesh && this.meshes.push(object));
    this.pose();
    this.size = Math.max(...new Box3().setFromPoints(this.vertices()).getSize(new Vector3()));
  }

  /** Without a clip, the rest pose. */
  pose(clip, time) {
    this.mixer.stopAllAction();
    if (clip !== undefined) {
      const action = this.mixer.clipAction(this.clips[clip]).setLoop(LoopOnce);
      action.clampWhenFinished = true;
      action.play();
      this.mixer.update(time);
    }
    // The specification makes every rotation a unit quaternion. three.js leaves quantised ones as they are.
    for (const node of this.nodes) node.quaternion.normalize();
    this.scene.updateMatrixWorld(true);
  }

  vertices() {
    return this.meshes.flatMap((mesh) =>
      Array.from({ length: mesh.geometry.attributes.position.count }, (_, vertex) =>
        mesh.getVertexPosition(vertex, new Vector3()).applyMatrix4(mesh.matrixWorld),
      ),
    );
  }

  /** The first key, a middle one and the last; a time after the first two; and one past the end. */
  times(clip) {
    const { tracks, duration } = this.clips[clip];
    const keys = [...new Set(tracks.flatMap((track) => [...track.times]))].sort((a, b) => a - b);
    const after = (key) => keys[key] + 0.37 * ((keys[key + 1] ?? keys[key]) - keys[key]);
    const middle = (keys.length - 1) >> 1;
    return [...new Set([keys[0], after(0), keys[middle], after(middle), duration, duration + 1.3])];
  }
}
