import type { DataTexture } from '../../engine/webgl2/data-texture.ts';
import type { WebGl2Engine } from '../../engine/webgl2/webgl2-engine.ts';
import type { ModelResources } from '../model-resources.ts';
import type { Program } from '../passes/pass.ts';
import type { Materials } from './materials.ts';
import type { Mesh } from './mesh.ts';
import type { Programs } from './programs.ts';

/** What it takes to draw a model's batches, into a frame or into the impostors' atlas. */
export interface DrawContext {
  readonly engine: WebGl2Engine;
  readonly models: ModelResources<Materials, Mesh>;
  readonly programs: ReadonlyMap<Program, Programs>;
  /** Stands in for a model that has no morph targets. */
  readonly noMorphs: DataTexture;
}
