import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openProgram } from '../../src/programs/open.ts';
import { Stopwatch } from '../../src/programs/processes/stopwatch.ts';
import { Turnstile } from '../../src/programs/running/turnstile.ts';
import { TALLY_GAME, tallyInC } from '../support/c-programs.ts';
import { folder, refusal } from '../support/process.ts';

const job = (input, files?) => ({ input, files, limits: { milliseconds: 400, outputBytes: 2 ** 16 } });

async function opened(...command) {
  const program = await openProgram({ command });
  onTestFinished(() => program.close());
  return program;
}

test('a program may open /dev/stdin, /dev/stdout and /dev/stderr, and its words stay text', async () => {
  const { run } = await opened(
    'sh',
    '-c',
    'cat /dev/stdin >>/dev/stdout; echo "$0" >/dev/stderr',
    '$(exit 1); é *',
  );
  for (const input of ['a longer input\n', 'short\n', ''])
    expect(await run(job(input))).toMatchObject({
      stdout: input,
      stderr: '$(exit 1); é *\n',
      end: 'exited',
    });
});

test('each run finds its own files and nothing that an earlier one left', async () => {
  const { run } = await opened('sh', '-c', 'read -r mess; cat *; eval "$mess"');
  for (const [index, mess] of ['echo more >>board.txt', 'echo left >saved', 'rm board.txt', ':'].entries())
    expect((await run(job(`${mess}\n`, { 'board.txt': `board ${index}` }))).stdout).toBe(`board ${index}`);
});

test('a crash of a program that we did not compile still shows what it had printed', async () => {
  const here = folder({ 'tally.c': tallyInC({ each: `if (command == 'n') *(volatile int *)0 = 1;` }) });
  execFileSync('cc', ['tally.c', '-o', 'tally'], { cwd: here.cwd });
  const { run } = await opened(here.path('tally'));
  expect(await run(job('+\nn\n'))).toMatchObject({
    stdout: '#...\n',
    status: 'SIGSEGV',
    fault: { kind: 'invalid memory access' },
  });
});

test('the limit grows with a slow program, and a slow run is tried again alone', async () => {
  const slow = await opened('sh', '-c', 'read -r seconds; sleep $seconds');
  expect([(await slow.run(job('0.5\n'))).end, (await slow.run(job('1.3\n'))).end]).toEqual([
    'exited',
    'exited',
  ]);

  const here = folder();
  const script =
    'read -r name; cd "$0"; : >$name; sleep 0.05; test -e stalled || { : >stalled; sleep 60; }; echo $name';
  const { run } = await opened('sh', '-c', script, here.cwd);
  const runs = await Promise.all(['a', 'b'].map((name) => run(job(`${name}\n`))));
  expect(runs.map(({ stdout }) => stdout)).toEqual(['a\n', 'b\n']);
});

test('a run that is to be alone waits for the others, and they for it', async () => {
  const [turnstile, log] = [new Turnstile(), []];
  const work = (name) => async () => {
    log.push(`+${name}`);
    await setTimeout(1);
    log.push(`-${name}`);
  };
  await Promise.all(
    ['a', 'b', 'X', 'c', 'Y'].map((name) => turnstile[name < 'a' ? 'alone' : 'together'](work(name))),
  );
  expect(log.join('')).toBe('+a+b-a-b+X-X+Y-Y+c-c');
});

test('a program is not charged for waiting for a core, nor for a spell in which we were suspended', () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const charged = (pause, isBusy, cpuEachTick) => {
    const stopwatch = new Stopwatch();
    for (let tick = 0; tick < 100; tick++) {
      vi.advanceTimersByTime(tick === 50 ? pause : 20);
      stopwatch.tick([{ isBusy, cpuMilliseconds: tick * cpuEachTick }]);
    }
    return Math.round(stopwatch.milliseconds / 100) * 100;
  };
  expect([
    charged(20, true, 20),
    charged(20, true, 2),
    charged(20, false, 0),
    charged(60_000, false, 0),
  ]).toEqual([2000, 200, 2000, 2000]);
});

/** A killed process that nobody has collected yet is still listed, as a zombie. */
const isAlive = (pid) =>
  existsSync(`/proc/${pid}`) && !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));

test.each(['SIGINT', 'SIGQUIT', 'SIGTERM', 'SIGHUP', 'SIGKILL'])(
  '%s leaves no checked program running',
  async (signal) => {
    const here = folder({ 'tally.js': TALLY_GAME, 'tmp/.keep': '' });
    vi.stubEnv('TMPDIR', here.path('tmp'));
    const program = ['sh', '-c', 'trap "" INT QUIT TERM HUP; sleep 100 & : >$!.pid; : >$$.pid; wait'];
    const { child, ended } = here.start([
      'check',
      '--game',
      'tally.js',
      '--timeout',
      '100',
      '--',
      ...program,
    ]);
    vi.unstubAllEnvs();
    const pids = () => readdirSync(here.cwd).flatMap((name) => /^\d+/.exec(name) ?? []);
    await expect.poll(() => pids().filter(isAlive).length).toBeGreaterThan(1);
    await setTimeout(20);
    child.kill(signal);
    expect(await ended).toBeNull();
    await expect.poll(() => pids().filter(isAlive)).toEqual([]);
    expect(readdirSync(here.path('tmp')).length === 1).toBe(signal !== 'SIGKILL');
  },
);

test.each([
  ['check -- notes.txt/prog', /cannot run notes.txt\/prog: not found/],
  ['check -- ./notes.txt', /it is not an executable file/],
  ['check -- ./class', /it is a folder. For a class of programs, use caverun mark/],
  ['check -- ./lost', /cannot run .*lost: its interpreter is missing/],
  ['check -- class/a/prog class/b/prog', /separate programs.*caverun mark class\n/],
  ['check class/a/tally.c class/b/tally.c', /separate programs.*caverun mark class\n/],
  ['check -- sh class/a/prog class/b/prog', /class\/a\/prog and 1 other are separate programs/],
  ['check --cc clang -- ./lost', /--cc names a compiler, so it needs a .c file/],
  ['check nothing.c', /nothing.c: cannot read it: no such file/],
  ['check -- game.cpp', /is C\+\+. Compile it first/],
])('"%s" says what to do', (command, message) => {
  const scripts = {
    lost: '#!/no/such/shell\n',
    'class/a/prog': '#!/bin/sh\n',
    'class/b/prog': '#!/bin/sh\n',
  };
  const here = folder({
    ...scripts,
    'notes.txt': '',
    'class/a/tally.c': tallyInC(),
    'class/b/tally.c': tallyInC(),
  });
  for (const name of Object.keys(scripts)) chmodSync(here.path(name), 0o755);
  expect(here.run(command)).toEqual(refusal(message));
});
