// Babylon Lite's way to draw a crowd on WebGPU: a baked animation texture and thin instances.
import * as lite from '@babylonjs/lite';
import { LIGHTS, type View } from '../../layout.ts';
import type { Start } from '../driver.ts';
import type { CrowdData } from '../figure/crowds.ts';
import { detailLevels, type Level, levelDistances } from '../figure/detail-levels.ts';
import { bakePalettes } from '../figure/pose-figure.ts';
import { addCanvas, asDriver } from '../peer.ts';
import { liteMaterial, liteMeshes } from './lite-meshes.ts';
import { MemberSorter } from './member-sorter.ts';

/** WebGPU's default limit on a side. */
const TEXTURE_SIZE = 8192;
/** Lite keeps two texels an instance in one row of a texture. */
const MOST_INSTANCES = TEXTURE_SIZE / 2;

type Update = (view: View, aspect: number, tolerance: number) => { visible: number; triangles: number };

async function addMembers(
  engine: lite.EngineContext,
  scene: lite.SceneContext,
  crowd: CrowdData,
  levels: readonly Level[],
): Promise<Update> {
  const { figure, clip, scale, positions, timeOffsets } = crowd;
  const boneCount = figure.binds.length;
  const { frames, palettes } = bakePalettes(figure, clip, TEXTURE_SIZE);
  const fps = frames / clip.duration;
  const clips = { loop: { fromRow: 0, frameCount: frames, fps } };
  const baked = lite.createVatBakeResult(engine, { boneCount, frameCount: frames, data: palettes, clips });
  const materials = await Promise.all(figure.batches.map((batch) => liteMaterial(engine, batch)));
  const drawn = levels.flatMap(({ batches }, level) =>
    batches.flatMap((batch, i) =>
      batch.indices.length > 0 ? [{ batch, level, material: materials[i] }] : [],
    ),
  );
  const meshes = await liteMeshes(
    engine,
    drawn.map(({ batch }) => batch),
    boneCount,
  );
  const lists = levels.map(() => {
    const matrices = new Float32Array(16 * timeOffsets.length);
    const settings = new Float32Array(8 * timeOffsets.length);
    for (const member of timeOffsets.keys()) {
      matrices.set([scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, 1], 16 * member);
      settings.set([0, frames - 1, 0, fps, 0, frames - 1, 0, fps], 8 * member);
    }
    return { matrices, settings, count: 0 };
  });
  const handles = meshes.map((mesh, i) => {
    const { matrices, settings } = lists[drawn[i].level];
    mesh.material = drawn[i].material;
    const handle = lite.attachVat(engine, mesh, baked);
    lite.setThinInstances(mesh, matrices, timeOffsets.length);
    handle.setInstancesBlend(settings);
    lite.addToScene(scene, mesh);
    return handle;
  });
  const sorter = new MemberSorter(crowd);
  return ({ camera, time }, aspect, tolerance) => {
    for (const list of lists) list.count = 0;
    const visible = sorter.visit(camera, aspect, levelDistances(levels, tolerance), (member, level) => {
      const list = lists[level];
      for (let axis = 0; axis < 3; axis++)
        list.matrices[16 * list.count + 12 + axis] = positions[3 * member + axis];
      list.settings[8 * list.count++ + 2] = timeOffsets[member] * fps;
    });
    let triangles = 0;
    for (const [i, handle] of handles.entries()) {
      const { settings, count } = lists[drawn[i].level];
      lite.setThinInstanceCount(handle.mesh, count);
      if (count === 0) continue;
      handle.setInstancesBlend(settings.subarray(0, 8 * count));
      lite.setVatTime(engine, handle.mesh, time);
      triangles += (count * drawn[i].batch.indices.length) / 3;
    }
    return { visible, triangles };
  };
}

function pieces(crowd: CrowdData): CrowdData[] {
  return Array.from({ length: Math.ceil(crowd.timeOffsets.length / MOST_INSTANCES) }, (_, piece) => {
    const [from, to] = [piece * MOST_INSTANCES, (piece + 1) * MOST_INSTANCES];
    return {
      ...crowd,
      positions: crowd.positions.subarray(3 * from, 3 * to),
      timeOffsets: crowd.timeOffsets.subarray(from, to),
    };
  });
}

export const start: Start = async (crowds) => {
  const canvas = addCanvas();
  const engine = await lite.createEngine(canvas, { msaaSamples: 4, alphaMode: 'premultiplied' });
  const scene = lite.createSceneContext(engine);
  scene.clearColor = { r: 0, g: 0, b: 0, a: 0 };
  const lens = lite.createFreeCamera({ x: 0, y: 0, z: 1 }, { x: 0, y: 0, z: 0 });
  scene.camera = lens;
  // Lite divides direct light by pi. A sky as bright as the ground is an ambient light.
  lite.addToScene(scene, lite.createDirectionalLight([...LIGHTS.direction], LIGHTS.directional * Math.PI));
  const sky = lite.createHemisphericLight([0, 1, 0], LIGHTS.ambient);
  lite.addToScene(
    scene,
    Object.assign(sky, { groundColor: [LIGHTS.ambient, LIGHTS.ambient, LIGHTS.ambient] }),
  );
  const updates: Update[] = [];
  for (const crowd of crowds) {
    const levels = detailLevels(crowd);
    for (const piece of pieces(crowd)) updates.push(await addMembers(engine, scene, piece, levels));
  }
  await lite.registerScene(scene);
  let tolerance = 0;
  let drawn: ReturnType<Update>[] = [];
  const total = (name: 'visible' | 'triangles'): number =>
    drawn.reduce((sum, counts) => sum + counts[name], 0);
  return asDriver({
    canvas,
    device: canvas.getContext('webgpu')?.getConfiguration()?.device,
    resize: (width, height) => lite.setEngineSize(engine, width, height),
    setTolerance(pixels: number): void {
      tolerance = pixels;
    },
    render(view: View): void {
      const { eye, target, fov, near, far } = view.camera;
      Object.assign(lens, { fov: (fov * Math.PI) / 180, nearPlane: near, farPlane: far });
      lens.position.set(...eye);
      lens.target.set(...target);
      drawn = updates.map((update) => update(view, canvas.width / canvas.height, tolerance));
      lite.renderFrame(engine, 0);
    },
    work: () => ({
      visible: total('visible'),
      triangles: total('triangles'),
      drawCalls: engine.drawCallCount,
    }),
  });
};
