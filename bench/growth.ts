import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { CAVERUN, commas, gameFile, node, race, report, scratch, time } from './measure.ts';

/** Ten times the input may cost ten times the time. */
export const GROWTH = { within: 10 };

type Command = (length: number) => { args: string[]; input?: string };

const trafficMoves = (length: number) => 'gr1\nyd1\nrr1\ngl1\nyu1\n'.repeat(length / 5);

function fresh(name: string): string {
  rmSync(scratch(name), { force: true });
  return scratch(name);
}

/** Each prepares its files, and says what to run. */
const COMMANDS: Record<string, Command> = {
  '`replay --turn`': (length) => ({ args: ['replay', gameFile(length, 'jsonl'), '--turn', String(length)] }),
  '`explain --tile`': (length) => ({
    args: ['explain', gameFile(length, 'jsonl'), '--turn', '99', '--tile', '5,5'],
  }),
  '`debug --html`': (length) => ({
    args: ['debug', gameFile(length, 'jsonl'), '--html', fresh('game.html')],
  }),
  '`--resume`': (length) => {
    copyFileSync(gameFile(length, 'jsonl'), scratch('resumed.jsonl'));
    return { args: ['--resume', scratch('resumed.jsonl')], input: 'q\n' };
  },
  '`verify --update`': (length) => {
    const text = readFileSync(gameFile(length, 'jsonl'), 'utf8');
    writeFileSync(scratch('outdated.jsonl'), text.replaceAll('pulls LEFT', 'pulls WEST'));
    return { args: ['verify', scratch('outdated.jsonl'), '--update'] };
  },
  '`traffic --record`': (length) => ({
    args: ['traffic', '--record', fresh('traffic.jsonl')],
    input: trafficMoves(length),
  }),
  '`verify` of a pair': (length) => {
    copyFileSync(gameFile(length), scratch('pair.in'));
    node([CAVERUN], readFileSync(gameFile(length)), scratch('pair.out'));
    return { args: ['verify', scratch('pair.in')] };
  },
};

export function growth(): void {
  for (const [work, command] of Object.entries(COMMANDS)) compare(work, command, 1_000_000);
}

function compare(work: string, command: Command, length: number): void {
  const timed = (size: number) => () => {
    const { args, input } = command(size);
    return time(() => node([CAVERUN, ...args], input));
  };
  report({
    work: `${work}, ${commas(length)}`,
    beside: `Ourselves at ${commas(length / 10)}`,
    unit: 'ms',
    ...race(3, { ours: timed(length), theirs: timed(length / 10) }),
    target: GROWTH,
  });
}
