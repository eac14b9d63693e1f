import { get } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { gatherFiles } from '../../src/cli/gather-files.ts';
import { serve } from '../../src/cli/serve.ts';
import { folderOf } from './folder.ts';

const ODD = '50% a&b #1+é.obj';

async function start(files = { [ODD]: 'v 1 2 3' }) {
  const at = folderOf({
    'site/index.html': 'studio',
    'site/examples/a/index.html': 'a',
    'other.obj': '',
    ...files,
  });
  const { url, server } = await serve(at('site'), await gatherFiles(Object.keys(files).map(at)), 0);
  onTestFinished(() => void server.close().closeAllConnections());
  const { address, port } = server.address();
  const statusOf = (path, headers = {}) =>
    new Promise((resolve) =>
      get({ host: address, port, path, headers }, (reply) => resolve(reply.resume().statusCode)),
    );
  return { url, address, port, statusOf, at };
}

test('the address opens the studio, and leads to each file whatever its name', async () => {
  const { url, address } = await start();
  expect(address).toBe('127.0.0.1');
  expect(await (await fetch(url)).text()).toBe('studio');
  expect(await (await fetch(new URL('/examples/a', url))).text()).toBe('a');
  const file = await fetch(new URL(new URL(url).searchParams.get('open'), url));
  expect([await file.text(), file.headers.get('content-security-policy')]).toEqual(['v 1 2 3', 'sandbox']);
});

test('it gives out nothing else, and answers to no other name', async () => {
  const { url, port, statusOf } = await start();
  for (const path of ['/files/other.obj', '/../other.obj', '/%2e%2e/other.obj', '/files/', '/%', '/%00'])
    expect(await statusOf(path), path).toBe(404);
  expect(await statusOf('/', { host: `localhost:${port}` })).toBe(200);
  expect(await statusOf('/', { host: `localhost.example:${port}` })).toBe(403);
  expect((await fetch(url, { method: 'PUT' })).status).toBe(405);
});

test('hundreds of files get a short address', async () => {
  const { url } = await start(
    Object.fromEntries(Array.from({ length: 300 }, (_, i) => [`part${i}.obj`, ''])),
  );
  expect(url.length).toBeLessThan(40);
  expect(new URL((await fetch(url)).url).searchParams.getAll('open')).toHaveLength(300);
});

test('a port in use is named', async () => {
  const { port, at } = await start();
  await expect(serve(at('site'), new Map(), port)).rejects.toThrow(`Port ${port} is in use`);
});
