import { expect, test } from 'vitest';
import { projectFromRig } from '../../src/project/from-rig.ts';
import { setMaterial, setTexture } from '../../src/project/rigging/look-edits.ts';
import { FLAG } from './sample-project.ts';

const [first, second] = ['first', 'second'].map((name) => ({ name, bytes: new Uint8Array(1) }));
const lookOf = ({ parts }) => parts[0].material;

test('a first texture shows as it is, and one that replaces it keeps its layout and tint', () => {
  const plain = setMaterial(projectFromRig(FLAG), [0], {
    color: [1, 0, 0],
    alpha: 'opaque',
    texture: undefined,
  });
  const textured = setTexture(plain, [0], first, 'mask');
  expect(lookOf(textured)).toMatchObject({ color: [1, 1, 1], alpha: 'mask', texture: { picture: first } });

  const texture = { ...lookOf(textured).texture, wrap: ['clamp', 'mirror'], transform: [2, 0, 0, 2, 0, 0] };
  const tuned = setMaterial(textured, [0], { texture, color: [0, 1, 0], alpha: 'blend' });
  expect(lookOf(setTexture(tuned, [0], second, 'mask'))).toEqual({
    ...lookOf(tuned),
    texture: { ...texture, picture: second },
  });
});
