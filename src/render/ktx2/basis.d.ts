// What is used of Basis Universal's transcoder, as tools/basis-plugin.ts builds it.
declare module 'virtual:basis-transcoder' {
  export interface Ktx2File {
    isValid(): boolean;
    isETC1S(): boolean;
    getHasAlpha(): boolean;
    startTranscoding(): boolean;
    /** `format` is a number of its `transcoder_texture_format`. */
    transcodeImage(
      to: Uint8Array,
      level: number,
      layer: 0,
      face: 0,
      format: number,
      flags: 0,
      channel0: -1,
      channel1: -1,
    ): boolean;
  }

  export interface Transcoder {
    initializeBasis(): void;
    KTX2File: new (bytes: Uint8Array) => Ktx2File & { close(): void; delete(): void };
  }

  export function createTranscoder(options: {
    wasmBinary: Uint8Array;
    print(): void;
    printErr(): void;
  }): Promise<Transcoder>;

  /** In base64. */
  export const wasm: string;
}
