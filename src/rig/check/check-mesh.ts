import type { Influences, Mesh, MorphTarget } from '../rig.ts';
import type { ArrayChecker } from './check-arrays.ts';
import { checkArray, checkLength, checkObject, checkString, refuse } from './check-value.ts';
import { NAME_AND_GLTF } from './rig-schema.ts';
import { parse } from './schema.ts';

/** Wide enough for weights that were rounded to bytes. */
const WEIGHT_SUM_TOLERANCE = 0.01;

function checkInfluences(
  influences: Influences,
  place: string,
  vertices: number,
  arrays: ArrayChecker,
): void {
  checkObject(influences, place);
  const { joints, weights } = influences;
  if (!(joints instanceof Uint16Array)) refuse(`${place}.joints`, 'a Uint16Array', joints);
  checkLength(joints, `${place}.joints`, 4 * vertices, '4 a vertex');
  arrays.fractions(weights, `${place}.weights`);
  checkLength(weights, `${place}.weights`, 4 * vertices, '4 a vertex');
  arrays.once('sums', weights, () => {
    for (let i = 0; i < weights.length; i += 4) {
      const sum = weights[i] + weights[i + 1] + weights[i + 2] + weights[i + 3];
      if (Math.abs(sum - 1) > WEIGHT_SUM_TOLERANCE) {
        refuse(`the sum of ${place}.weights for vertex ${i / 4}`, '1', sum);
      }
    }
  });
}

export function checkMesh(mesh: Mesh, place: string, arrays: ArrayChecker): void {
  parse(NAME_AND_GLTF, mesh, place);
  const { positions, indices, normals, uvs = [], colors, influences, targets = [] } = mesh;
  arrays.floats(positions, `${place}.positions`);
  if (positions.length % (indices === undefined ? 9 : 3) !== 0) {
    const expected = indices === undefined ? 'a multiple of 9 in a mesh with no indices' : 'a multiple of 3';
    refuse(`${place}.positions.length`, expected, positions.length);
  }
  const vertices = positions.length / 3;
  const checkAttribute = (array: Float32Array, name: string, size: number): void => {
    arrays.floats(array, `${place}.${name}`);
    checkLength(array, `${place}.${name}`, size * vertices, `${size} a vertex`);
  };
  const checkUndrawn = ({ attributes }: Mesh | MorphTarget, owner: string): void => {
    if (attributes === undefined) return;
    checkObject(attributes, `${owner}.attributes`);
    for (const [name, array] of Object.entries(attributes)) {
      const where = `${owner}.attributes.${name}`;
      arrays.floats(array, where);
      if (![1, 2, 3, 4].some((size) => array.length === size * vertices))
        refuse(`${where}.length`, `1 to 4 times ${vertices}, the number of vertices`, array.length);
    }
  };

  checkUndrawn(mesh, place);
  if (indices !== undefined) {
    if (!(indices instanceof Uint32Array)) refuse(`${place}.indices`, 'a Uint32Array', indices);
    if (indices.length % 3 !== 0) refuse(`${place}.indices.length`, 'a multiple of 3', indices.length);
    arrays.indices(indices, `${place}.indices`, vertices, 'vertices');
  }
  if (normals !== undefined) checkAttribute(normals, 'normals', 3);
  checkArray(uvs, `${place}.uvs`);
  for (const [set, uv] of uvs.entries()) checkAttribute(uv, `uvs[${set}]`, 2);
  if (colors !== undefined) {
    checkAttribute(colors, 'colors', 4);
    arrays.fractions(colors, `${place}.colors`);
  }
  if (influences !== undefined) checkInfluences(influences, `${place}.influences`, vertices, arrays);
  checkArray(targets, `${place}.targets`);
  for (const [i, target] of targets.entries()) {
    checkObject(target, `${place}.targets[${i}]`);
    if (target.name !== undefined) checkString(target.name, `${place}.targets[${i}].name`);
    checkUndrawn(target, `${place}.targets[${i}]`);
    if (target.positions !== undefined) checkAttribute(target.positions, `targets[${i}].positions`, 3);
    if (target.normals !== undefined) checkAttribute(target.normals, `targets[${i}].normals`, 3);
  }
}
