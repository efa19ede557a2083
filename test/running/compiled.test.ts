import { chmodSync } from 'node:fs';
import { firstValueFrom, ReplaySubject, skip } from 'rxjs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openProgram } from '../../src/programs/open.ts';
import { watchProgram } from '../../src/programs/watch.ts';
import { tallyInC } from '../support/c-programs.ts';
import { folder } from '../support/process.ts';

const LIMITS = { milliseconds: 500, outputBytes: 2 ** 16 };
const job = (input) => ({ input, limits: LIMITS });

async function compiled(code, compiler?) {
  const here = folder({ 'tally.c': code });
  const program = await openProgram({ sources: [here.path('tally.c')], compiler });
  onTestFinished(() => program.close());
  return { ...program, file: here.path('tally.c') };
}

/** A compiler that runs a line of shell first. */
function compilerThat(line) {
  const here = folder({ cc: `#!/bin/sh\n${line}\nexec cc "$@"\n` });
  chmodSync(here.path('cc'), 0o755);
  return here.path('cc');
}

const FAULTS = [
  [
    'index out of bounds',
    'int a[10]; a[count + 9] = 1;',
    /index 10 of an array whose indexes go from 0 to 9/,
  ],
  ['outside an array', 'char s[2]; strcpy(s, count ? "long" : "");', /beyond the end of an array/],
  ['null pointer', 'sscanf("5", "%d", (int *)(long)count);', /& missing/],
  ['null pointer', 'struct { int a, b; } *p = NULL; p->b = 1;', /pointer that is NULL/],
  ['division by zero', 'count /= count - 1;', /divided by zero/],
  ['number too large', 'count += 2147483647;', /too large/],
  ['use after free', 'int *p = malloc(4); free(p); *p = 1;', /after giving it to free/],
  ['failed assertion', 'assert(count == 7);', /asserted that count == 7/],
];

describe.each(['cc', 'clang'])('with %s', (compiler) => {
  test('each fault has its words, its line and all that was printed before it', async () => {
    const cases = FAULTS.map(([, code], index) => `if (command == '${index}') { printf("half"); ${code} }`);
    const { run, file } = await compiled(tallyInC({ each: cases.join('\n') }), compiler);
    // The second time, a fault's line is remembered and not looked up.
    for (const [index, [kind, , sentence]] of [...FAULTS.entries(), ...FAULTS.entries()]) {
      expect(await run(job(`+\n${index}\n`))).toMatchObject({
        stdout: '#...\nhalf',
        end: 'crashed',
        fault: {
          kind,
          sentence: expect.stringMatching(sentence),
          source: { file, line: 12 + index },
          code: cases[index],
        },
      });
    }
    expect(await run(job('+\n+\n'))).toMatchObject({ stdout: '#...\n##..\n', end: 'exited', stderr: '' });
  });

  test('an uninitialised variable is found, whether or not its value shows', async () => {
    const each = `if (command == 'p') { printf("%d\\n", shown); }\nif (command == 't' && tested == 7) { puts("seven"); }`;
    const program = await compiled(tallyInC({ first: 'int shown, tested;', each }), compiler);
    expect(await program.findUnsetValue(job('+\n'))).toBeUndefined();
    expect(await program.findUnsetValue(job('p\n'))).toMatchObject({
      changesOutput: true,
      source: { line: 12 },
    });
    expect(await program.findUnsetValue(job('t\n'))).toMatchObject({
      kind: 'uninitialised variable',
      sentence: expect.stringContaining('the variable tested'),
      changesOutput: false,
      source: { line: 13 },
    });
  });
});

test('neither chance nor a bad index is taken for an uninitialised variable', async () => {
  const each = `if (command == 'r') { printf("%d\\n", getpid()); }\nif (command == 'i') { int a[1] = {0}, *p = a; count = p[1]; }`;
  const program = await compiled(tallyInC({ each }));
  expect([await program.findUnsetValue(job('r\n')), await program.findUnsetValue(job('i\n'))]).toEqual([
    undefined,
    undefined,
  ]);
});

test('a hang has its line and its output, a flood is cut short, and the next run is none the worse', async () => {
  const { run } = await compiled(
    tallyInC({ each: `while (command == 'h') {}\nwhile (command == 'f') { puts("more"); }` }),
  );
  expect(await run(job('+\nh\n'))).toMatchObject({
    stdout: '#...\n',
    stderr: '',
    end: 'timed out',
    fault: { source: { line: 12 } },
  });
  const flood = await run(job('f\n'));
  expect([flood.end, flood.stdout.length]).toEqual(['printed too much', LIMITS.outputBytes]);
  expect(await run(job('+\n'))).toMatchObject({ stdout: '#...\n', end: 'exited' });
});

test("a leak, a high exit code and functions named as the system's are no fault, and warnings are passed on", async () => {
  const { run, warnings } = await compiled(`#include <stdlib.h>
    int read(void) { return 139; } void wait(void) {} void open(void) {} void close(void) {}
    int main(void) { int unused; return malloc(9) ? read() : 0; }`);
  expect(await run(job(''))).toMatchObject({ end: 'exited', status: 139 });
  expect(warnings).toMatch(/tally\.c:3:\d+: warning: unused variable/);
});

