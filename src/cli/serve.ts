import { once } from 'node:events';
import { open } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, relative, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { lookup } from 'mrmime';
import { decodeLink } from '../formats/files/paths.ts';
import { RigstageError } from '../rig/error.ts';
import { fileFault } from './file-fault.ts';
import type { Gathered } from './gather-files.ts';
import { listFolder } from './list-folder.ts';

/** A browser keeps the studio's autosave by port, so each run tries the same one first. */
export const DEFAULT_PORT = 7447;
const SPARE_PORTS = 50;
/** Any other host name is DNS rebinding, by which another site's page could read from this server. */
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;
/** Bytes. Each file lengthens the studio's address, and Chrome takes up to this. */
const LONGEST_ADDRESS = 2 ** 21;
/** A longer address is printed as `/open`, which leads to it. */
const LONGEST_PRINTED = 400;
const HEADERS = {
  'Cache-Control': 'no-store',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
};

/** A request's path is only ever looked up here, never joined to a folder. */
async function routesOf(site: string, files: Gathered): Promise<Map<string, string>> {
  const routes = new Map<string, string>();
  for (const path of (await listFolder(site).catch(fileFault(site, 'read'))).files) {
    const route = `/${relative(site, path).replaceAll(sep, '/')}`;
    routes.set(route, path).set(route.replace(/\/index\.html$/, '/'), path);
  }
  for (const [name, path] of files) routes.set(`/files/${name}`, path);
  return routes;
}

function studioAddress(files: Gathered): string {
  const encode = (path: string): string => encodeURIComponent(path).replaceAll('%2F', '/');
  // Once for the file's URL, and again for that URL's place in the query.
  const query = [...files.keys()].map((name) => `open=${encode(encode(`/files/${name}`))}`).join('&');
  return query ? `/?${query}` : '/';
}

async function sendFile(path: string, response: ServerResponse): Promise<void> {
  const file = await open(path);
  try {
    const type = lookup(extname(path)) ?? 'application/octet-stream';
    response.writeHead(200, { 'Content-Type': type, 'Content-Length': (await file.stat()).size });
    await pipeline(file.createReadStream(), response);
  } finally {
    await file.close();
  }
}

async function listen(server: Server, port: number, spare: number): Promise<void> {
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (cause) {
    const isTaken = (cause as NodeJS.ErrnoException).code === 'EADDRINUSE';
    if (isTaken && spare > 0) return listen(server, port + 1, spare - 1);
    const message = `Port ${port} is ${isTaken ? 'in use' : 'not allowed'}. Choose another with --port.`;
    throw new RigstageError('invalid-argument', message, { cause });
  }
}

/** Serves the built studio in the folder `site`, and `files`, on loopback. `url` opens the files in the studio. */
export async function serve(
  site: string,
  files: Gathered,
  port?: number,
): Promise<{ url: string; server: Server }> {
  const routes = await routesOf(site, files);
  const studio = studioAddress(files);
  const respond = ({ method, url = '', headers }: IncomingMessage, response: ServerResponse): unknown => {
    const refuse = (status: number, words: string): unknown =>
      response.writeHead(status, { 'Content-Type': 'text/plain' }).end(words);
    const redirect = (Location: string): unknown => response.writeHead(302, { Location }).end();
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    if (!OWN_HOST.test(headers.host ?? '')) return refuse(403, 'Use the address that rigstage printed.');
    if (method !== 'GET' && method !== 'HEAD') return refuse(405, 'Files can only be read here.');
    const route = decodeLink(url.split('?')[0]);
    if (route === '/open') return redirect(studio);
    if (route && routes.has(`${route}/`)) return redirect(`${route}/`);
    const path = routes.get(route);
    if (!path) return refuse(404, 'That is neither part of the studio nor among the files given.');
    // A user's file, were it HTML or SVG, must not run as one of the studio's pages.
    if (route.startsWith('/files/')) response.setHeader('Content-Security-Policy', 'sandbox');
    return sendFile(path, response).catch(() =>
      response.headersSent ? response.destroy() : refuse(404, 'That file can no longer be read.'),
    );
  };
  const server = createServer({ maxHeaderSize: LONGEST_ADDRESS }, respond);
  await listen(server, port ?? DEFAULT_PORT, port === undefined ? SPARE_PORTS : 0);
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url: origin + (studio.length > LONGEST_PRINTED ? '/open' : studio), server };
}
