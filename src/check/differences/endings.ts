import type { ExpectedRun } from '../reference.ts';
import type { Run } from '../run.ts';
import type { Difference } from './difference.ts';
import type { Match } from './matches.ts';

/** Where turns are not known, a flood shows as this many pieces that are not due in one turn. */
const FLOOD = 10;

/**
 * A run's differences of output, and how its ending differs: it ends badly, too soon or too late.
 * @param turnsPlayed How many turns the program began, if that is known.
 */
export function withEnding(
  { expected, run, differences }: { expected: ExpectedRun; run: Run; differences: readonly Difference[] },
  matches: readonly (readonly Match[])[],
  turnsPlayed: number | undefined,
): Difference[] {
  const { turns } = expected;
  const over = turns.findIndex(({ isGameOver }) => isGameOver);
  const lastPrinting = turns.findLastIndex(({ shows }) => shows !== 'nothing');
  const seen = differences.map((each) =>
    playsOn(each, over, matches) ? { ...each, kind: 'plays on' as const, subject: '', turn: over } : each,
  );
  if (run.end === 'exited' && seen.length === 0) return seen;

  const lastAnswered = matches.findLastIndex((own) => own.some(({ printed }) => printed));
  const cutShort = matches.findIndex(
    (own, turn) => turn >= lastAnswered && own.at(-1)?.due && !own.at(-1)!.printed,
  );
  const firstFlooded = matches.findIndex((own) => own.filter(({ due }) => !due).length >= FLOOD);
  // Stray lines say nothing of which of some silent turns they are from.
  const flooded =
    firstFlooded < 0
      ? -1
      : turns.findIndex(
          ({ shows }, turn) => turn >= firstFlooded && (shows !== 'nothing' || turn === turns.length - 1),
        );
  const guesses = [run.end === 'printed too much' ? flooded : -1, cutShort, over, turns.length - 1];
  const turn = turnsPlayed === undefined ? guesses.find((each) => each >= 0)! : turnsPlayed - 1;

  const insert = (ending: Difference): Difference[] => [
    ...seen.filter(
      (each) => each.turn < (turn === flooded && turnsPlayed === undefined ? firstFlooded : turn),
    ),
    ending,
    ...seen.filter((each) => each.turn >= turn),
  ];
  if (run.end === 'exited') {
    const isMissing = (each: Difference): boolean => each.turn !== turn || each.actual === undefined;
    const isEarly =
      cutShort >= 0 &&
      turn < lastPrinting &&
      seen.every((each) => (each.kind === 'tile' ? each.turn !== turn : isMissing(each)));
    return isEarly ? insert({ turn, kind: 'early exit', subject: '' }) : seen;
  }
  // A stage that asks for no more than some output is not to blame for what the program goes on to do.
  const isBeyond =
    expected.isOpenEnded && turn >= turns.length - 1 && isComplete(expected, run, cutShort, flooded);
  return isBeyond
    ? seen
    : insert({ turn: Math.min(turn, turns.length - 1), kind: run.end, subject: run.fault?.kind ?? '' });
}

function isComplete({ output }: ExpectedRun, run: Run, cutShort: number, flooded: number): boolean {
  const hadMoreToPrint =
    run.pastFault && run.stdout.length < Math.min(output.trimEnd().length, run.pastFault.stdout.length);
  return cutShort < 0 && flooded < 0 && !hadMoreToPrint;
}

/** Whether a difference is only that more is printed after all that the game's last turn should print. */
function playsOn({ turn, kind }: Difference, over: number, matches: readonly (readonly Match[])[]): boolean {
  if (over < 0 || turn < over || (kind !== 'extra message' && kind !== 'extra board')) return false;
  const own = matches[turn]!;
  return own.slice(0, own.findLastIndex(({ due }) => due) + 1).every(({ due, printed }) => due && printed);
}
