import { messageOf, RigstageError } from '../rig/error.ts';
import { baseName, decodeLink } from './link-path.ts';
import type { Bytes, ModelFile } from './model-file.ts';

const HTML_START = /^\s*(<!--.*?-->\s*)?<(!doctype\s+html|html|head|body)\b/is;

/** `url` in the result is where redirects led. */
async function download(url: URL): Promise<{ bytes: Bytes; url: string }> {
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

  const response = await fetch(url).catch(interrupted);
  if (!response.ok) {
    await response.body?.cancel().catch(interrupted);
    const status = `${response.status} ${response.statusText}`.trim();
    throw failure(`the server answered ${status}`, 'Check the address, and that the file is published there');
  }
  const bytes = new Uint8Array(await response.arrayBuffer().catch(interrupted));
  if (HTML_START.test(new TextDecoder().decode(bytes.subarray(0, 1024)))) {
    throw failure(
      'the server sent an HTML page in its place',
      'Check the path, since many servers answer an unknown one with a page, and link to the raw file',
    );
  }
  return { bytes, url: response.url || url.href };
}

export async function openUrl(address: string): Promise<ModelFile> {
  if (!URL.canParse(address)) {
    throw new RigstageError('invalid-argument', `"${address}" is not an absolute URL. Give a full address.`);
  }
  const url = new URL(address);
  const name = (url.protocol !== 'data:' && decodeLink(baseName(url.pathname))) || 'model';
  const { bytes, url: base } = await download(url);

  const readLinked = async (uri: string): Promise<Bytes> => {
    if (URL.canParse(uri, base)) return (await download(new URL(uri, base))).bytes;
    throw new RigstageError(
      'missing-file',
      `"${uri}" cannot be found from the model's address. Give the model and its files together, or use a GLB.`,
    );
  };
  return { name, bytes, readLinked };
}
