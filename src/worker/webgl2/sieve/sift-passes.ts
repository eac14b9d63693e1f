import drawShader from '../../../../shaders/draw.wgsl?webgl2';
import markedShader from '../../../../shaders/sieve/draw_marked.wgsl?webgl2';
import siftShader from '../../../../shaders/sieve/sift.wgsl?webgl2';
import { cullsBackFaces, Feature } from '../../../engine/pack/features.ts';
import { RUN_LOCATION } from '../../../engine/pack/vertex-layout.ts';
import { TEXELS_ACROSS } from '../data-texture.ts';
import { DrawPrograms } from '../draw-programs.ts';
import { Programs } from '../programs.ts';
import type { Steps } from './pacer.ts';
import { PassTarget } from './pass-target.ts';
import { MOST_BLOCKS, MOST_PLACES, type Piece, TEXELS_A_BLOCK } from './pieces.ts';
import { readTotals } from './read-totals.ts';

/** FIRST_LEAF in shaders/sieve/piece.wgsl. */
const NODES = 341;
const POSING = Feature.SKINNED | Feature.MORPHED;

type Targets = Record<'places' | 'marks' | 'trees', PassTarget>;

/** The sieve's shaders, and the textures between them. A piece's model and mesh must be bound by the caller. */
export class SiftPasses {
  readonly #gl: WebGL2RenderingContext;
  readonly #bits: number;
  readonly #place: Programs;
  readonly #mark: Programs;
  readonly #markUnhidden: Programs;
  readonly #count: Programs;
  readonly #draw: DrawPrograms;
  #targets: Targets | undefined;

  /** The GPU snaps vertices to so many `bits` of a pixel. */
  constructor(gl: WebGL2RenderingContext, bits: number) {
    const { stages } = siftShader;
    const pass = (name: string): Programs =>
      new Programs(gl, { stages: { ...stages, fragment: stages[name] } });
    this.#gl = gl;
    this.#bits = bits;
    this.#place = pass('placeVertices');
    this.#mark = pass('markTriangles');
    this.#markUnhidden = pass('markUnhidden');
    this.#count = pass('countMarks');
    this.#draw = new DrawPrograms(gl, { stages: { ...drawShader.stages, ...markedShader.stages } });
  }

  /** Resolves when batches with these sets of features will cause no wait. */
  async prepare(variants: readonly number[]): Promise<void> {
    await Promise.all([
      ...[this.#mark, this.#markUnhidden, this.#count].map((programs) => programs.prepare(0)),
      ...variants.flatMap((features) => [
        this.#place.prepare(features & POSING),
        this.#draw.prepare(features),
      ]),
    ]);
  }

  allocate(): Targets {
    const gl = this.#gl;
    const { snapped, marks } = siftShader.bindings;
    this.#targets ??= {
      places: new PassTarget(gl, snapped, gl.RGBA32I, TEXELS_ACROSS, MOST_PLACES / TEXELS_ACROSS),
      marks: new PassTarget(gl, marks, gl.RGBA32UI, 2 * MOST_BLOCKS, TEXELS_A_BLOCK / 2),
      trees: new PassTarget(gl, markedShader.bindings.trees, gl.RGBA32UI, NODES, MOST_BLOCKS),
    };
    return this.#targets;
  }

  release(): void {
    for (const target of Object.values(this.#targets ?? {})) target.destroy();
    this.#targets = undefined;
  }

  #describe({ run, batch, firstEntry, members, mesh, firstBlock }: Piece): void {
    const gl = this.#gl;
    gl.vertexAttribI4ui(RUN_LOCATION + 1, firstEntry, run.stride, members, firstBlock);
    gl.vertexAttribI4ui(RUN_LOCATION + 2, ...mesh);
    gl.vertexAttribI4ui(RUN_LOCATION + 3, this.#bits, Number(!cullsBackFaces(batch.features)), 0, 0);
  }

  mark(piece: Piece, mayBeHidden: boolean): void {
    const { batch, members, mesh, firstBlock, endBlock } = piece;
    const { places, marks } = this.allocate();
    const rows = Math.ceil((members * mesh[1]) / TEXELS_ACROSS);
    this.#gl.disable(this.#gl.CULL_FACE);
    this.#gl.disable(this.#gl.BLEND);
    this.#describe(piece);
    places.fill(this.#place.get(batch.features & POSING), 0, TEXELS_ACROSS, rows);
    const program = (mayBeHidden ? this.#markUnhidden : this.#mark).get(0);
    marks.fill(program, 2 * firstBlock, 2 * (endBlock - firstBlock), TEXELS_A_BLOCK / 2);
  }

  /** Gives the number of marks in each of the first `blocks`. */
  count(blocks: number): Steps<Uint32Array> {
    const { trees } = this.allocate();
    trees.fill(this.#count.get(0), 0, NODES, blocks);
    return readTotals(this.#gl, trees, blocks);
  }

  /** Gives the number of draws that it took. */
  draw(piece: Piece, totals: Uint32Array): number {
    const gl = this.#gl;
    let draws = 0;
    this.#draw.use(piece.batch.features);
    this.#describe(piece);
    for (let block = piece.firstBlock; block < piece.endBlock; block++) {
      if (totals[block] === 0) continue;
      gl.vertexAttribI4ui(RUN_LOCATION + 3, 0, 0, block, 0);
      gl.drawArrays(gl.TRIANGLES, 0, 3 * totals[block]);
      draws++;
    }
    return draws;
  }
}
