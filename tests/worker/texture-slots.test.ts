import { expect, test } from 'vitest';
import { uvChannels } from '../../src/engine/pack/mesh/uv-channels.ts';
import { TEXTURE_SLOTS } from '../../src/rig/material.ts';
import { constantsOf, reflect } from './wgsl.ts';

test('the shader numbers each slot as the table does, and draws with its picture and its sampler', async () => {
  const names = Object.values(TEXTURE_SLOTS).map(({ name }) => name);
  const numbers = names.map((name, index) => [`${name.toUpperCase()}_SLOT`, index]);
  expect(constantsOf('render/textures')).toEqual(Object.fromEntries(numbers));
  const { textures, samplers } = await reflect('render/draw');
  expect([...textures, ...samplers].map(({ name }) => name)).toEqual(
    expect.arrayContaining(names.flatMap((name) => [`${name}Picture`, `${name}Sampler`])),
  );
});

const plain = { uvSet: 0 };
const otherSet = { uvSet: 1 };
const moved = { uvSet: 0, transform: [1, 0, 0, 1, 0.5, 0] };

test.each([
  ['lie the same way', { texture: plain, emissiveTexture: { ...plain } }, [plain], 0],
  ['have different sets', { texture: plain, emissiveTexture: otherSet }, [plain, otherSet], 2],
  ['have different transforms', { texture: moved, emissiveTexture: plain }, [moved, plain], 2],
  ['lack a colour', { emissiveTexture: otherSet }, [otherSet], 0],
])('the texture coordinates of textures that %s', (_, material, channels, second) =>
  expect(uvChannels(material)).toEqual({ channels, second }),
);
