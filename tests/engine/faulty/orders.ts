import { gpu } from './gpu.ts';
import './webgl2.ts';
import './webgpu.ts';
import { wrap } from './wrap.ts';

wrap(Performance, 'now', (_, proceed) => gpu.pace * proceed());

const ORDERS = {
  set: (changes) => void Object.assign(gpu, changes),
  get: (name) => gpu[name],
  close: () => self.close(),
  lose: () => [...gpu.owners.values()].at(-1).lose(),
  census() {
    const counts = { owners: gpu.owners.size };
    for (const { objects } of gpu.owners.values())
      for (const kind of objects.values()) counts[kind] = (counts[kind] ?? 0) + 1;
    return counts;
  },
};

self.addEventListener('message', (event) => {
  if (!event.data.order) return;
  event.stopImmediatePropagation();
  if (event.data.order === 'crash') throw new Error('a test ended it');
  event.ports[0].postMessage(ORDERS[event.data.order](event.data.value));
});
