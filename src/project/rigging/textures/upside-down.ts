// Guesses whether pictures are upside down for their meshes. An atlas is painted where the uvs lie, so uvs that miss
// the paint, or triangles that straddle its edges, give a wrong way up away.
import { isKtx2, type Picture } from '../../../rig/material.ts';
import { indexCount } from '../../../rig/mesh-counts.ts';
import type { Project } from '../../project.ts';
import { NO_TRANSFORM } from './flip-textures.ts';

/** About how many of a figure's triangles are looked at, and how many of its pictures at most. */
const TRIANGLES = 2000;
const PICTURES = 8;
/** The share of a picture that one grey must cover to count as its unpainted ground. */
const GROUND = 0.15;
/** Channels, of 255, that differ by more than this are on two sides of a seam. */
const SEAM = 48;
/** The picture is upside down if this share of the triangles lies badly, and this many times fewer do once it is flipped. */
const MISSES = 0.2;
const GAIN = 3;

/** A picture, and the uvs of three points within each of some triangles that show it. */
export interface Probe {
  readonly picture: Picture;
  readonly uvs: number[];
}

interface Texels {
  readonly width: number;
  readonly height: number;
  /** rgba, from the top row. */
  readonly data: ArrayLike<number>;
}

export function probesOf({ parts }: Project): Probe[] {
  const textured = parts.filter(({ material: { texture } }) => texture && !isKtx2(texture.picture));
  const every = Math.ceil(textured.reduce((sum, { mesh }) => sum + indexCount(mesh), 0) / 3 / TRIANGLES);
  const probes = new Map<Picture, Probe>();
  for (const { mesh, material } of textured) {
    const { texture } = material;
    const uvs = texture && mesh.uvs?.[texture.uvSet];
    if (!uvs) continue;
    const { picture, transform: [a, b, c, d, e, f] = NO_TRANSFORM } = texture;
    const probe = probes.get(picture) ?? { picture, uvs: [] };
    probes.set(picture, probe);
    for (let first = 0; first < indexCount(mesh); first += 3 * every) {
      const corners = [first, first + 1, first + 2].map((corner) => 2 * (mesh.indices?.[corner] ?? corner));
      for (const near of corners) {
        // Halfway from the middle to a corner, clear of the island's own edge.
        const [u, v] = [0, 1].map((i) =>
          corners.reduce((sum, at) => sum + uvs[at + i] / 6, uvs[near + i] / 2),
        );
        probe.uvs.push(a * u + c * v + e, b * u + d * v + f);
      }
    }
  }
  return [...probes.values()].sort((a, b) => b.uvs.length - a.uvs.length).slice(0, PICTURES);
}

/** One of 16 levels for a grey texel, 16 for a clear one, and -1 for a colour. */
function greyAt(data: ArrayLike<number>, at: number): number {
  if (data[at + 3] < 16) return 16;
  return Math.abs(data[at] - data[at + 1]) + Math.abs(data[at] - data[at + 2]) < 12 ? data[at] >> 4 : -1;
}

/** The `greyAt` of what is not painted, if the picture has any. */
function findGround({ data }: Texels): number | undefined {
  const counts = new Array<number>(18).fill(0);
  for (let at = 0; at < data.length; at += 4) counts[greyAt(data, at) + 1]++;
  const most = Math.max(...counts.slice(1));
  return most > (GROUND * data.length) / 4 ? counts.indexOf(most, 1) - 1 : undefined;
}

/** For the picture as it is and flipped, how many triangles lie on empty texels or across a seam. */
function countMisses(uvs: readonly number[], texels: Texels): number[] {
  const { width, height, data } = texels;
  const ground = findGround(texels);
  const wrap = (share: number, count: number): number =>
    Math.min(Math.floor((share - Math.floor(share)) * count), count - 1);
  return [1, -1].map((sign) => {
    let misses = 0;
    for (let first = 0; first < uvs.length; first += 6) {
      const places = [first, first + 2, first + 4].map(
        (at) => 4 * (wrap(sign * uvs[at + 1], height) * width + wrap(uvs[at], width)),
      );
      const isEmpty = places.some((at) => greyAt(data, at) === ground);
      const crossesSeam = places.some((at, n) =>
        [0, 1, 2].some((i) => Math.abs(data[at + i] - data[places[(n + 1) % 3] + i]) > SEAM),
      );
      if (isEmpty || crossesSeam) misses++;
    }
    return misses;
  });
}

export function looksUpsideDown(probes: readonly { uvs: readonly number[]; texels: Texels }[]): boolean {
  let [triangles, upright, flipped] = [0, 0, 0];
  for (const { uvs, texels } of probes) {
    const misses = countMisses(uvs, texels);
    triangles += uvs.length / 6;
    upright += misses[0];
    flipped += misses[1];
  }
  return upright > MISSES * triangles && upright > GAIN * flipped;
}
