import { onTestFinished, vi } from 'vitest';
import faultyWorker from './worker.ts?worker&url';

/**
 * Until globals are unstubbed, new stages draw on a GPU that starts with the `faults` of gpu.ts. Gives the workers
 * that are alive, and `order`, which has the latest one that draws do something of orders.ts.
 */
function stubGpu(faults = {}) {
  const workers = new Set();
  const order = (order, value) =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => {
        port1.close();
        resolve(data);
      };
      [...workers].findLast(({ draws }) => draws).postMessage({ order, value }, [port2]);
    });
  vi.stubGlobal(
    'Worker',
    class extends Worker {
      constructor(url, options) {
        const draws = options.name === 'rigstage';
        super(draws ? faultyWorker : url, options);
        this.draws = draws;
        workers.add(this);
        if (draws) void order('set', faults);
      }

      terminate() {
        workers.delete(this);
        super.terminate();
      }
    },
  );
  return { workers, order };
}

/** The same, until the test ends. */
export function useFaultyGpu(faults) {
  onTestFinished(() => vi.unstubAllGlobals());
  return stubGpu(faults);
}
