// The only import of the host's code on the page. It is fetched where a worker cannot draw.
import { exposeCalls } from '../../worker/expose.ts';
import { Host } from '../../worker/host.ts';

/** Starts a host on this thread, and gives the port on which it speaks as a worker's would. */
export function startPageHost(newCanvas: () => HTMLCanvasElement): MessagePort {
  const { port1, port2 } = new MessageChannel();
  exposeCalls(new Host((notice) => port2.postMessage(notice), newCanvas), port2);
  return port1;
}
