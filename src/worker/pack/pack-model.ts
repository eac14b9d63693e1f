import { boundBoxes } from '../../rig/bound-boxes.ts';
import { sampleBounds } from '../../rig/bounds.ts';
import { RigstageError } from '../../rig/error.ts';
import { jointRanges } from '../../rig/joint-ranges.ts';
import type { Picture } from '../../rig/material.ts';
import { reachOf } from '../../rig/reach.ts';
import type { Rig } from '../../rig/rig.ts';
import { indexCount, packMesh, vertexCount } from './pack-mesh.ts';
import { packMotion } from './pack-motion.ts';
import type { PackedModel } from './packed-model.ts';
import { Palette } from './palette.ts';
import { VERTEX_BYTES } from './vertex-layout.ts';

/** WebGPU's default limits on a buffer, and on the part of one that a shader sees. */
const MAX_BUFFER_BYTES = 2 ** 28;
const MAX_BINDING_BYTES = 2 ** 27;

/** Compiles a checked rig into the arrays that the GPU reads. `pictures` are those that could be decoded. */
export function packModel(rig: Rig, pictures: ReadonlyMap<Picture, ImageBitmap> = new Map()): PackedModel {
  const limit = (what: string, amount: number, most: number): void => {
    if (amount <= most) return;
    const [has, allowed] = [amount, most].map((number) => Math.floor(number).toLocaleString('en'));
    throw new RigstageError(
      'too-large',
      `${rig.name} has ${has} ${what}; the most is ${allowed}. Simplify or split it.`,
    );
  };
  const meshes = rig.parts.map((part) => part.mesh);
  limit(
    'vertices',
    meshes.reduce((sum, mesh) => sum + vertexCount(mesh), 0),
    MAX_BUFFER_BYTES / VERTEX_BYTES,
  );
  limit(
    'triangles',
    meshes.reduce((sum, mesh) => sum + indexCount(mesh) / 3, 0),
    MAX_BUFFER_BYTES / 12,
  );
  limit('joints times clips', rig.joints.length * rig.clips.length, MAX_BINDING_BYTES / 16);

  const ranges = jointRanges(rig);
  const boxes = boundBoxes(rig, ranges);
  const reach = reachOf(rig, boxes, ranges);
  limit('units of size', Math.hypot(...reach.centre) + reach.radius, 1e15);
  const palette = new Palette(rig, boxes);
  limit('binds and morph weights', palette.firstBindEntry + palette.binds.length, 0xffff);
  const motion = packMotion(rig, palette, reach);
  limit('bytes of keys', motion.rows.byteLength, MAX_BINDING_BYTES);
  const mesh = packMesh(
    rig,
    palette,
    ranges,
    new Map([...pictures.keys()].map((picture, index) => [picture, index])),
  );
  limit('bytes of morph targets', mesh.morphs.byteLength, MAX_BINDING_BYTES);
  const { rest, animated } = sampleBounds(rig, boxes);
  return {
    ...mesh,
    name: rig.name,
    motion,
    binds: palette.binds.map(({ joint, inverse }) => ({ joint, inverse })),
    pictures: [...pictures.values()],
    durations: rig.clips.map((clip) => Math.fround(clip.duration)),
    restBounds: rest,
    bounds: animated,
    reach,
  };
}
