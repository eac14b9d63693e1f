import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { View } from '../../layout.ts';
import type { CrowdData } from '../figure/crowds.ts';
import { type Level, levelDistances } from '../figure/detail-levels.ts';
import { type BakedClip, babylonMaterial, babylonMesh, bakeClip } from './babylon-mesh.ts';
import { MemberSorter } from './member-sorter.ts';

const SETTINGS = 'bakedVertexAnimationSettingsInstanced';

/** The thin instances of one detail level. */
interface InstanceList {
  readonly meshes: readonly Mesh[];
  readonly matrices: Float32Array;
  readonly settings: Float32Array;
  count: number;
}

export class BabylonCrowd {
  readonly #crowd: CrowdData;
  readonly #levels: readonly Level[];
  readonly #baked: BakedClip;
  readonly #lists: readonly InstanceList[];
  readonly #sorter: MemberSorter;

  constructor(crowd: CrowdData, levels: readonly Level[], scene: Scene) {
    const { figure, clip, scale, timeOffsets } = crowd;
    this.#crowd = crowd;
    this.#levels = levels;
    this.#baked = bakeClip(crowd, scene);
    this.#sorter = new MemberSorter(crowd);
    const { frames } = this.#baked;
    const materials = figure.batches.map((batch) => babylonMaterial(batch, scene));
    this.#lists = levels.map(({ batches }) => {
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

  /** Gives the number of members in view. */
  update({ camera, time }: View, aspect: number, tolerance: number): number {
    const { clip, positions, timeOffsets } = this.#crowd;
    for (const list of this.#lists) list.count = 0;
    const visible = this.#sorter.visit(
      camera,
      aspect,
      levelDistances(this.#levels, tolerance),
      (member, level) => {
        const list = this.#lists[level];
        for (let axis = 0; axis < 3; axis++)
          list.matrices[16 * list.count + 12 + axis] = positions[3 * member + axis];
        list.settings[4 * list.count++ + 2] = (timeOffsets[member] / clip.duration) * this.#baked.frames;
      },
    );
    for (const { meshes, settings, count } of this.#lists) {
      for (const mesh of meshes) {
        mesh.isVisible = count > 0;
        if (count === 0) continue;
        mesh.thinInstanceCount = count;
        mesh.thinInstanceBufferUpdated('matrix');
        mesh.thinInstancePartialBufferUpdate(SETTINGS, settings.subarray(0, 4 * count), 0);
      }
    }
    this.#baked.manager.time = clip.duration + time;
    return visible;
  }
}
