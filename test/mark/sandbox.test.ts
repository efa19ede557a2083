import { once } from 'node:events';
import { chmodSync, existsSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { tallyInC, tallyInShell } from '../support/c-programs.ts';
import { classroom, marksOf } from '../support/marking.ts';
import { refusal } from '../support/process.ts';

/** Plays correctly unless a C expression is true. */
const failsIf = (expression) => tallyInC({ first: `if (${expression}) return 0;` });

test("a submission reaches none of the marker's files, no other submission and no server", async () => {
  let connections = 0;
  const server = createServer((socket) => (connections++, socket.destroy())).listen(0, '127.0.0.1');
  onTestFinished(() => server.close());
  await once(server, 'listening');
  const address = `&(struct sockaddr_in){ AF_INET, htons(${server.address().port}), { htonl(INADDR_LOOPBACK) } }`;

  const here = classroom({ other: tallyInShell() }, { 'secret.h': '// The answers\n' });
  // Only the sandbox may stand in the way, whichever user it runs as.
  chmodSync(here.cwd, 0o777);
  vi.stubEnv('MARKERS_SETTING', 'private');
  const reaching = {
    reads: failsIf(`fopen("${here.path('secret.h')}", "r")`),
    copies: failsIf(`fopen("${here.path('class/other')}", "r")`),
    writes: failsIf(`fopen("${here.path('planted')}", "w")`),
    asks: failsIf('getenv("MARKERS_SETTING")'),
    connects: failsIf(
      `connect(socket(AF_INET, SOCK_STREAM, 0), (void *)${address}, sizeof(struct sockaddr_in)) == 0`,
    ),
    includes: tallyInC({ first: `\n#if __has_include("${here.path('secret.h')}")\nreturn 0;\n#endif` }),
  };
  for (const [name, code] of Object.entries(reaching)) here.write(`class/${name}.c`, code);
  const all = (mark) => ({
    ...Object.fromEntries(Object.keys(reaching).map((name) => [name, mark])),
    other: 100,
  });

  // The server must be free to answer, so the command is not run synchronously.
  const marks = async (option) => {
    const running = here.start(`mark class --game tally.js --json ${option}`);
    expect(await running.ended).toBe(0);
    return marksOf(
      running.stdout
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line)),
    );
  };
  expect([await marks(''), connections, existsSync(here.path('planted'))]).toEqual([all(100), 0, false]);
  expect([await marks('--no-sandbox'), connections > 0, existsSync(here.path('planted'))]).toEqual([
    all(0),
    true,
    true,
  ]);
});

test("neither a link nor a made-up report brings a marker's file into the results", () => {
  const here = classroom({ 'linked/.keep': '' }, { 'secret.c': 'The answers\n' });
  symlinkSync(here.path('secret.c'), here.path('class/linked/tally.c'));
  here.write(
    'class/forger',
    `#!/bin/sh\necho '${here.path('secret.c')}:1:1: runtime error: division by zero' >&2\n`,
  );
  expect(here.rows('--html report').linked).toMatchObject({
    mark: null,
    reason: expect.stringContaining('tally.c (a link)'),
  });
  expect(here.read('report/submissions/forger.html')).not.toContain('The answers');
});

test('time, memory, processes, disk and output are limited, and the rest of the class is marked', () => {
  // Each is bounded by itself, in case a limit fails. They misbehave only when the tally is nearly full.
  const late = (code) => tallyInC({ each: `if (count == 3 && command == '+') { ${code} }` });
  const here = classroom({
    good: tallyInShell(),
    'time.c': late('sleep(30);'),
    'memory.c': late('for (int i = 0; i < 48; i++) memset(malloc(1 << 24), 1, 1 << 24); sleep(1);'),
    'processes.c': late('for (int i = 0; i < 64; i++) if (fork() == 0) { sleep(2); _exit(0); } sleep(1);'),
    'disk.c': late(
      'for (char name[] = "a"; *name < 104; ++*name) assert(fwrite(calloc(1, 1 << 23), 1 << 23, 1, fopen(name, "w")));',
    ),
    'output.c': late('for (int i = 0; i < 1000000; i++) puts("more");'),
  });
  const rows = here.rows('--timeout 2');
  const kinds = Object.values(rows).map(({ name, mistakes }) => [
    name,
    mistakes.map(({ kind, title }) => `${kind}: ${title}`).join(),
  ]);
  expect(Object.fromEntries(kinds)).toEqual({
    good: '',
    time: expect.stringMatching(/^timed out/),
    memory: expect.stringMatching(/out of memory/),
    processes: expect.stringMatching(/too many processes/),
    disk: expect.stringMatching(/^crashed/),
    output: expect.stringMatching(/^printed too much/),
  });
});

test('without a working bubblewrap it refuses, and runs nothing', () => {
  const here = classroom({}, { 'bin/.keep': '' });
  here.write('class/a', `#!/bin/sh\n: >'${here.path('ran')}'\n`);
  vi.stubEnv('PATH', here.path('bin'));
  expect(here.mark()).toEqual(
    refusal(/bubblewrap, which is not installed.*apt install bubblewrap.*--no-sandbox/),
  );
  here.write('bin/bwrap', '#!/bin/sh\necho "no user namespaces" >&2; exit 1\n');
  for (const name of ['.', 'bin', 'bin/bwrap']) chmodSync(here.path(name), 0o755);
  expect(here.mark()).toEqual(refusal(/bubblewrap cannot run here \(no user namespaces\)[^]*--no-sandbox/));
  expect(existsSync(here.path('ran'))).toBe(false);
  expect([here.mark('--no-sandbox').status, existsSync(here.path('ran'))]).toEqual([0, true]);
});