test('says what to install when there is no compiler or no sanitizer, and shows a compile error as it came', async () => {
  await expect(compiled(tallyInC(), 'no-such-cc')).rejects.toThrow(
    /there is no compiler no-such-cc.*install/,
  );
  await expect(compiled(tallyInC({ first: 'oops' }))).rejects.toThrow(
    /does not compile:\n[^]*tally\.c:10:\d+: error: .*oops/,
  );
  const bare = compilerThat('case "$*" in *-fsanitize*) echo "cannot find -lasan" >&2; exit 1; esac');
  const { run, notes } = await compiled(
    tallyInC({ each: `if (command == 'n') *(volatile int *)0 = 1;` }),
    bare,
  );
  expect(notes).toEqual([expect.stringMatching(/Memory errors were not looked for.*apt install/)]);
  expect(await run(job('+\nn\n'))).toMatchObject({ stdout: '#...\n', end: 'crashed', status: 'SIGSEGV' });
});

const outputsOf = ({ turns }) => turns.map(({ output }) => output);

describe.each(['cc', 'clang'])('turns, with %s,', (compiler) => {
  test('are exact: each has its output and its lines, and the last is where it stopped', async () => {
    const each = `if (command == 'n') continue;\nif (command == 'c') { int a[1]; a[count] = 1; }`;
    const { run, placesOf } = await compiled(tallyInC({ first: 'printf("Go: ");', each }), compiler);
    const whole = await run(job('+\nn\n-\n'));
    expect(outputsOf(whole)).toEqual(['Go: ', '#...\n', '', '....\n', '']);
    const linesOf = async ({ features }) =>
      (await placesOf([...features])).map((place) => place?.source.line);
    const [stepping, skipping] = await Promise.all(whole.turns.slice(1, 3).map(linesOf));
    expect([stepping.includes(16), skipping.includes(16), skipping.includes(12)]).toEqual([
      true,
      false,
      true,
    ]);

    const crashed = await run(job('+\nn\nc\nn\n+\n'));
    expect([crashed.end, outputsOf(crashed)]).toEqual(['crashed', ['Go: ', '#...\n', '', '']]);
    expect(crashed.pastFault.stdout).toBe('Go: #...\n....\n#...\n');
  });

  test('are the same however it reads, and whatever its functions are called', async () => {
    const names = [
      'recv',
      'fork',
      'read',
      'mmap',
      'lseek',
      'waitpid',
      'dprintf',
      'unsetenv',
      'fopencookie',
      'trace',
      'note',
    ];
    const { run } = await compiled(
      `extern void *stdin; int puts(const char *), getchar(void), fflush(void *), scanf(const char *, ...);
      char *fgets(char *, int, void *);
      ${names.map((name) => `void ${name}(void) { puts("${name}"); }`).join('\n')}
      int main(void) {
        char line[9];
        fgets(line, 9, stdin); puts("1"); fflush(stdin);
        while (getchar() != 10); puts("2");
        scanf("%8s", line); recv();
      }`,
      compiler,
    );
    expect(outputsOf(await run(job('a\nb\nc\n')))).toEqual(['', '1\n', '2\n', 'recv\n']);
  });
});

test('a loop that is slow but ends is no hang, and an endless one is known by its own line', async () => {
  const each = `if (command == 's') for (volatile int i = 0; i < 3000000; i++);\nwhile (command == 'h') {\nspin();\n}`;
  const code = tallyInC({ each }).replace(
    '#include <assert.h>',
    'void spin(void) { for (volatile int i = 0; i < 99; i++); }',
  );
  const { run } = await compiled(code);
  for (const input of ['h\n', '+\n+\nh\n']) {
    const { end, wasSlow, fault } = await run(job(input));
    expect([end, wasSlow, fault.source.line]).toEqual(['timed out', false, 13]);
  }
  expect(await run(job('s\n'))).toMatchObject({ end: 'exited' });
});

test('compiles again when a source or its header is saved', async () => {
  const here = folder({ 'tally.c': tallyInC({ first: '\n#include "first.h"' }), 'first.h': 'count = 1;' });
  const versions = new ReplaySubject();
  const watching = watchProgram({ sources: [here.path('tally.c')], compiler: undefined }).subscribe(versions);
  onTestFinished(() => watching.unsubscribe());
  const version = (number) => firstValueFrom(versions.pipe(skip(number)));
  const first = await version(0);
  expect((await first.run(job('+\n'))).stdout).toBe('##..\n');
  here.write('first.h', 'count = ;');
  expect((await version(1)).message).toMatch(/first\.h:1:\d+: error/);
  await expect(first.run(job('+\n'))).rejects.toThrow('the program was stopped');
  here.write('first.h', 'count = 2;');
  expect((await (await version(2)).run(job('+\n'))).stdout).toBe('###.\n');
});
