import type { PassTimes } from '../gpu-engine.ts';
import { Resources, readBuffer } from './resources.ts';

/** The most that a query set may hold, which is far more than a frame's passes need. */
const QUERIES = 4096;

/** Times the passes of one frame on the GPU's own clock. */
export class PassTimer {
  readonly #device: GPUDevice;
  readonly #querySet: GPUQuerySet;
  readonly #names: string[] = [];

  constructor(device: GPUDevice) {
    this.#device = device;
    this.#querySet = device.createQuerySet({ label: 'pass times', type: 'timestamp', count: QUERIES });
  }

  /** A pass's `timestampWrites`. Passes of one name are summed. */
  writes(name: string): GPUComputePassTimestampWrites {
    const start = 2 * (this.#names.push(name) - 1);
    return { querySet: this.#querySet, beginningOfPassWriteIndex: start, endOfPassWriteIndex: start + 1 };
  }

  /** To be called once the frame is submitted. */
  async read(): Promise<PassTimes> {
    const device = this.#device;
    const resources = new Resources(device, 'pass');
    const buffer = resources.buffer(
      'times',
      GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC,
      16 * this.#names.length,
    );
    const encoder = device.createCommandEncoder({ label: 'pass times' });
    encoder.resolveQuerySet(this.#querySet, 0, 2 * this.#names.length, buffer, 0);
    device.queue.submit([encoder.finish()]);
    const read = readBuffer(device, buffer);
    resources.destroy();
    this.#querySet.destroy();
    const nanoseconds = new BigInt64Array(await read);
    const times: Record<string, number> = {};
    this.#names.forEach((name, pass) => {
      // A GPU's clock can step backwards.
      times[name] =
        (times[name] ?? 0) + Math.max(0, Number(nanoseconds[2 * pass + 1] - nanoseconds[2 * pass]) / 1e6);
    });
    return times;
  }
}
