import type { Phase } from '../../engine/chunks.ts';
import type { FrameData } from '../../engine/frame-data.ts';
import { cullsBackFaces, Feature, isBlended } from '../../engine/pack/features.ts';
import type { Scenery } from '../../view/scenery.ts';
import type { Frame } from '../frame.ts';

export type Target = 'picture' | 'shadow map';

/** A shader with its fixed state. Each set of features makes a pipeline of it. */
export interface Program {
  /** Impostors' pictures are drawn as samples, which are then filtered into the atlas. */
  readonly target: Target | 'samples' | 'atlas';
  /** The members' meshes, their impostors' quads, or corners that the shader makes up. */
  readonly geometry: 'members' | 'impostors' | 'generated';
  /** How far depths are pushed back, in pixels' worth of their slope. */
  readonly slopeBias?: number;
  /** @internal Fetches the shader for one API. Only `MESH_PROGRAM` has none: each back end comes with its shader. */
  readonly load?: {
    webgpu(): Promise<{ default: WgslShader }>;
    webgl2(): Promise<{ default: GlslShader }>;
  };
}

/** shaders/render/draw.wgsl. */
export const MESH_PROGRAM: Program = { target: 'picture', geometry: 'members' };

export interface PipelineState {
  readonly blend: 'over' | 'multiply' | undefined;
  readonly writesDepth: boolean;
  readonly cullsBackFaces: boolean;
}

/** In the shadow map, both sides of a triangle cast. Only in the picture does anything blend, and then it writes no depth, unless it is a faded solid. */
export function pipelineState({ target, geometry }: Program, features: number): PipelineState {
  const isPicture = target === 'picture';
  const blend = features & Feature.TINTING ? 'multiply' : 'over';
  return {
    blend: isPicture && (isBlended(features) || geometry === 'impostors') ? blend : undefined,
    writesDepth: !(isPicture && isBlended(features & ~Feature.FADED)),
    cullsBackFaces: target !== 'shadow map' && geometry === 'members' && cullsBackFaces(features),
  };
}

/** What passes draw with. Each back end has one. */
export interface Encoder {
  isLoaded(program: Program): boolean;
  /** Has the engine list the members in `view`, and clears `target`, which the calls up to `end` draw into. */
  begin(target: Target, view: FrameData): void;
  /**
   * Draws the listed members' opaque parts or, after those, their blended ones, and has the engine pose them round by
   * round. Both must be drawn before `end`. `specialise` turns a batch's features into those of its pipeline.
   */
  drawMembers(phase: Phase, program: Program, specialise: (features: number) => number): void;
  /** Adds the pictures that this frame's views call for to the impostors' atlas, if there is one. It comes before any `begin`. */
  bakeImpostors(): void;
  /** Draws the listed members that are impostors, farthest first. */
  drawImpostors(program: Program, features: number): void;
  /** Draws one triangle over the whole target. */
  drawScreen(program: Program, features: number): void;
  /** Merges what the compute rasteriser has drawn into the picture, if it is in use. */
  compositeSmallMembers?(): void;
  /** Submits the target's draws, and shows the picture if that is the target. */
  end(): void;
}

export interface Pass {
  /** A program of its own is fetched before the scene first has scenery that `isUsedBy`. */
  readonly program?: Program;
  isUsedBy?(scenery: Scenery): boolean;
  encode(gpu: Encoder, frame: Frame): void;
}
