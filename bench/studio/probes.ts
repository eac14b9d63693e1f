// What the benchmark puts into the page and into the worker that draws. Each function is sent there as text.

export interface PageProbe {
  /** The inputs to mark: every pointer move, or every press of this key. */
  watched: string;
  /** For each, whether the page had sent the worker a change by the end of its next frame. */
  readonly sent: boolean[];
  /** Ends the watch, and runs the timers that were held during it. */
  release(): void;
}

export interface WorkerProbe {
  /** Waits for the GPU. Tells whether all that came since the last call was drawn by the worker's next frame. */
  settle(patience: number): Promise<boolean>;
}

/** The stage's picture becomes `shrunk` times narrower. */
export function probePage(shrunk: number): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`.viewport-stage { width: ${100 / shrunk}%; height: ${100 / shrunk}% }`);
  document.adoptedStyleSheets = [sheet];

  const held = new Map<number | undefined, () => void>();
  const probe: PageProbe = {
    watched: '',
    sent: [],
    release() {
      probe.watched = '';
      for (const run of held.values()) setTimeout(run);
      held.clear();
    },
  };
  // What waits for a pause would otherwise follow every input on a busy machine, and none on an idle one.
  const [start, stop] = [window.setTimeout.bind(window), window.clearTimeout.bind(window)];
  Object.assign(window, {
    setTimeout(run: () => void, delay = 0): number {
      if (!probe.watched || (delay >= 0 && delay <= 100)) return start(run, delay);
      const id = start(() => {});
      held.set(id, run);
      return id;
    },
    clearTimeout(id?: number): void {
      held.delete(id);
      stop(id);
    },
  });
  let hasSent = false;
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message: { path?: string[] }, ...rest: unknown[]): void {
    hasSent ||= /updateModel|seek/.test(`${message.path}`);
    Reflect.apply(postMessage, this, [message, ...rest]);
  };
  const mark = (event: Event): void => {
    if (probe.watched !== (event instanceof KeyboardEvent ? event.key : event.type)) return;
    performance.mark('input');
    hasSent = false;
    requestAnimationFrame(() => probe.sent.push(hasSent));
  };
  for (const type of ['pointermove', 'keydown']) addEventListener(type, mark, { capture: true });
  Object.assign(window, { pageProbe: probe });
}

/** The WebGL2 back end ends each picture with a fence, and deletes it when the GPU has passed it. */
export function probeWorker(): void {
  if ('workerProbe' in self) return;
  const gl = WebGL2RenderingContext.prototype;
  const { fenceSync, deleteSync } = gl;
  const sleep = () => new Promise((resolve) => setTimeout(resolve, 10));
  const inFlight = new Set<WebGLSync | null>();
  let change: { isOverdue: boolean; isOnTime?: boolean } | undefined;
  gl.fenceSync = function (...given) {
    if (change) change.isOnTime = !change.isOverdue;
    const fence = fenceSync.apply(this, given);
    inFlight.add(fence);
    return fence;
  };
  gl.deleteSync = function (fence) {
    inFlight.delete(fence);
    deleteSync.call(this, fence);
  };
  // A listener would hear of a message only after the engine's own had drawn it.
  const read = Object.getOwnPropertyDescriptor(MessageEvent.prototype, 'data')?.get;
  Object.defineProperty(MessageEvent.prototype, 'data', {
    get() {
      const data = read?.call(this);
      if (change || !/updateModel|seek/.test(`${data?.path}`)) return data;
      const begun = { isOverdue: false };
      change = begun;
      requestAnimationFrame(() => setTimeout(() => Object.assign(begun, { isOverdue: true })));
      return data;
    },
  });
  const workerProbe: WorkerProbe = {
    async settle(patience) {
      const until = performance.now() + patience;
      do await sleep();
      while (inFlight.size > 0 || (change?.isOnTime === undefined && performance.now() < until));
      const isOnTime = change?.isOnTime === true;
      change = undefined;
      return isOnTime;
    },
  };
  Object.assign(self, { workerProbe });
}
