import { expect, test } from 'vitest';
import { readAttributes } from '../../src/element/attributes.ts';

test('a number that is not one stays as written, for the message that refuses it', () => {
  const written = { count: 'many', 'max-pixel-ratio': 'sharp', fade: '2' };
  const element = { getAttribute: (name) => written[name] ?? null };
  expect(readAttributes(element)).toMatchObject({ count: 'many', maxPixelRatio: 'sharp', fade: 2 });
});
