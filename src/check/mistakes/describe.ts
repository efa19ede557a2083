import { slugOf } from '../../core/words.ts';
import { type Difference, isBadEnd, isSlip } from '../differences/difference.ts';
import { textOfLine } from '../differences/lines.ts';
import type { Diagnosis } from './causes.ts';
import type { Failure } from './failures.ts';
import type { Mistake } from './mistake.ts';
import type { Unstarted } from './unstarted.ts';
import { CAUSES, wordsFor } from './wording.ts';

/** @param when A feature of the turns in which it goes wrong. */
export function describe(failure: Failure, when?: string): Mistake {
  const { result, difference } = failure;
  const { expected, run } = result;
  const { kind } = difference;
  const turn = expected.turns[difference.turn]!;
  const [heading, sentence] = wordsFor(failure);
  const explained = turn.explain?.(difference) ?? {};
  const stop = result.differences.find((each) => isBadEnd(each.kind) || each.kind === 'early exit');
  // A program that a sanitizer lets go on is followed past its fault only to show a later mistake.
  const stoppedIn = stop && stop.turn >= difference.turn ? stop.turn : undefined;
  const isShown = (index: number): boolean =>
    index < (stoppedIn ?? Infinity) ||
    (index === stoppedIn && (kind === 'early exit' || (index === difference.turn && !isBadEnd(kind))));
  const { stage } = expected.case;
  return {
    id: idOf(difference, ...(isSlip(difference) ? [] : [stage, when ?? ''])),
    stage,
    kind,
    title: titleOf(explained.heading ?? heading, when),
    sentence: explained.sentence ?? sentence,
    rule: explained.rule,
    statement: explained.statement,
    steps: explained.steps ?? [],
    suspects: [],
    ...(isBadEnd(kind) && { source: run.fault?.source, code: run.fault?.code }),
    case: expected.case,
    input: expected.input,
    files: expected.files,
    log: expected.log,
    outputs: expected.turns.map(({ output }) => output),
    run: { end: run.end, status: run.status, stderr: run.stderr },
    isOpenEnded: expected.isOpenEnded,
    turn: Math.min(turn.number, expected.lastNumber),
    command: turn.command,
    tile: explained.tile ?? difference.tile,
    expectedLine: difference.expected && textOfLine(difference.expected),
    actualLine: difference.actual && textOfLine(difference.actual),
    printed: [...result.printed]
      .filter(([index]) => isShown(index))
      .map(([index, pieces]) => ({ turn: expected.turns[index]!.number, pieces })),
    stoppedIn: stoppedIn === undefined ? undefined : expected.turns[stoppedIn]!.number,
  };
}

/** A clause that quotes the message which the heading is about would say it twice. */
function titleOf(heading: string, when: string | undefined): string {
  const [quoted] = /".*"/.exec(heading) ?? [];
  return when ? `${heading} when ${when.replace(` and the game says ${quoted}`, '')}` : heading;
}

export function describeUnstarted({ stages, example }: Unstarted): Mistake {
  const cause = 'not started';
  const title = `${stages[0]}${stages.length > 1 ? ' onwards' : ''} is not started`;
  return {
    ...describe(example),
    id: `${slugOf(cause)}/${stages.length > 1 ? 'from-' : ''}${stages[0]}`,
    cause,
    title,
  };
}

/** The same case, put down to something other than the rule that it seemed to break. */
export function withCause(mistake: Mistake, { cause, sentence, source, code }: Diagnosis): Mistake {
  const suspects = source ? [{ ...source, code: code ?? '', reason: 'is where that was seen' }] : [];
  const unruled = { rule: undefined, statement: undefined, steps: [] };
  return {
    ...mistake,
    ...unruled,
    id: slugOf(cause),
    cause,
    title: CAUSES[cause],
    sentence,
    source,
    code,
    suspects,
  };
}

function idOf({ kind, subject, tile }: Difference, ...more: string[]): string {
  // Glyphs are all punctuation, which a slug would lose.
  const name =
    tile === undefined ? subject : Array.from(subject, (each) => each.codePointAt(0)!.toString(16)).join('');
  return [kind, name, ...more].filter(Boolean).map(slugOf).join('/');
}
