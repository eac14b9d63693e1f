import { type CrowdMesh, createCrowdMesh } from 'rigstage/three';
import { PerspectiveCamera, Scene, WebGLRenderer } from 'three';
import { type CrowdBench, exposeSurvey } from '../survey/feature.ts';
import { GAME_FEATURES } from '../survey/game-features.ts';

const renderer = new WebGLRenderer();
renderer.setSize(160, 90);
const gl = renderer.getContext();
const scene = new Scene();
const lookingAway = new PerspectiveCamera();
lookingAway.position.set(0, 1e4, 0);
lookingAway.lookAt(0, 2e4, 1);

const meshes: CrowdMesh[] = [];
const bench: CrowdBench = {
  async add(rig, options) {
    const mesh = await createCrowdMesh(renderer, rig, options);
    meshes.push(mesh);
    scene.add(mesh);
    return mesh;
  },
  async seek(seconds) {
    for (const mesh of meshes) {
      // Unlike `settled`, this waits for the calls before it and not for detail levels.
      await mesh.readPose();
      mesh.time = seconds;
    }
    renderer.render(scene, lookingAway);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  },
};

exposeSurvey(GAME_FEATURES, bench, () => {
  for (const mesh of meshes.splice(0)) mesh.dispose();
});
