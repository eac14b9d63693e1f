import { mat4 } from 'wgpu-matrix';
import { bindsOf } from '../../../rig/binds.ts';
import type { JointRange } from '../../../rig/bounds/joint-ranges.ts';
import type { Picture } from '../../../rig/material.ts';
import { indexCount, vertexCount } from '../../../rig/mesh-counts.ts';
import type { Mesh, Part, Rig } from '../../../rig/rig.ts';
import { samplePose, worldMatrices } from '../../../rig/sample/sample-pose.ts';
import { type DecodedPicture, picturesOf } from '../decode-pictures.ts';
import { withMixedWinding } from '../features.ts';
import { packDetail } from '../pack-detail.ts';
import { packMaterial } from '../pack-material.ts';
import { packNames } from '../pack-names.ts';
import type { Batch, BatchMaterial, PackedModel } from '../packed-model.ts';
import type { Palette } from '../palette.ts';
import { Rows } from '../rows.ts';
import { isMirrored, packVertices } from './pack-vertices.ts';
import { VERTEX_WORDS } from './vertex-layout.ts';
import { firstDuplicates } from './weld.ts';

export type PackedMesh = Pick<
  PackedModel,
  'detail' | 'morphs' | 'batches' | 'parts' | 'targets' | 'pictures' | 'pictureSources'
>;

/** Cuts a mesh's vertices into runs, each of which is one step of packing. */
export type Cut = (mesh: Mesh) => Iterable<Mesh>;

/** Gives the indices of the parts. */
function groupByMaterial(parts: readonly Part[], decoded: Iterable<Picture>): [BatchMaterial, number[]][] {
  const pictures = new Map([...decoded].map((picture, index) => [picture, index]));
  const groups = new Map<string, [BatchMaterial, number[]]>();
  for (const [index, part] of parts.entries()) {
    if (indexCount(part.mesh) === 0) continue;
    const material = packMaterial(part, pictures);
    const key = JSON.stringify(material);
    if (!groups.has(key)) groups.set(key, [material, []]);
    groups.get(key)?.[1].push(index);
  }
  return [...groups.values()];
}

/** Whether a clip can turn some joint inside out, or back. */
export function windingCanChange(rig: Rig, ranges: readonly JointRange[]): boolean {
  return ranges.some(({ scale: { min, max } }, joint) =>
    min.some((low, axis) => low < 0 && (max[axis] > 0 || rig.joints[joint].scale[axis] === 0)),
  );
}

/** Merges a rig's parts into one vertex array, and one run of indices for each material. It yields between steps. */
export function* packMesh(
  rig: Rig,
  palette: Palette,
  ranges: readonly JointRange[],
  pictures: ReadonlyMap<Picture, DecodedPicture>,
  cut: Cut = (mesh) => [mesh],
): Generator<void, PackedMesh> {
  const total = (count: (mesh: Mesh) => number): number =>
    rig.parts.reduce((sum, { mesh }) => sum + count(mesh), 0);
  const vertices = new Uint32Array(total(vertexCount) * VERTEX_WORDS);
  const indices = new Uint32Array(total(indexCount));
  const morphs = new Rows();
  // Address 0 stands for "no list".
  morphs.reserve(1);
  const restWorlds = worldMatrices(rig, samplePose(rig));
  const stretches = rig.parts.map(() => 0);
  let firstVertex = 0;
  let nextIndex = 0;

  const addTriangles = (words: Uint32Array, corners: Uint32Array): void => {
    for (let corner = 0; corner < corners.length; corner += 3) {
      // Reversed here, mirrored triangles need no draw of their own.
      const swap = Number(isMirrored(words, corners[corner]));
      indices[nextIndex++] = firstVertex + corners[corner];
      indices[nextIndex++] = firstVertex + corners[corner + 1 + swap];
      indices[nextIndex++] = firstVertex + corners[corner + 2 - swap];
    }
  };

  function* addPart(index: number): Generator<void> {
    const part = rig.parts[index];
    const binds = bindsOf(part);
    const volumes = binds.map(
      ({ joint, inverse }) => mat4.determinant(restWorlds[joint]) * mat4.determinant(inverse),
    );
    stretches[index] = Math.cbrt(volumes.reduce((most, volume) => Math.max(most, Math.abs(volume)), 0));
    const words = vertices.subarray(
      firstVertex * VERTEX_WORDS,
      (firstVertex + vertexCount(part.mesh)) * VERTEX_WORDS,
    );
    const place = {
      entries: binds.map((bind) => palette.entryOf(bind)),
      mirrored: volumes.map((volume) => volume < 0),
      index,
      firstWeight: 4 * palette.firstGroups[part.joint],
    };
    let at = 0;
    for (const mesh of cut(part.mesh)) {
      packVertices(words.subarray(at), { ...part, mesh }, place, morphs);
      at += vertexCount(mesh) * VERTEX_WORDS;
      yield;
    }
    addTriangles(words, part.mesh.indices ?? firstDuplicates(words, VERTEX_WORDS));
    firstVertex += vertexCount(part.mesh);
  }

  const mixed = windingCanChange(rig, ranges);
  const runs: Uint32Array[] = [];
  const batches: Batch[] = [];
  for (const [material, parts] of groupByMaterial(rig.parts, pictures.keys())) {
    const firstIndex = nextIndex;
    for (const part of parts) yield* addPart(part);
    const features = mixed ? withMixedWinding(material.features) : material.features;
    runs.push(indices.subarray(firstIndex, nextIndex));
    batches.push({ ...material, features, index: batches.length });
  }
  yield;
  return {
    detail: packDetail(vertices, batches, [{ largestScale: Infinity, smallScale: 0, indices: runs }]),
    morphs: morphs.finish(),
    batches,
    ...packNames(rig, palette, stretches),
    pictures: [...pictures.values()],
    pictureSources: picturesOf(rig).flatMap((picture, index) => (pictures.has(picture) ? index : [])),
  };
}
