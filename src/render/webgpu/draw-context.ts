import type { WebGpuEngine } from '../../engine/webgpu/webgpu-engine.ts';
import type { ModelResources } from '../model-resources.ts';
import type { Program } from '../passes/pass.ts';
import type { Materials } from './materials.ts';
import type { Mesh } from './mesh.ts';
import type { Pipelines } from './pipelines.ts';

/** What it takes to draw a model's batches, into a frame or into the impostors' atlas. */
export interface DrawContext {
  readonly engine: WebGpuEngine;
  readonly models: ModelResources<Materials, Mesh>;
  readonly programs: ReadonlyMap<Program, Pipelines>;
}
