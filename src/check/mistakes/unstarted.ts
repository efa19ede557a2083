import type { Result } from '../differences/judge.ts';
import { linesOf, textOfLine, withoutEscapeCodes } from '../differences/lines.ts';
import type { ExpectedRun } from '../reference.ts';
import type { Tester } from '../tester.ts';
import { type Failure, failuresOf } from './failures.ts';

/** Stages that a program has no code for yet. */
export interface Unstarted {
  readonly stages: readonly string[];
  /** A case of the first of them, which fails for that reason. */
  readonly example: Failure;
}

/**
 * A stage is not started if the program passes none of its cases, and none of its messages is printed or is in the
 * source. A stage that has no messages may only be wrong, so it needs all the later ones to be unstarted too.
 */
export function findUnstarted(
  tester: Tester,
  results: readonly Result[],
  pervasive: ReadonlySet<string>,
): Unstarted[] {
  const stages = [...new Set(tester.suite.map((expected) => expected.case.stage))];
  if (stages.length === 1 || results.every(({ differences }) => differences.length === 0)) return [];
  const signs = stages.map((stage) => {
    const own = results.filter(({ expected }) => expected.case.stage === stage);
    const isOwn = (line: string): boolean => tester.judge.vocabulary.messageOf(line)?.stage === stage;
    const failures = own.map((result) => failuresOf(result, pervasive).at(-1));
    const isMute = failures.every(Boolean) && !own.some((result) => speaks(result, isOwn));
    const messages = isMute ? own.flatMap(({ expected }) => linesOf(expected.output).filter(isOwn)) : [];
    const isInSource = messages.some((line) => tester.program.linesWith?.(longestWords(line)).length);
    const hasMessages = messages.length > 0;
    return {
      stage,
      isMute,
      hasMessages,
      isInSource,
      example: isMute ? failures.find((each) => needsItsStage(each!)) : undefined,
    };
  });
  const lastStarted = signs.findLastIndex(({ isMute }) => !isMute);
  const from = signs.findIndex(({ example }, index) => example && index > lastStarted);
  const gaps = signs
    .slice(0, lastStarted + 1)
    .flatMap(({ stage, hasMessages, isInSource, example }) =>
      example && hasMessages && !isInSource ? { stages: [stage], example } : [],
    );
  const isSure =
    from >= 0 && signs.slice(from).some(({ hasMessages, isInSource }) => hasMessages && !isInSource);
  return isSure ? [...gaps, { stages: stages.slice(from), example: signs[from]!.example! }] : gaps;
}

export function needs({ case: { stage }, turns }: ExpectedRun, { stages }: Unstarted): boolean {
  const [first] = stages;
  return stages.includes(stage) || turns.some((turn) => turn.stages.includes(first!));
}

/** The part of a message that a format string is likeliest to hold whole. */
export function longestWords(line: string): string {
  return (line.match(/[a-z][a-z ]*/gi) ?? [line]).reduce((a, b) => (b.length > a.length ? b : a));
}

/** Whether a program printed one of some messages, in the right words or in its own. */
function speaks({ run, slips }: Result, isWanted: (line: string) => boolean): boolean {
  const reworded = slips.flatMap(({ kind, expected: line }) => (kind === 'wording' ? textOfLine(line!) : []));
  return [...linesOf(withoutEscapeCodes((run.pastFault ?? run).stdout)), ...reworded].some(isWanted);
}

/** Whether a case fails as it would with no code for its stage: in a turn that needs that, and with no crash. */
function needsItsStage({ result: { expected, run }, difference }: Failure): boolean {
  const needed = expected.turns.findIndex(({ stages }) => stages.includes(expected.case.stage));
  return run.end === 'exited' && difference.turn >= needed - +(difference.kind === 'early exit');
}
