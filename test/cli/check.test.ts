import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { play } from '../programs/plain-caverun.js';
import { folder, refusal } from '../support/process.ts';
import { ROOT } from '../support/recordings.ts';

const RUN = join(ROOT, 'test/programs/run.js');

function check(options, quirk, files) {
  const here = folder(files);
  return {
    ...here,
    ...here.run(['check', '--out', 'out', ...options.split(' '), '--', process.execPath, RUN, quirk]),
  };
}

/** A killed process that nobody has collected yet is still listed, as a zombie. */
function isAlive(pid) {
  try {
    process.kill(pid, 0);
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

test('passes a correct program, however untidy its lines', () => {
  const { status, stdout } = check('--fuzz 20 --seed 1 --stage 02_02 mine.in', 'untidy', {
    'mine.in': '4 4 s d DD',
  });
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /^The program passes up to 2\.2; no failure was found\.\n\nRan \d+ recorded games and 20 generated games \(--seed 1\)/,
  );
  expect(stdout).toMatch(/Left out 1 command of mine.in[^]*\n2\.2 +\d+ +0 {2}ok\n$/);
});

test('reports a bug with its input, both boards, the rule and files to look into', () => {
  const { status, stdout, read, cwd } = check('--fuzz 0 --stage 3', 'no-fall-when-out-of-breath', {
    'out/3.2-boulder-fell.in': 'mine',
  });
  expect(status).toBe(1);
  expect(stdout).toMatch(/^The program passes up to 3\.1; first failure in 3\.2\./);
  expect(stdout).toMatch(
    /The rule \(3\.2\)[^]*Input \(\d lines\)[^]*Expected +Your program[^]*>\(O\)<[^]*Run it again: .* < out.3\.2-boulder-fell-2\.in/,
  );
  expect(readdirSync(join(cwd, 'out'))).toHaveLength(4);
  expect([read('out/3.2-boulder-fell.in'), read('out/3.2-boulder-fell-2.out')]).toEqual([
    'mine',
    play(read('out/3.2-boulder-fell-2.in')),
  ]);
});

test('says that a program crashed, and shows its standard error as text', () => {
  const { stdout } = check('--fuzz 0 --stage 3.1', 'crashes-on-dash');
  expect(stdout).toMatch(
    /stage 3\.1: crashed\n {2}It crashed \(SIGSEGV\)[^]*dash: \\u001b\[31mindex out of range/,
  );
});

test.each([
  ['hangs', '1.1', 'timed out'],
  ['hangs-on-dash', '3.1', 'timed out'],
  ['floods', '1.1', 'printed too much'],
])('stops a program that %s, and all that it started', (quirk, firstFailure, kind) => {
  const { stdout, cwd } = check('--json --timeout 2 --fuzz 20 --stage 3.1', quirk);
  expect(JSON.parse(stdout)).toMatchObject({ passed: false, firstFailure, failures: [{ kind }] });
  const children = readdirSync(cwd).filter((name) => name.endsWith('.pid'));
  expect([children.length > 0, children.filter((name) => isAlive(Number(/\d+/.exec(name))))]).toEqual([
    kind === 'timed out',
    [],
  ]);
});

test.each([
  ['check -- cs_caverun.c', /is source code. Compile it first/],
  ['check -- ./nothing', /cannot run .\/nothing: not found/],
  ['check -- board.txt', /write .\/board.txt/],
  ['check ./cs_caverun', /put the program after "--"/],
  ['check --stage 5.1 -- x', /Expected one of 1.1/],
  ['check board.txt -- x', /check is for Caverun alone/],
])('"%s" says what to do', (command, message) => {
  expect(folder({ 'board.txt': `${'.'.repeat(12)}RR${'.'.repeat(22)}` }).run(command)).toEqual(
    refusal(message),
  );
});
