// The engine's shared half keeps a GPU in step whose memory is a plain array.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { GpuEngine } from '../../src/engine/gpu-engine.ts';
import { CrowdState } from '../../src/engine/members/crowd-state.ts';
import { memberRows, placesFor } from '../../src/engine/members/member-array.ts';
import { packModel } from '../../src/engine/pack/pack-model.ts';
import { byCapacity, Resizable } from '../../src/engine/resizable.ts';
import { Scene } from '../../src/engine/scene/scene.ts';
import { figure } from '../engine/rigs.ts';

const model = packModel(figure());

class ArrayEngine extends GpuEngine {
  paletteShape = { capacity: 1024, alignment: 1 };
  memberArray = new Resizable(byCapacity(256, Infinity), (capacity) => ({
    words: new Uint32Array(4 * memberRows(capacity)),
    destroy() {},
  }));
  demands() {
    return [];
  }
  setTable({ places }) {
    this.words = this.memberArray.take(places).words;
  }
  writeMotion() {}
  writeMembers(row, words) {
    this.words.set(words, 4 * row);
    if (row > 0) this.written += words.byteLength;
  }
}

function createStage() {
  const scene = new Scene();
  const gpu = new ArrayEngine();
  return {
    scene,
    gpu,
    /** Adds the crowd if there is none of that number, and removes it for a negative count. */
    resize(id, count) {
      if (count < 0) scene.crowds.delete(id);
      else if (scene.crowds.has(id)) scene.crowds.get(id).setCount(count);
      else scene.addCrowd(id, new CrowdState(model, { count, clip: -1, loop: true }, id));
      scene.crowdsChanged();
    },
    /** Gives how many bytes of records it sent. */
    upload() {
      gpu.written = 0;
      for (const { crowd, firstMember } of gpu.update(scene).entries) {
        // The header has the first row of each stream.
        Object.values(crowd.streams).forEach(({ words, layout, count }, stream) => {
          const start = 4 * gpu.words[stream] + firstMember * layout.words;
          const own = words.subarray(0, count * layout.words);
          // Only the looks of members that have been tinted are read.
          const isRead = (word) => words !== crowd.looks.words || word !== 0;
          expect(own.findIndex((word, at) => isRead(word) && word !== gpu.words[start + at])).toBe(-1);
        });
      }
      return gpu.written;
    },
  };
}

test('a change of the crowds uploads only the crowd that has grown', () => {
  const { resize, upload } = createStage();
  resize(1, 10);
  resize(2, 5000);
  expect(upload()).toBe(64 * 5010);
  const costOf = (id, count) => {
    resize(id, count);
    return upload() / 64;
  };
  expect([costOf(3, 1), costOf(3, 4), costOf(1, 20), costOf(2, 4000), costOf(1, -1)]).toEqual([
    1, 3, 20, 0, 0,
  ]);
});

test('after any changes the GPU has every record, in memory that is in proportion', () => {
  const step = fc.record({
    id: fc.nat(3),
    count: fc.oneof(fc.integer({ min: -1, max: 3 }), fc.nat(600)),
    field: fc.constantFrom('scales', 'speeds', 'tints'),
    after: fc.constantFrom('edit', 'fit', 'upload'),
  });
  const property = fc.property(fc.array(step, { maxLength: 20, size: 'max' }), (steps) => {
    const { scene, gpu, resize, upload } = createStage();
    for (const [index, { id, count, after, field }] of steps.entries()) {
      resize(id, count);
      const run = { first: count >> 1, count: 200, values: Float32Array.of(index, 1, 1), stride: 0 };
      if (after === 'edit') scene.crowds.get(id)?.set(field, run, 0);
      else if (after === 'fit') scene.fit();
      else upload();
    }
    upload();
    const places = [...scene.crowds.values()].reduce((sum, { count }) => sum + placesFor(count), 0);
    expect(gpu.words.length / 4).toBeLessThanOrEqual(memberRows(4 * places + 256));
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});
