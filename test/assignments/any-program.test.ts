import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { folder, refusal } from '../support/process.ts';

const PARROT = `#include <stdio.h>
int main(void) {
    char line[99];
    for (int count = 1; printf("Say: "), fgets(line, sizeof line, stdin); count++)
        printf("Line %d\\nwas [%s]\\n", count, line);
    puts("Bye.");
}`;

// Caverun would join the first two of these, and drop others.
const TYPED = '4\n4\n# not a comment\n\n  spaced  out \nq\ns\nnaïve\n';

function parrots() {
  const here = folder({ 'parrot.c': PARROT, 'wrong.c': PARROT.replace('count++', 'count += count < 3') });
  execFileSync('cc', ['parrot.c', '-o', 'parrot'], { cwd: here.cwd });
  return { ...here, printed: execFileSync(here.path('parrot'), { input: TYPED, encoding: 'utf8' }) };
}

test.each(['parrot.c', './parrot'])(
  '%s gets exactly what was typed, and its recording needs no game',
  (name) => {
    const { run, printed } = parrots();
    expect(run(`--record a.jsonl -- ${name}`, TYPED)).toMatchObject({ status: 0, stdout: printed });
    expect(run('replay a.jsonl').stdout).toBe(printed);
    expect(run(`verify a.jsonl -- ${name}`)).toMatchObject({ status: 0, stdout: '1 passed, 0 failed\n' });
    expect(run('verify a.jsonl -- wrong.c')).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/turn 4/),
    });
    expect(run('explain a.jsonl --turn 6').stdout).toContain('Printed "Line 6"');
    expect(run('verify a.jsonl')).toEqual(refusal(/caverun verify a\.jsonl -- PROGRAM/));
  },
);

test("any program's pair verifies against that program, and our rules never judge or rewrite it", () => {
  const { run, write, read, printed } = parrots();
  write('a.in', TYPED);
  write('a.out', printed);
  expect(run('verify a.in -- parrot.c').status).toBe(0);
  expect(run('verify a.in -- wrong.c')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/turn 4[^]*should be "Say: Line 4"/),
  });
  for (const option of ['', '--update']) expect(run(`verify a.in ${option}`)).toEqual(refusal(/-- PROGRAM/));
  expect(read('a.out')).toBe(printed);
});
