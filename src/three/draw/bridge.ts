import type { InstancedBufferGeometry, Mesh, Object3D } from 'three';
import type { Phase } from '../../engine/chunks.ts';
import type { GpuEngine } from '../../engine/gpu-engine.ts';
import type { Batch } from '../../engine/pack/packed-model.ts';
import type { CrowdEntry } from '../../engine/scene/crowd-table.ts';
import type { ListedMaterial } from '../material-list.ts';
import type { MaterialCopy } from './material-copy.ts';
import type { Views } from './views.ts';

/** One of the draws that a crowd's members take. */
export interface BatchDraw {
  readonly phase: Phase;
  /** Among the entry's batches of that phase. */
  readonly place: number;
  readonly batch: Batch;
  readonly listed: ListedMaterial;
  readonly geometry: InstancedBufferGeometry;
  /** Whether members' colours may differ from the material's. */
  readonly isTinted: boolean;
}

/** What three.js draws a batch with. */
export interface BatchMeshes {
  readonly meshes: readonly Mesh[];
  readonly copy: MaterialCopy;
  dispose(): void;
}

/** The pictures that stand in for a crowd's small members, and the child of `parent` that draws them. */
export interface CrowdImpostors {
  /** Makes pictures for the last frame's views. `budget` is in bytes. With `isComplete`, it makes all that they could use. */
  fill(parent: Object3D, entry: CrowdEntry, budget: number, isComplete: boolean): void;
  /** Gives that child what the user has set. */
  copySettings(parent: Object3D): void;
  /** Frees their memory until the next `fill`. */
  dispose(): void;
}

/** An engine on the GPU of one kind of three.js renderer, and the meshes through which that draws the engine's output. */
export interface Bridge {
  /** Where the renderer can draw them: fetches their code, and from then on gives the same ones. */
  loadImpostors?(): Promise<CrowdImpostors>;
  readonly engine: GpuEngine;
  readonly isLost: boolean;
  /** Runs a call of the engine, and leaves the renderer's state as it was. */
  borrow<Result>(call: () => Result): Result;
  /** What meshes bind or count on. Once any of it is another object, they must be made anew. */
  resources(entry: CrowdEntry): readonly unknown[];
  createMeshes(entry: CrowdEntry, draw: BatchDraw): BatchMeshes;
  dispose(): void;
}

export type StartBridge<Renderer> = (renderer: Renderer, views: Views) => Promise<Bridge>;
