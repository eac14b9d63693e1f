import type { ModelSource } from '../../formats/read-model.ts';
import type { ReadOptions } from '../../formats/read-options.ts';
import { refuse } from '../../rig/check/check-value.ts';
import { parseUrl } from '../../rig/parse-url.ts';

/** A URL, a file, a file's bytes, or a model's file with those that it refers to. */
export type Source = string | URL | Blob | ArrayBuffer | ArrayBufferView | Iterable<File>;

export interface LoadOptions extends Pick<ReadOptions, 'onProgress' | 'poses' | 'joints'> {
  /** Stops the load, even in a long parse. It then rejects with the code `'aborted'`. */
  readonly signal?: AbortSignal;
}

const isUrl = (source: unknown): source is string | URL =>
  typeof source === 'string' || source instanceof URL;

/** Gives it as an absolute URL. */
export function toUrl(source: string | URL): string {
  const url = isUrl(source) && source !== '' ? parseUrl(source, document.baseURI) : undefined;
  return url?.href ?? refuse('source', 'a URL', source);
}

/** A `File` cannot be made of shared memory. */
const isBytes = (source: Source): source is BufferSource =>
  (ArrayBuffer.isView(source) ? source.buffer : source) instanceof ArrayBuffer;

export function toModelSource(source: Source): ModelSource {
  if (isUrl(source)) return { url: toUrl(source) };
  if (source instanceof Blob || isBytes(source))
    return { files: [source instanceof File ? source : new File([source], 'The model')] };
  const files =
    !ArrayBuffer.isView(source) && typeof source?.[Symbol.iterator] === 'function' ? [...source] : [];
  if (files.length === 0 || !files.every((file) => file instanceof File))
    refuse('source', 'a URL, a Blob, unshared bytes, or some Files', source);
  return { files };
}
