import { createSurface } from './surface.ts';

const OBJ_VERTEX_BYTES = 140;
const OBJ_OBJECT_VERTICES = 40_000;
const BVH_NUMBER_BYTES = 8;
const BVH_LIMBS = 5;

/** Objects of quads with uvs and normals, written to six decimals as Blender and Maya do. */
export function makeObj(bytes: number): string[] {
  const { positions, normals, uvs, quads } = createSurface(
    Math.min(bytes / OBJ_VERTEX_BYTES, OBJ_OBJECT_VERTICES),
  );
  const listOf = (keyword: string, numbers: Float32Array, size: number): string =>
    Array.from(numbers, (value, i) => `${i % size === 0 ? `\n${keyword}` : ''} ${value.toFixed(6)}`).join('');
  const vertices = listOf('v', positions, 3) + listOf('vt', uvs, 2) + listOf('vn', normals, 3);
  const pieces = ['# A generated model'];
  for (let object = 0, size = 0; object === 0 || size + size / object / 2 < bytes; object++) {
    const faces = Array.from(quads, (corner, i) => {
      const index = 1 + corner + (object * positions.length) / 3;
      return `${i % 4 === 0 ? '\nf' : ''} ${index}/${index}/${index}`;
    });
    const piece = `\no Part${object}${vertices}\ns 1${faces.join('')}`;
    pieces.push(piece);
    size += piece.length;
  }
  return [...pieces, '\n'];
}

/** A root with five limbs, every joint of which moves in every frame, as motion capture does. */
export function makeBvh(bytes: number): string[] {
  const depth = bytes < 50_000 ? 3 : 6;
  const limb = (name: string, level: number): string =>
    level === depth
      ? 'End Site\n{\nOFFSET 0.0000 4.5000 0.0000\n}\n'
      : `JOINT ${name}_${level}\n{\nOFFSET 1.2500 9.7500 -0.5000\nCHANNELS 3 Zrotation Xrotation Yrotation\n${limb(name, level + 1)}}\n`;
  const limbs = Array.from({ length: BVH_LIMBS }, (_, i) => limb(`Limb${i}`, 0)).join('');
  const channels = 'CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation';
  const hierarchy = `HIERARCHY\nROOT Hips\n{\nOFFSET 0.0000 0.0000 0.0000\n${channels}\n${limbs}}\n`;
  const columns = Array.from({ length: 6 + 3 * BVH_LIMBS * depth }, (_, column) => column);
  const frames = Math.round((bytes - hierarchy.length) / BVH_NUMBER_BYTES / columns.length);
  const rows = Array.from({ length: frames }, (_, frame) =>
    columns.map((column) => (50 * Math.sin(column + frame / (20 + column))).toFixed(4)).join(' '),
  );
  return [`${hierarchy}MOTION\nFrames: ${frames}\nFrame Time: 0.008333\n`, rows.join('\n'), '\n'];
}
