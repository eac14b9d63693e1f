/** What the two wrapped APIs share. */
export const gpu = {
  /** Bytes. A larger allocation finds no memory. */
  largest: Infinity,
  /** Whether that costs the device, as it does with many drivers. */
  shortageLoses: false,
  /** `'compatibility'`: WebGPU has no other adapter. `'held'`: it gives that one whatever is asked. */
  adapters: 'core',
  /** Whether the worker gets any context or adapter at all. In WebKit it may get none. */
  hasContexts: true,
  /** Whether WebGL2 has only what its specification promises. */
  isMinimal: false,
  /** The first canvas that WebGPU drew on, the widths of its frames, and the time of the last. */
  firstCanvas: undefined,
  widths: new Set(),
  lastFrame: 0,
  /** When a device was last destroyed. */
  destroyed: 0,
  /** How fast the worker's time passes. */
  pace: 1,
  /** The devices and contexts that are alive, each with how to lose it and its objects' kinds. */
  owners: new Map(),
};
