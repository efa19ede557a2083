import { expect, test } from 'vitest';
import { load, verifyRecording } from '../../src/index.ts';
import { play } from '../programs/plain-caverun.js';
import { transcriptOf } from '../support/transcript.ts';

const INPUT = '4 4\nb 3 5\nw 10 0\ns\nDD\nm\ng a\nq\n';
const SHOWN = transcriptOf(INPUT);

function read(text) {
  const { recording, notices } = load(text, 'pasted');
  const [{ timeline, disagreements }] = recording.branches;
  const input = timeline.events().map((event) => `${event.text}\n`);
  return { input: input.join(''), disagreesAt: [...disagreements.keys()], notices };
}

test.each([
  ['as it was shown', SHOWN],
  ["between the shell's lines", `$ cc caverun.c\n$ ./a.out\n${SHOWN}me@here:~/caves$ `],
  ['without its greeting', SHOWN.slice(SHOWN.indexOf('Enter'))],
  ['indented, in a fence', `Help!\n\`\`\`\n${SHOWN.replace(/^(?=.)/gm, '    ')}\`\`\`\n`],
  ['with CRLF, trailing spaces and no blank lines', SHOWN.replace(/\n+/g, '  \r\n')],
  ['with all the commands pasted in at once', play(INPUT).replace('position: ', `$&${INPUT}`)],
])('a transcript gives its commands %s', (_, text) => {
  expect(read(text)).toEqual({ input: INPUT, disagreesAt: [], notices: [] });
});

test.each([
  ['stops there', '', '4 4\nw 1 1\n'],
  ['shows the end of input', `^D${play('4 4\nw 1 1').split('features:\n')[1]}`, '4 4\nw 1 1\n\n'],
])('a setup that %s agrees with the rules', (_, ending, input) => {
  expect(read(transcriptOf('4 4\nw 1 1') + ending)).toEqual({ input, disagreesAt: [], notices: [] });
});

test('a mistyped command is skipped, and is not taken for output', () => {
  expect(read(SHOWN.replace('DD\n', 'z 1 2\ncaverun: standard input, line 5: skipped\nDD\n'))).toMatchObject({
    input: INPUT,
    disagreesAt: [],
    notices: [{ message: expect.stringContaining('skipped "z 1 2"') }],
  });
});

test.each([
  ['a wrong greeting', SHOWN.replace('CS Caverun', 'Caverun'), 0],
  ['a wrong message', SHOWN.replace('not on map', 'off the map'), 3],
  ['a wrong board', transcriptOf(INPUT, ['fall-between-dash-steps']), 5],
  ['a crash', SHOWN.replace(/\nm\n[^]*/, '\nm\nSegmentation fault\n'), 6],
])('%s is found at its turn', (_, text, turn) => {
  expect(verifyRecording(text).turn).toBe(turn);
});

test('output with no commands in it is refused', () => {
  expect(() => load(play(INPUT), 'game.out')).toThrow(/^game.out: .*shows no typed command/);
});
