import { DataArrayTexture, DataTexture, RGBAIntegerFormat, type Texture, UnsignedIntType } from 'three';
import type { FrameData } from '../../engine/frame-data.ts';
import type { ImpostorSource, Stills } from '../../engine/gpu-engine.ts';
import type { PackedModel } from '../../engine/pack/packed-model.ts';
import type { CrowdEntry } from '../../engine/scene/crowd-table.ts';
import { TEXELS_ACROSS } from '../../engine/webgl2/data-texture.ts';
import type { DrawList } from '../../engine/webgl2/draw-list.ts';
import { LARGEST_PALETTE } from '../../engine/webgl2/pose-passes.ts';
import { WebGl2Engine } from '../../engine/webgl2/webgl2-engine.ts';
import type { View } from '../draw/views.ts';
import { preserveState } from './preserve-state.ts';

/** The engine on a context that three.js draws with. */
export class BorrowedEngine extends WebGl2Engine {
  /** Cameras' views take impostors from it. */
  cache: ImpostorSource | undefined;
  #posed: { readonly view: View; readonly list: DrawList } | undefined;

  static create(gl: WebGL2RenderingContext): BorrowedEngine {
    return preserveState(gl, () => new BorrowedEngine(gl, undefined, LARGEST_PALETTE));
  }

  protected override checked(create: () => void): Promise<void> {
    return super.checked(() => preserveState(this.gl, create));
  }

  override compile<Made>(create: () => Made): Made {
    return preserveState(this.gl, create);
  }

  protected override readPalette(view: FrameData, entry: CrowdEntry, member: number): Promise<Float32Array> {
    this.#posed = undefined;
    return preserveState(this.gl, () => super.readPalette(view, entry, member));
  }

  /** The draws of a view, with their members in the palette. They are all in one round, if there are any. */
  listView(view: View): DrawList {
    if (this.#posed?.view !== view) {
      this.impostors = view.isShadow ? undefined : this.cache;
      this.#posed = preserveState(this.gl, () => {
        const list = this.cull(view.data);
        for (const round of list.rounds) this.pose(round);
        return { view, list };
      });
    }
    return this.#posed.list;
  }

  poseForBaking(stills: Stills): void {
    this.#posed = undefined;
    preserveState(this.gl, () => this.poseStills(stills));
  }

  override writeSheets(row: number, words: Uint32Array): void {
    preserveState(this.gl, () => super.writeSheets(row, words));
  }
}

const asWords = <Kind extends Texture>(texture: Kind): Kind =>
  Object.assign(texture, { format: RGBAIntegerFormat, type: UnsignedIntType });

/** A texture that is never uploaded, to stand for one of the engine's arrays. */
export const standIn = (): Texture => asWords(new DataTexture());

/**
 * What shaders/three/pose_vertex.wgsl reads, by its names there. The first two only stand for the engine's textures,
 * and `adopt` must tell the renderer so.
 */
export function createTextures(
  engine: BorrowedEngine,
  { morphs }: PackedModel,
  adopt: (texture: Texture, source: WebGLTexture) => void,
): Record<string, Texture> {
  const [palette, models] = [asWords(new DataArrayTexture()), standIn()];
  const rows = Math.ceil(morphs.length / 4 / TEXELS_ACROSS);
  const words = new Uint32Array(4 * TEXELS_ACROSS * rows);
  words.set(morphs);
  adopt(palette, engine.palette);
  adopt(models, engine.models);
  return {
    rigstage_palette: palette,
    rigstage_models: models,
    rigstage_morphs: Object.assign(asWords(new DataTexture(words, TEXELS_ACROSS, rows)), {
      needsUpdate: true,
    }),
  };
}
