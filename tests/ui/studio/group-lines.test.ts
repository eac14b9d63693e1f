import { expect, test } from 'vitest';
import { groupLines } from '../../../src/ui/studio/state/group-lines.ts';

test('warnings that differ only in files, quoted names and numbers are of one kind', () => {
  const [material, otherMaterial, faces, mesh, otherMesh, pointer, otherPointer] = [
    'arm.obj: white is used for the material "Skin", which no MTL file defines.',
    'left leg 2.obj: white is used for the material "Dark steel", which no MTL file defines.',
    'arm.obj: it has no faces, and is left out.',
    'meshes[3]: 12 of 1,400 vertices have no skin weights.',
    'meshes[10]: 7 of 90 vertices have no skin weights.',
    'art/skin.png is a Git LFS pointer, and is left out.',
    'head.glb is a Git LFS pointer, and is left out.',
  ];
  expect(groupLines([material, faces, mesh, otherMaterial, pointer, faces, otherMesh, otherPointer])).toEqual(
    [[material, otherMaterial], [faces], [mesh, otherMesh], [pointer, otherPointer]],
  );
});
