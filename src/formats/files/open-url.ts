import { messageOf, RigstageError } from '../../rig/error.ts';
import { memoize } from '../../rig/memoize.ts';
import { parseUrl } from '../../rig/parse-url.ts';
import { enforceLimit } from '../limits.ts';
import type { Bytes, ModelFile } from '../model-file.ts';
import { nameError } from '../name-errors.ts';
import type { Progress } from '../progress.ts';
import type { GivenFile } from './given-file.ts';
import { baseName, decodeLink } from './paths.ts';

const HTML_START = /^\s*(<!--.*?-->\s*)?<(!doctype\s+html|html|head|body)\b/is;

/** With no length stated, the progress shown is a half at this many bytes, and never reaches the end. */
const TYPICAL_SIZE = 2 ** 22;

function nameOf(url: URL): string {
  return (url.protocol !== 'data:' && decodeLink(baseName(url.pathname))) || 'model';
}

async function readBody(response: Response, progress?: Progress): Promise<Bytes> {
  const reader = response.body?.getReader();
  if (!reader) return new Uint8Array();
  const chunks: Bytes[] = [];
  let size = 0;
  try {
    const stated = Number(response.headers.get('content-length')) || 0;
    enforceLimit('bytes', stated);
    // The stated length of a compressed response is not that of what arrives here.
    const total = response.headers.has('content-encoding') ? 0 : stated;
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      chunks.push(chunk.value);
      size += chunk.value.length;
      enforceLimit('bytes', size);
      progress?.report(size / (total || size + TYPICAL_SIZE));
    }
  } finally {
    await reader.cancel();
  }
  const bytes = new Uint8Array(size);
  let at = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return bytes;
}

/** `url` in the result is where redirects led. */
async function download(
  url: URL,
  signal?: AbortSignal,
  progress?: Progress,
): Promise<{ bytes: Bytes; url: string }> {
  const failure = (cause: string, remedy: string, options?: ErrorOptions): RigstageError => {
    const address = url.protocol === 'data:' ? 'the data URL' : url.href;
    return new RigstageError(
      'missing-file',
      `${address} could not be fetched: ${cause}. ${remedy}.`,
      options,
    );
  };
  const interrupted = (cause: unknown): never => {
    const remedy = 'Check the address, the connection, and that the server allows this origin (CORS)';
    throw failure(`the request failed (${messageOf(cause)})`, remedy, { cause });
  };

  const response = await fetch(url, { signal }).catch(interrupted);
  if (!response.ok) {
    await response.body?.cancel().catch(interrupted);
    const status = `${response.status} ${response.statusText}`.trim();
    throw failure(`the server answered ${status}`, 'Check the address, and that the file is published there');
  }
  const bytes = await readBody(response, progress).catch((error: unknown) =>
    error instanceof RigstageError ? Promise.reject(nameError(nameOf(url), error)) : interrupted(error),
  );
  if (HTML_START.test(new TextDecoder().decode(bytes.subarray(0, 1024)))) {
    throw failure(
      'the server sent an HTML page in its place',
      'Check the path, since many servers answer an unknown one with a page, and link to the raw file',
    );
  }
  return { bytes, url: response.url || url.href };
}

/** Downloads a file. What it links to is fetched when asked for, once each. */
export async function openUrl(
  address: string,
  signal: AbortSignal | undefined,
  progress: Progress,
): Promise<GivenFile> {
  if (!parseUrl(address)) {
    throw new RigstageError('invalid-argument', `"${address}" is not an absolute URL. Give a full address.`);
  }
  const open = async (url: URL, progress?: Progress): Promise<ModelFile> => {
    const { bytes, url: base } = await download(url, signal, progress);
    const openLinked = async (uri: string): Promise<ModelFile> => {
      const linked = parseUrl(uri, base);
      if (linked) return openOnce(linked.href);
      throw new RigstageError(
        'missing-file',
        `"${uri}" cannot be found from the model's address. Give the model and its files together, or use a GLB.`,
      );
    };
    return { name: nameOf(url), bytes, openLinked };
  };
  const openOnce = memoize((href: string) => open(new URL(href)));

  const { name, bytes, openLinked } = await open(new URL(address), progress);
  const read = async (): Promise<Bytes> => bytes;
  return { path: name, size: bytes.length, zipDepth: 0, head: read, read, openLinked };
}
