import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import type { Plane } from '@babylonjs/core/Maths/math.plane.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Vec3 } from '../../../src/rig/rig.ts';
import type { Camera } from '../../../src/view/camera.ts';
import type { CrowdData } from '../figure/crowds.ts';
import { type Level, levelDistances } from '../figure/detail-levels.ts';
import { clipSphere } from '../figure/pose-figure.ts';
import { type BakedClip, babylonMaterial, babylonMesh, bakeClip } from './babylon-mesh.ts';

const SETTINGS = 'bakedVertexAnimationSettingsInstanced';
/** A sort key is a distance in 64ths of a unit, times this, plus a member's index. */
const KEY_STEP = 2 ** 24;

/** The thin instances of one detail level. */
interface Run {
  readonly meshes: readonly Mesh[];
  readonly matrices: Float32Array;
  readonly settings: Float32Array;
  count: number;
}

/** Babylon culls thin instances only as a whole, so this culls, sorts and picks levels for it. */
export class BabylonCrowd {
  readonly #crowd: CrowdData;
  readonly #levels: readonly Level[];
  readonly #baked: BakedClip;
  readonly #runs: readonly Run[];
  readonly #centre: Vec3;
  readonly #radius: number;
  readonly #keys: Float64Array;

  constructor(crowd: CrowdData, levels: readonly Level[], scene: Scene) {
    const { figure, clip, scale, timeOffsets } = crowd;
    const { centre, radius } = clipSphere(figure, clip);
    this.#crowd = crowd;
    this.#levels = levels;
    this.#baked = bakeClip(crowd, scene);
    this.#centre = [scale * centre[0], scale * centre[1], scale * centre[2]];
    this.#radius = scale * radius;
    this.#keys = new Float64Array(timeOffsets.length);
    const { frames } = this.#baked;
    const materials = figure.batches.map((batch) => babylonMaterial(batch, scene));
    this.#runs = levels.map(({ batches }) => {
      const matrices = new Float32Array(16 * timeOffsets.length);
      const settings = new Float32Array(4 * timeOffsets.length);
      for (const member of timeOffsets.keys()) {
        matrices.set([scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, 1], 16 * member);
        settings.set([0, frames, 0, (frames + 1) / clip.duration], 4 * member);
      }
      const meshes = batches.flatMap((batch, i) =>
        batch.indices.length > 0 ? [babylonMesh(batch, materials[i], this.#baked)] : [],
      );
      for (const mesh of meshes) {
        mesh.thinInstanceSetBuffer('matrix', matrices, 16, false);
        mesh.thinInstanceSetBuffer(SETTINGS, settings, 4, false);
      }
      return { meshes, matrices, settings, count: 0 };
    });
  }

  /** Sort keys of the members in view, nearest first, so that the depth test rejects what they hide. */
  #inView(frustum: readonly Plane[], eye: Vec3): Float64Array {
    const { positions } = this.#crowd;
    let count = 0;
    for (let member = 0; member < this.#keys.length; member++) {
      const x = positions[3 * member] + this.#centre[0];
      const y = positions[3 * member + 1] + this.#centre[1];
      const z = positions[3 * member + 2] + this.#centre[2];
      let inside = true;
      for (const { normal, d } of frustum)
        inside &&= normal.x * x + normal.y * y + normal.z * z + d > -this.#radius;
      if (!inside) continue;
      const distance = Math.sqrt((x - eye[0]) ** 2 + (y - eye[1]) ** 2 + (z - eye[2]) ** 2);
      this.#keys[count++] = Math.floor(64 * distance) * KEY_STEP + member;
    }
    return this.#keys.subarray(0, count).sort();
  }

  /** Gives the number of members in view. */
  update(frustum: readonly Plane[], camera: Camera, tolerance: number, time: number): number {
    const { clip, positions, timeOffsets } = this.#crowd;
    const distances = levelDistances(this.#levels, tolerance);
    const keys = this.#inView(frustum, camera.eye);
    for (const run of this.#runs) run.count = 0;
    let level = 0;
    for (const key of keys) {
      const steps = Math.floor(key / KEY_STEP);
      const member = key - steps * KEY_STEP;
      while (level + 1 < distances.length && steps / 64 >= distances[level + 1]) level++;
      const run = this.#runs[level];
      for (let axis = 0; axis < 3; axis++)
        run.matrices[16 * run.count + 12 + axis] = positions[3 * member + axis];
      run.settings[4 * run.count++ + 2] = (timeOffsets[member] / clip.duration) * this.#baked.frames;
    }
    for (const { meshes, settings, count } of this.#runs) {
      for (const mesh of meshes) {
        mesh.isVisible = count > 0;
        if (count === 0) continue;
        mesh.thinInstanceCount = count;
        mesh.thinInstanceBufferUpdated('matrix');
        mesh.thinInstancePartialBufferUpdate(SETTINGS, settings.subarray(0, 4 * count), 0);
      }
    }
    this.#baked.manager.time = clip.duration + time;
    return keys.length;
  }
}
