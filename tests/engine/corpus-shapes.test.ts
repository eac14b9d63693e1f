import { Box3, MeshBasicMaterial, PerspectiveCamera, Vector3, WebGLRenderer } from 'three';
import { afterAll, expect, test } from 'vitest';
import { packModel } from '../../src/engine/pack/pack-model.ts';
import { readModel } from '../../src/formats/read-model.ts';
import { animatedFiles, corpusUrl, Reference, withCorpus } from './corpus.ts';
import { expectNear } from './near.ts';
import { onEachBackend } from './stages.ts';

const SIZE = 96;
const files = await animatedFiles();
const deformed = files.filter(
  ({ json }) => json.skins || json.meshes.some(({ primitives }) => primitives.some(({ targets }) => targets)),
);
const urlsOf = (list) => list.map(({ url }) => url);
const alphas = ({ data }) => data.filter((_, at) => at % 4 === 3);

withCorpus(() => {
  test.each(urlsOf(files))(
    "the bounds and the culling sphere of %s hold three.js's vertices",
    async (url) => {
      const reference = await Reference.load(url);
      const { bounds, boundingSphere } = packModel(
        (await readModel({ url: new URL(url, location).href })).rig,
      );
      const box = new Box3(new Vector3(...bounds.min), new Vector3(...bounds.max));
      const centre = new Vector3(...boundingSphere.centre);
      let [outsideBox, outsideSphere] = [0, 0];
      for (const [clip, { duration }] of reference.clips.entries()) {
        const spread = Array.from({ length: 11 }, (_, step) => (duration * (step + 0.43)) / 11);
        for (const time of [...reference.times(clip), ...spread]) {
          reference.pose(clip, time);
          for (const vertex of reference.vertices()) {
            outsideBox = Math.max(outsideBox, box.distanceToPoint(vertex));
            outsideSphere = Math.max(outsideSphere, vertex.distanceTo(centre) - boundingSphere.radius);
          }
        }
      }
      expect(outsideSphere / reference.size).toBeLessThan(1e-5);
      expect(outsideBox / reference.size).toBeLessThan(0.001);
    },
  );

  const renderer = new WebGLRenderer({
    canvas: new OffscreenCanvas(SIZE, SIZE),
    alpha: true,
    antialias: false,
  });
  afterAll(() => renderer.forceContextLoss());

  function drawReference({ scene, meshes }, { eye, target, fov, near, far }) {
    const camera = new PerspectiveCamera(fov, 1, near, far);
    camera.position.set(...eye);
    camera.lookAt(...target);
    for (const mesh of meshes) {
      mesh.material = new MeshBasicMaterial({ side: mesh.material.side });
      mesh.frustumCulled = false;
    }
    renderer.render(scene, camera);
    const copy = new OffscreenCanvas(SIZE, SIZE).getContext('2d');
    copy.drawImage(renderer.domElement, 0, 0);
    return copy.getImageData(0, 0, SIZE, SIZE);
  }

  onEachBackend(
    (view) => {
      test('the worker decodes meshopt', async () => {
        const { bounds } = await view.model(corpusUrl('meshopt-no-fallback.gltf'));
        // From the accessors' min and max, through their nodes.
        const top = 2.87217259 - 1 + 15_068 * 0.000122077763;
        expectNear([...bounds.min, ...bounds.max], [-1, -1, -1, 1, top, 1], 1e-4);
      });

      test.each([
        ...urlsOf(deformed).map((url) => [url, url]),
        // Draco, against its uncompressed twin.
        [corpusUrl('RiggedFigure.gltf'), corpusUrl('RiggedFigure.glb')],
      ])("%s has three.js's silhouette", async (url, twin) => {
        const reference = await Reference.load(twin);
        const model = await view.model(url);
        for (const clip of new Set([0, model.clips.length - 1])) {
          await view.stage.seek(0);
          const crowd = await view.stage.addCrowd(model, { clip });
          const time = 0.43 * model.clips[clip].duration;
          const ours = alphas(await view.pictureAt(time));
          reference.pose(clip, time);
          const theirs = alphas(drawReference(reference, view.stage.camera));
          const area = theirs.filter(Boolean).length;
          const wrong = ours.filter((alpha, at) => alpha !== theirs[at]).length;
          expect(area).toBeGreaterThan(20);
          expect(wrong / area).toBeLessThan(0.01);
          crowd.remove();
        }
      });
    },
    { size: [SIZE, SIZE], antialias: false, background: 'transparent' },
  );
});
