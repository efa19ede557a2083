// These need the course's compiler, https://github.com/COMP1511UNSW/dcc, on the path: npx vitest run --project dcc
import { expect, test } from 'vitest';
import { TALLY_GAME, tallyInC } from '../support/c-programs.ts';
import { folder } from '../support/process.ts';

function failuresOf(code) {
  // dcc leaves out valgrind for a program that includes the system's headers.
  const plain = code.replace(/#include <(arpa\/inet|unistd).h>/g, '');
  const here = folder({ 'tally.js': TALLY_GAME, 'tally.c': plain, 'one.in': '+\n' });
  const { stdout, stderr } = here.run(
    'check tally.c --game tally.js --cc dcc --cases one.in --fuzz 0 --out out --json',
  );
  expect(stdout, stderr).not.toBe('');
  return JSON.parse(stdout).failures;
}

test('a correct program passes', () => expect(failuresOf(tallyInC())).toEqual([]));

test.each([
  ['endless recursion', 'int down(int); count = down(1);'],
  ['index out of bounds', 'int a[3]; a[count + 3] = 1;'],
  ['division by zero', 'count = 1 / count;'],
  ['null pointer', 'int *p = NULL; *p = 1;'],
  ['uninitialised variable', 'int a[2]; a[1] = 0; if (a[count]) count++;'],
])("dcc's report of %s is understood", (kind, each) => {
  const code = `${tallyInC({ each })}int down(int n) { return down(n + 1) + 1; }\n`;
  expect(failuresOf(code).map(({ title }) => title)).toEqual([expect.stringContaining(kind)]);
});
