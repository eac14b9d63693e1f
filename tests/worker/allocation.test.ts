// The engine's shared half keeps a GPU in step whose memory is a plain array.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { GpuEngine } from '../../src/engine/gpu-engine.ts';
import { CrowdState } from '../../src/engine/members/crowd-state.ts';
import { MEMBER_WORDS } from '../../src/engine/members/member-records.ts';
import { packModel } from '../../src/engine/pack/pack-model.ts';
import { byCapacity, Resizable } from '../../src/engine/resizable.ts';
import { Scene } from '../../src/engine/scene/scene.ts';
import { figure } from '../engine/rigs.ts';

const model = packModel(figure());

class ArrayEngine extends GpuEngine {
  paletteShape = { capacity: 1024, alignment: 1 };
  memberArray = new Resizable(byCapacity(256, Infinity), (capacity) => ({
    words: new Uint32Array(capacity * MEMBER_WORDS),
    destroy() {},
  }));
  demands() {
    return [];
  }
  setTable({ members }) {
    this.words = this.memberArray.take(members).words;
  }
  writeMotion() {}
  writeMembers({ crowd, firstMember }, first, end) {
    const words = crowd.records.words.subarray(first * MEMBER_WORDS, end * MEMBER_WORDS);
    this.words.set(words, (firstMember + first) * MEMBER_WORDS);
    this.written += end - first;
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
    /** Gives how many members it sent. */
    upload() {
      gpu.written = 0;
      for (const { crowd, firstMember } of gpu.update(scene).entries) {
        const { words } = crowd.records;
        expect(words.findIndex((word, at) => word !== gpu.words[firstMember * MEMBER_WORDS + at])).toBe(-1);
      }
      return gpu.written;
    },
  };
}

test('a change of the crowds uploads only the crowd that has grown', () => {
  const { resize, upload } = createStage();
  resize(1, 10);
  resize(2, 5000);
  expect(upload()).toBe(5010);
  const costOf = (id, count) => {
    resize(id, count);
    return upload();
  };
  expect([costOf(3, 1), costOf(3, 4), costOf(1, 20), costOf(2, 4000), costOf(1, -1)]).toEqual([
    1, 3, 20, 0, 0,
  ]);
});

test('after any changes the GPU has every record, in memory that is in proportion', () => {
  const step = fc.record({
    id: fc.nat(3),
    count: fc.oneof(fc.integer({ min: -1, max: 3 }), fc.nat(600)),
    after: fc.constantFrom('edit', 'fit', 'upload'),
  });
  const property = fc.property(fc.array(step, { maxLength: 20, size: 'max' }), (steps) => {
    const { scene, gpu, resize, upload } = createStage();
    for (const [index, { id, count, after }] of steps.entries()) {
      resize(id, count);
      const run = { first: count >> 1, count: 200, values: Float32Array.of(index, 1, 1), stride: 0 };
      if (after === 'edit') scene.crowds.get(id)?.set('scales', run, 0);
      else if (after === 'fit') scene.fit();
      else upload();
    }
    upload();
    const members = [...scene.crowds.values()].reduce((sum, { count }) => sum + count, 0);
    expect(gpu.words.length / MEMBER_WORDS).toBeLessThanOrEqual(4 * members + 256);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});
