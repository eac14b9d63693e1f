import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { WebGPURenderer } from 'three/webgpu';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, vi } from 'vitest';
import { writeGlb } from '../../../src/formats/index.ts';
import { createCrowdMesh } from '../../../src/three/index.ts';

export const SIZE = 128;

const RENDERERS = {
  WebGLRenderer: () => new THREE.WebGLRenderer(),
  WebGPURenderer: () => new WebGPURenderer().init(),
  'WebGPURenderer on WebGL2': () => new WebGPURenderer({ forceWebGL: true }).init(),
};

/** A renderer, and the crowds that a test has made with it. Any complaint of three.js's or of the GPU's fails the test. */
class TestRenderer {
  crowds = [];

  async addCrowd(source, options) {
    this.crowds.push(await createCrowdMesh(this.renderer, source, { detail: 'full', ...options }));
    return this.crowds.at(-1);
  }

  /** What the canvas shows after `draw`, or after the scene is drawn. */
  picture(scene, camera, draw = () => this.renderer.render(scene, camera)) {
    // WebGPURenderer draws a shadow map once for each of its own frames.
    this.renderer._nodes?.nodeFrame.update();
    draw();
    const context = new OffscreenCanvas(SIZE, SIZE).getContext('2d', { willReadFrequently: true });
    context.drawImage(this.renderer.domElement, 0, 0);
    return context.getImageData(0, 0, SIZE, SIZE);
  }
}

export function onEachRenderer(suite) {
  describe.each(Object.keys(RENDERERS))('%s', (name) => {
    const view = new TestRenderer();
    const complaints = [];
    beforeAll(async () => {
      view.renderer = await RENDERERS[name]();
      view.renderer.setSize(SIZE, SIZE);
      view.renderer.shadowMap.enabled = true;
      view.renderer.backend?.device?.addEventListener('uncapturederror', ({ error }) =>
        complaints.push(error.message),
      );
    });
    beforeEach(() => {
      vi.spyOn(console, 'error').mockImplementation((...words) => complaints.push(words.join(' ')));
    });
    afterEach(() => {
      for (const crowd of view.crowds.splice(0)) crowd.dispose();
      view.renderer.toneMapping = THREE.NoToneMapping;
      expect(complaints.splice(0)).toEqual([]);
      expect(view.renderer.getContext().getError?.() ?? 0).toBe(0);
    });
    afterAll(() => view.renderer.dispose());
    suite(view, name);
  });
}

/** A rig as three.js's own loader reads it from a file. */
export async function loaded(rig) {
  const { bytes } = await writeGlb(rig);
  return new GLTFLoader().parseAsync(bytes.slice().buffer, '');
}

/** An ordinary copy of a model for each member, in a group, with its clip at `time` plus its offset. */
export function clones(gltf, clip, members, time) {
  const group = new THREE.Group();
  for (const { position, heading = 0, scale = [1, 1, 1], timeOffset = 0 } of members) {
    const figure = clone(gltf.scene);
    const mixer = new THREE.AnimationMixer(figure);
    mixer.clipAction(THREE.AnimationClip.findByName(gltf.animations, clip)).play();
    mixer.update(time + timeOffset);
    figure.traverse((object) => Object.assign(object, { frustumCulled: false }));
    const holder = new THREE.Group().add(figure);
    holder.position.set(...position);
    holder.rotation.y = (heading * Math.PI) / 180;
    holder.scale.set(...scale);
    group.add(holder);
  }
  return group;
}

/** The same members, as a crowd's options. */
export const optionsFor = (members) => ({
  positions: members.flatMap(({ position }) => position),
  headings: members.map(({ heading = 0 }) => heading),
  scales: members.flatMap(({ scale = [1, 1, 1] }) => scale),
  timeOffsets: members.map(({ timeOffset = 0 }) => timeOffset),
});

/** What a renderer on WebGL2 has bound, but for its first texture units: those may hold the engine's textures, which come and go. */
export function glState(renderer) {
  const gl = renderer.getContext();
  if (!gl.getParameter) return [];
  const names = [
    'CURRENT_PROGRAM',
    'VERTEX_ARRAY_BINDING',
    'ARRAY_BUFFER_BINDING',
    'DRAW_FRAMEBUFFER_BINDING',
    'ACTIVE_TEXTURE',
  ];
  const state = names.map((name) => gl.getParameter(gl[name]));
  for (let unit = 8; unit < 31; unit++) {
    gl.activeTexture(gl.TEXTURE0 + unit);
    state.push(gl.getParameter(gl.TEXTURE_BINDING_2D));
  }
  gl.activeTexture(state[4]);
  return state;
}
