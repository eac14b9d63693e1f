import { expect, test } from 'vitest';
import structs from '../../shaders/engine/movement/block.wgsl?layout';
import { BLEND, CLIP } from '../../src/engine/members/layers.ts';
import { EASE_SECONDS } from '../../src/engine/movement/blends/blend-states.ts';
import { FACES } from '../../src/engine/movement/paths/routes.ts';
import { MOST_LAYERS } from '../../src/engine/movement/playback/joint-layers.ts';
import { MOVES } from '../../src/engine/movement/root-motion/root-motion.ts';
import { IN_PLACE } from '../../src/engine/movement/shown-clips.ts';
import { constantsOf, textOf } from './wgsl.ts';

test('the shaders of movement have the same flags and sizes as the CPU', () => {
  const { words, offsets } = structs.Block;
  expect(constantsOf('engine/movement/block')).toEqual({ BLOCK_ROWS: words / 4 });
  expect([offsets.layers, words - offsets.layers]).toEqual([16, MOST_LAYERS]);
  expect(constantsOf('engine/movement/route')).toEqual({ FACES });
  expect(constantsOf('engine/movement/root_motion')).toEqual({ IN_PLACE, MOVES });
  expect(constantsOf('engine/movement/shown_clips')).toEqual({ CLIP, BLEND: BLEND + 1 });
  expect(textOf('engine/movement/blend')).toContain(`const EASE_SECONDS = ${EASE_SECONDS};`);
});
