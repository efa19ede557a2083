import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { EMBED_ID } from '../../src/events/formats/page.ts';
import { folder, refusal } from '../support/process.ts';

/** Only `show` prints, so output alone cannot say in which `add` a program stopped. */
const STORE = `export default {
  id: 'store',
  start: () => ({ count: 0 }),
  board: ({ count }) => ['#'.repeat(count % 5).padEnd(4, '.')],
  greet: (state, turn) => turn.say('Open.'),
  commands: () => ['add', 'wait', 'show'],
  reduce(state, command, turn) {
    if (command === 'add') state.count++;
    if (command === 'show') turn.show();
  },
};`;

const storeInC = (atTheSecond, format = '%9s') => `#include <stdio.h>
int main(void) {
    char word[10];
    puts("Open.");
    for (int count = 0; scanf("${format}", word) == 1;) {
        if (*word == 'a' && ++count == 2) { ${atTheSecond} }
        if (*word == 's') { for (int i = 0; i < 4; i++) putchar(i < count % 5 ? '#' : '.'); puts(""); }
    }
}
`;

const CRASH = '*(volatile int *)0 = 1;';
const verdictIn = (page) => JSON.parse(page.split(`id="${EMBED_ID}">`).at(-1).split('<')[0]).verdict;

function store(code) {
  const here = folder({
    'store.js': STORE,
    'store.c': code,
    'game.in': 'add\nshow\nwait\nadd\nwait\nadd\nshow\n',
  });
  execFileSync('cc', ['store.c', '-o', 'store'], { cwd: here.cwd });
  return here;
}

test.each([
  ['a crash', CRASH, 'store.c', 'crashed'],
  ['a hang', 'for (;;);', 'store.c', 'hung'],
  ['a crash of a program that we did not compile', CRASH, './store', 'crashed'],
])(
  '%s in a silent command has its own turn, in the terminal, the JSON and each page',
  (_, code, program, how) => {
    const here = store(storeInC(code));
    const check = (option) =>
      here.run(`check --game store.js --fuzz 0 --seed 1 --timeout 0.3 --out out ${option} -- ${program}`)
        .stdout;
    const [failure, ...others] = JSON.parse(check('--json')).failures;
    expect([failure, others]).toMatchObject([{ input: 'add\nadd\n', turn: 2, command: 'add' }, []]);
    expect(check('')).toContain('At turn 2, command "add"');
    expect(verdictIn(here.read(failure.files.page))).toMatchObject({ turn: 2, stopped: { turn: 1, how } });

    here.run(`debug game.in --game store.js --html game.html -- ${program}`);
    expect(verdictIn(here.read('game.html'))).toMatchObject({ turn: 4, stopped: { turn: 3, how } });
  },
);

test('verify names the turn of a silent crash', () => {
  const here = store(storeInC(CRASH));
  here.run('--game store.js --record game.jsonl', here.read('game.in'));
  expect(here.run('verify game.jsonl --game store.js -- store.c').stdout).toMatch(
    /crashed at turn 4, command "add"/,
  );
});

test.each(['store.c', './store'])('%s passes though it reads ahead, with a note', (program) => {
  const here = store(storeInC('', '%9s '));
  const { passed, notes } = JSON.parse(
    here.run(`check --game store.js --fuzz 20 --json -- ${program}`).stdout,
  );
  expect([passed, notes]).toEqual([
    true,
    [expect.stringMatching(/waits for more input before it answers "show"/)],
  ]);
});

test.each(['check store.c', 'mark . --no-sandbox', 'suite tests'])(
  '"%s" is refused for a game that gives no case',
  (command) => {
    const here = folder({
      'store.js': STORE.replace("() => ['add', 'wait', 'show']", "({ count }) => (count ? ['show'] : [])"),
      'store.c': storeInC(''),
    });
    expect(here.run(`${command} --game store.js`)).toEqual(
      refusal(/store gives no case to test a program with/),
    );
  },
);
