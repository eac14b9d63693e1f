// Instanced skinning as the library means it: one mixer poses each member in view into a bone texture.
import { InstancedMesh2 } from '@three.ez/instanced-mesh';
import * as three from 'three';
import type { View } from '../../layout.ts';
import type { Start } from '../driver.ts';
import type { CrowdData } from '../figure/crowds.ts';
import { detailLevels, type Level, levelDistances } from '../figure/detail-levels.ts';
import { addCanvas, asDriver } from '../peer.ts';
import { threeGeometry, threeMaterial, threeSphere } from './three-mesh.ts';
import { threeClip, threeSkeleton } from './three-motion.ts';
import { aimCamera, threeScene } from './three-scene.ts';

interface Instances {
  readonly mesh: InstancedMesh2;
  readonly levels: readonly Level[];
  /** Culls, sorts and poses. Gives the number of members in view. */
  update(lens: three.Camera, time: number): number;
}

async function createInstances(
  crowd: CrowdData,
  levels: Level[],
  renderer: three.WebGLRenderer,
): Promise<Instances> {
  const { figure, scale, positions, timeOffsets } = crowd;
  const sphere = threeSphere(crowd);
  const [finest, ...coarser] = levels.map(({ batches }) => threeGeometry(batches, sphere));
  const materials = await Promise.all(figure.batches.map(threeMaterial));
  const mesh = new InstancedMesh2(finest, materials, { capacity: timeOffsets.length, renderer });
  const { root, skeleton } = threeSkeleton(figure);
  mesh.initSkeleton(skeleton, false);
  mesh.addInstances(timeOffsets.length, (member, index) => {
    member.position.fromArray(positions, 3 * index);
    member.scale.setScalar(scale);
  });
  for (const [i, geometry] of coarser.entries())
    mesh.addLOD(
      geometry,
      materials.map((material) => material.clone()),
      i + 1,
    );
  // Left to itself the library uploads bones before it culls, which would show each pose a frame late.
  for (const object of mesh.LODinfo?.objects ?? [mesh]) object.autoUpdate = false;
  mesh.sortObjects = true;

  const mixer = new three.AnimationMixer(root);
  mixer.clipAction(threeClip(figure.rig, crowd.clip, root)).play();
  let now = 0;
  let visible = 0;
  mesh.onFrustumEnter = (member) => {
    mixer.setTime(now + timeOffsets[member]);
    root.updateMatrixWorld();
    mesh.setBonesAt(member, false);
    visible++;
    return true;
  };
  const update = (lens: three.Camera, time: number): number => {
    [now, visible] = [time, 0];
    mesh.performFrustumCulling(lens);
    return visible;
  };
  return { mesh, levels, update };
}

export const start: Start = async (crowds) => {
  const canvas = addCanvas();
  const renderer = new three.WebGLRenderer({ canvas, antialias: true, alpha: true });
  const instances = await Promise.all(
    crowds.map((crowd) => createInstances(crowd, detailLevels(crowd), renderer)),
  );
  const scene = threeScene().add(...instances.map(({ mesh }) => mesh));
  const lens = new three.PerspectiveCamera();
  let visible = 0;
  return asDriver({
    canvas,
    resize: (width, height) => renderer.setSize(width, height, false),
    setTolerance(tolerance: number): void {
      for (const { mesh, levels } of instances) {
        levelDistances(levels, tolerance).forEach((distance, level) => {
          if (level > 0) mesh.updateLOD(level, distance);
        });
      }
    },
    render({ camera, time }: View): void {
      aimCamera(lens, camera, canvas.width / canvas.height);
      visible = instances.reduce((sum, { update }) => sum + update(lens, time), 0);
      renderer.render(scene, lens);
    },
    work: () => ({
      visible,
      triangles: renderer.info.render.triangles,
      drawCalls: renderer.info.render.calls,
    }),
  });
};
