import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { folder, refusal } from '../support/process.ts';

async function serve() {
  const here = folder({ 'level.in': '4 4 s\n', 'secret.txt': 'secret' });
  const server = here.start('debug level.in --no-open --port 0');
  await server.prints('/\n');
  const { hostname, port } = new URL(server.stdout);
  const get = async (path, options) => {
    const [response] = await once(request({ hostname, port, path, ...options }).end(), 'response');
    return [response.statusCode, await text(response)];
  };
  return { ...here, hostname, port, get };
}

test('serves the page and its one file on loopback', async () => {
  const { hostname, get } = await serve();
  expect(hostname).toBe('127.0.0.1');
  expect(await get('/')).toEqual([200, expect.stringContaining('<title>Caverun</title>')]);
  expect(await get('/recording?from=2')).toEqual([200, '4 s\n']);
});

test('serves nothing else, and to no other name', async () => {
  const { get } = await serve();
  for (const path of ['/secret.txt', '/../secret.txt', '/recording/../secret.txt', '/level.in'])
    expect(await get(path)).toEqual([404, '']);
  for (const host of ['example.test', 'localhost.example.test'])
    expect(await get('/recording', { headers: { host } })).toEqual([403, '']);
  expect(await get('/recording', { method: 'PUT' })).toEqual([405, '']);
});

test('a port in use, or a file that holds no game, is refused', async () => {
  const { run, port } = await serve();
  expect(run(`debug --no-open --port ${port}`)).toEqual(refusal(/address already in use/));
  expect(run('debug secret.txt --no-open')).toEqual(refusal(/secret.txt: expected a recording/));
});
