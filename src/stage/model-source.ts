import type { ModelSource } from '../formats/read-model.ts';
import { refuse } from '../rig/check-value.ts';

/** A URL, a file, or a model's file with those that it refers to. */
export type Source = string | URL | Blob | Iterable<File>;

export function toModelSource(source: Source): ModelSource {
  if (typeof source === 'string' || source instanceof URL) {
    if (source === '' || !URL.canParse(source, document.baseURI)) refuse('source', 'a URL', source);
    return { url: new URL(source, document.baseURI).href };
  }
  if (source instanceof Blob)
    return { files: [source instanceof File ? source : new File([source], 'The model')] };
  const files =
    typeof source?.[Symbol.iterator] === 'function' && !ArrayBuffer.isView(source) ? [...source] : [];
  if (files.length === 0 || !files.every((file) => file instanceof File))
    refuse('source', 'a URL, a File, or some Files', source);
  return { files };
}
