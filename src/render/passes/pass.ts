import type { Phase } from '../../engine/chunks.ts';
import type { FrameData } from '../../engine/frame-data.ts';
import type { CrowdState } from '../../engine/members/crowd-state.ts';
import { cullsBackFaces, Feature, isBlended } from '../../engine/pack/features.ts';

/** A shader with its fixed state. Each set of features makes a pipeline of it. */
export interface Program {
  /** Impostors' pictures are drawn as samples, which are then filtered into the atlas. */
  readonly target: 'picture' | 'shadow map' | 'samples' | 'atlas';
  /** The members' meshes, their impostors' quads, or corners that the shader makes up. */
  readonly geometry: 'members' | 'impostors' | 'generated';
  /** How far depths are pushed back, in pixels' worth of their slope. */
  readonly slopeBias?: number;
  /** Whether it blends under what has been drawn, and not over it. */
  readonly goesUnder?: boolean;
  /** @internal Fetches the shader for one API. Only `MESH_PROGRAM` has none: each back end comes with its shader. */
  readonly load?: {
    webgpu(): Promise<{ default: WgslShader }>;
    webgl2(): Promise<{ default: GlslShader }>;
  };
}

/** shaders/render/draw.wgsl. */
export const MESH_PROGRAM: Program = { target: 'picture', geometry: 'members' };

export interface PipelineState {
  readonly blend: 'over' | 'under' | 'multiply' | undefined;
  readonly writesDepth: boolean;
  readonly cullsBackFaces: boolean;
}

/** In the shadow map, both sides of a triangle cast. Only in the picture does anything blend, and then it writes no depth, unless it is a faded solid. */
export function pipelineState({ target, geometry, goesUnder }: Program, features: number): PipelineState {
  const isPicture = target === 'picture';
  const blend = goesUnder ? 'under' : features & Feature.TINTING ? 'multiply' : 'over';
  return {
    blend: isPicture && (isBlended(features) || geometry === 'impostors') ? blend : undefined,
    writesDepth: !(isPicture && isBlended(features & ~Feature.FADED)),
    cullsBackFaces: target !== 'shadow map' && geometry === 'members' && cullsBackFaces(features),
  };
}

/** Turns the features of a crowd's batch into those of its pipeline. */
export type Specialise = (features: number, crowd: CrowdState) => number;

/** What passes draw with. Each back end has one. */
export interface Encoder {
  /** Has the engine list the members in `view`, and clears the target of the calls up to `end`: the picture, or a cascade of the shadow map. */
  begin(view: FrameData, cascade?: number): void;
  /**
   * Draws the listed members' opaque parts or, after those, their blended ones, and has the engine pose them round by
   * round. Both must be drawn before `end`.
   */
  drawMembers(phase: Phase, program: Program, specialise: Specialise): void;
  /** Adds the pictures that this frame's views call for to the impostors' atlas, if there is one. It comes before any `begin`. */
  bakeImpostors(): void;
  /** Draws the listed members that are impostors, farthest first. */
  drawImpostors(program: Program, features: number): void;
  /** Draws one triangle over the whole target, unless the program could not be fetched. */
  drawScreen(program: Program, features: number): void;
  /** Merges what the compute rasteriser has drawn into the picture, if it is in use. */
  compositeSmallMembers?(): void;
  /** Submits the target's draws, and shows the picture if that is the target. */
  end(): void;
}
