import type { Texture } from '../../../rig/material.ts';
import type { Influences, Mesh, Part } from '../../../rig/rig.ts';
import { type Rgb, toLinear } from '../../../view/color.ts';
import type { Rows } from '../rows.ts';
import { uvChannels } from './uv-channels.ts';
import { VERTEX, VERTEX_BYTES, VERTEX_WORDS } from './vertex-layout.ts';

const HALVES = VERTEX_BYTES / 2;
const UNORM = 65535;
const SNORM = 32767;

/** Where a part's binds and morph weights are in the palette. */
export interface PartPlace {
  /** The palette entry of each of its binds. */
  readonly entries: readonly number[];
  /** Whether each bind mirrors the mesh in the rest pose. */
  readonly mirrored: readonly boolean[];
  readonly firstWeight: number;
  /** Among the rig's parts. */
  readonly index: number;
}

/** The parts that vertices can tell apart. Any others share the next number. */
export const MOST_TAGGED_PARTS = SNORM - 1;

/** What a part's vertices hold of its material's colour. Their own colours can be had again only if no channel is 0. */
export function colorFactor(color: Rgb, hasVertexColors: boolean): number[] {
  return toLinear(color).map((channel) => Math.max(channel, hasVertexColors ? 8 / UNORM : 0));
}

function packUvs(
  floats: Float32Array,
  column: number,
  mesh: Mesh,
  texture: Pick<Texture, 'uvSet' | 'transform'>,
): void {
  const uvs = mesh.uvs?.[texture.uvSet] ?? [];
  const [a, b, c, d, e, f] = texture.transform ?? [1, 0, 0, 1, 0, 0];
  for (let i = 0, at = VERTEX.uvs.offset / 4 + column; i < uvs.length; i += 2, at += VERTEX_WORDS) {
    floats[at] = a * uvs[i] + c * uvs[i + 1] + e;
    floats[at + 1] = b * uvs[i] + d * uvs[i + 1] + f;
  }
}

const ranking = [0, 1, 2, 3];

/** Writes a vertex's influences heaviest first, and gives the heaviest one's bind. */
function packInfluences(
  halves: Uint16Array,
  vertex: number,
  influences: Influences,
  entries: readonly number[],
): number {
  const { joints, weights } = influences;
  for (let i = 0; i < 4; i++) {
    let place = i;
    for (; place > 0 && weights[ranking[place - 1]] < weights[4 * vertex + i]; place--)
      ranking[place] = ranking[place - 1];
    ranking[place] = 4 * vertex + i;
  }
  // The heaviest takes up the rounding: weights that miss 1 would shift a vertex by a share of its distance.
  let left = UNORM;
  for (let i = 3; i >= 0; i--) {
    const weight = i === 0 ? left : Math.round(weights[ranking[i]] * UNORM);
    left -= weight;
    halves[vertex * HALVES + VERTEX.weights.offset / 2 + i] = weight;
    halves[vertex * HALVES + VERTEX.entries.offset / 2 + i] = entries[joints[ranking[weight > 0 ? i : 0]]];
  }
  return joints[ranking[0]];
}

/** Lists the targets that move a vertex, as shaders/engine/mesh/skin.wgsl reads them. Gives the list's address, or 0. */
function packMorphList(morphs: Rows, { targets = [] }: Mesh, vertex: number, firstWeight: number): number {
  const at = 3 * vertex;
  const moves = (offsets?: Float32Array): unknown =>
    offsets && (offsets[at] || offsets[at + 1] || offsets[at + 2]);
  let list = 0;
  for (let target = 0; target < targets.length; target++) {
    const { positions, normals } = targets[target];
    if (!moves(positions) && !moves(normals)) continue;
    const address = morphs.reserve(2);
    for (let axis = 0; axis < 3; axis++) {
      morphs.floats[4 * address + axis] = positions?.[at + axis] ?? 0;
      morphs.floats[4 * address + 4 + axis] = normals?.[at + axis] ?? 0;
    }
    morphs.words[4 * address + 3] = firstWeight + target;
    if (list) morphs.words[4 * address - 1] = 1;
    list ||= address;
  }
  return list;
}

/**
 * Interleaves a part's vertices into `words`. The material's colour and texture transforms go into the
 * vertices, so that parts which differ only in those are drawn together.
 */
export function packVertices(words: Uint32Array, part: Part, place: PartPlace, morphs: Rows): void {
  const { mesh, material } = part;
  const { positions, normals, colors } = mesh;
  const floats = new Float32Array(words.buffer, words.byteOffset, words.length);
  const halves = new Uint16Array(words.buffer, words.byteOffset, 2 * words.length);
  const influences = part.skin && mesh.influences;
  const color = material.external
    ? [1, 1, 1, 1]
    : [...colorFactor(material.color, Boolean(colors)), material.opacity];
  const tag = 1 + Math.min(place.index, MOST_TAGGED_PARTS);
  const channels = material.external ? [{ uvSet: 0 }, { uvSet: 1 }] : uvChannels(material).channels;
  for (const [pair, texture] of channels.entries()) packUvs(floats, 2 * pair, mesh, texture);

  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    const at = 3 * vertex;
    const half = vertex * HALVES;
    const length =
      (normals && Math.sqrt(normals[at] ** 2 + normals[at + 1] ** 2 + normals[at + 2] ** 2)) || 1;
    for (let axis = 0; axis < 3; axis++) {
      floats[vertex * VERTEX_WORDS + axis] = positions[at + axis];
      if (normals)
        halves[half + VERTEX.normal.offset / 2 + axis] = Math.round((normals[at + axis] / length) * SNORM);
    }
    for (let channel = 0; channel < 4; channel++) {
      const value = color[channel] * (colors ? colors[4 * vertex + channel] : 1);
      halves[half + VERTEX.color.offset / 2 + channel] = Math.round(Math.min(Math.max(value, 0), 1) * UNORM);
    }
    let bind = 0;
    if (influences) bind = packInfluences(halves, vertex, influences, place.entries);
    else halves[half + VERTEX.entries.offset / 2] = place.entries[0];
    halves[half + VERTEX.normal.offset / 2 + 3] = place.mirrored[bind] ? -tag : tag;
    words[vertex * VERTEX_WORDS + VERTEX.morphList.offset / 4] = packMorphList(
      morphs,
      mesh,
      vertex,
      place.firstWeight,
    );
  }
}

/** The index of a packed vertex's part. */
export function partOf(words: Uint32Array, vertex: number): number {
  return Math.abs(words[vertex * VERTEX_WORDS + VERTEX.normal.offset / 4 + 1] >> 16) - 1;
}

/** Whether the rest pose mirrors a packed vertex. */
export function isMirrored(words: Uint32Array, vertex: number): boolean {
  return words[vertex * VERTEX_WORDS + VERTEX.normal.offset / 4 + 1] >= 2 ** 31;
}
