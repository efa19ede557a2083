import type { CheckResult } from '../../check/check.ts';
import { type Mistake, reportedKind } from '../../check/mistakes/mistake.ts';
import type { SuspectLine } from '../../core/program/inside.ts';
import { count, printable } from '../../core/words.ts';
import { outputText } from '../../events/stream/output.ts';
import { describeMismatch, PROGRAM_BESIDE_RULES } from '../../events/verify/mismatch-text.ts';
import type { OpenProgram } from '../../programs/open.ts';
import { forShell } from '../../programs/shell-words.ts';
import { mismatchOf } from '../../references/beside-the-rules.ts';
import type { GameReference } from '../../references/game-reference.ts';
import { colours, indent } from '../style.ts';
import type { Evidence } from './evidence.ts';

export interface Report extends CheckResult {
  readonly reference: GameReference;
  readonly seed: number;
  readonly program: Pick<OpenProgram, 'byHand' | 'byHandIn'>;
  /** For each mistake. */
  readonly evidence: readonly Evidence[];
}

const SHOWN_STDERR_LINES = 8;

const isWritten = ({ cause }: Mistake): boolean => cause !== 'not started';

/** A line for each mistake, and then the first in full, or all of them. */
export function reportText(report: Report, showsAll: boolean): string {
  const { reference, mistakes, recorded, generated, seed, ranOutOfTime, notes } = report;
  const written = mistakes.filter(isWritten);
  const shown = showsAll ? mistakes : written.slice(0, 1);
  const slow = ranOutOfTime ? ' The program is slow, so generating stopped after about a minute.' : '';
  const rest = shown.length < written.length ? ' Add --all to see every mistake in full.' : '';
  const games = ` and ${count(generated, 'generated game')} (--seed ${seed})`;
  const paragraphs = [
    [
      colours.bold(headline(report)),
      ...mistakes.map((mistake, index) => `  ${index + 1}. ${summary(reference, mistake)}`),
    ].join('\n'),
    ...shown.map((mistake) => mistakeText(report, mistake, mistakes.indexOf(mistake))),
    ...notes.map((note) => printable(`Note: ${note}`)),
    `Ran ${count(recorded, 'fixed case')}${reference.vary ? games : ''}.${slow}${rest}`,
  ];
  return `${paragraphs.join('\n\n')}\n`;
}

export function reportJson(report: Report): string {
  const {
    reference,
    passesUpTo = null,
    firstFailure = null,
    seed,
    recorded,
    generated,
    ranOutOfTime,
    notes,
    stages,
  } = report;
  const failures = report.mistakes.map((mistake, index) => {
    const {
      id,
      stage,
      title,
      input,
      turn,
      command = null,
      rule = null,
      statement = null,
      sentence,
      source,
    } = mistake;
    const files = report.evidence[index]!;
    const { status, stderr } = mistake.run;
    // prettier-ignore
    return {
      id, stage, kind: reportedKind(mistake), title, input, inputFiles: mistake.files, turn, command, rule, statement,
      sentence, source, suspects: mistake.suspects, ...outputsOf(reference, mistake), status, stderr, rerun: rerunCommand(report, files), files,
    };
  });
  const passed = firstFailure === null;
  return `${JSON.stringify({ passed, passesUpTo, firstFailure, seed, recorded, generated, ranOutOfTime, failures, notes, stages })}\n`;
}

/** What each side printed in a mistake's turn, if the fault is in that. */
function outputsOf(
  reference: GameReference,
  mistake: Mistake,
): { expected: string | null; actual: string | null } {
  const { turn, printed, expectedLine = null, actualLine = null } = mistake;
  const pieces = printed.find((each) => each.turn === turn)?.pieces;
  if (!pieces) return { expected: expectedLine, actual: actualLine };
  const mismatch = mismatchOf(reference, mistake);
  const { output } = reference.timelineOf(mistake).turnAt(turn);
  return {
    expected: outputText(reference.game, mismatch?.ours ?? output),
    actual: mismatch
      ? outputText(reference.game, mismatch.theirs)
      : pieces.flatMap(({ lines, asPrinted = lines }) => asPrinted.map((line) => `${line}\n`)).join(''),
  };
}

export function summary({ stages }: GameReference, { stage, title, source }: Mistake): string {
  const prefix = stages.length > 1 && !title.startsWith(stage) ? `${stage}: ` : '';
  return printable(`${prefix}${title}${source ? ` (${source.file}:${source.line})` : ''}`);
}

function headline({ reference, passesUpTo, firstFailure, mistakes: all }: Report): string {
  const { length } = all.filter(isWritten);
  const mistakes = count(length, 'mistake');
  if (reference.stages.length === 1)
    return firstFailure ? `The program has ${mistakes}:` : 'The program passes; no failure was found.';
  if (!firstFailure) return `The program passes up to ${passesUpTo}; no failure was found.`;
  return `The program passes ${passesUpTo ? `up to ${passesUpTo}` : 'no stage yet'}; first failure in ${firstFailure}.${length > 0 ? ` It has ${mistakes}:` : ''}`;
}

function mistakeText(report: Report, mistake: Mistake, index: number): string {
  const { sentence, statement, source, code, input, turn, command, steps, run } = mistake;
  const files = report.evidence[index]!;
  const block = (heading: string, text: string): string =>
    text && `${heading}\n${indent(printable(text).trimEnd())}`;
  const place =
    command === undefined
      ? 'before any command'
      : command === ''
        ? 'the end of input'
        : `command "${command}"`;
  const layout = { ...PROGRAM_BESIDE_RULES, highlight: colours.red, isBrief: true };
  const mismatch = mismatchOf(report.reference, mistake);
  const untold = steps.filter((step) => !sentence.includes(step) && step !== statement);
  const parts = [
    printable(`At turn ${turn}, ${place}: ${sentence}`),
    source && printable(`${source.file}:${source.line}${code ? `:  ${code}` : ''}`),
    statement && printable(`The rule: ${statement}`),
    mismatch && describeMismatch(mismatch, layout),
    block('Where to look:', mistake.suspects.map(suspectText).join('\n')),
    block('What else happens in this turn:', untold.join('\n')),
    ...Object.entries(mistake.files ?? {}).map(([name, text]) => block(`${name}:`, text)),
    block(`Input (${count(input.split('\n').length - 1, 'line')}):`, input),
    block('Its standard error:', run.stderr.split('\n', SHOWN_STDERR_LINES).join('\n')),
    printable(`Run it again:     ${rerunCommand(report, files)}\nStep through it:  ${files.page}`),
  ];
  return `${colours.red(colours.bold(`Mistake ${index + 1}`))}\n${indent(parts.filter(Boolean).join('\n'))}`;
}

export function suspectText({ file, line, code, reason }: SuspectLine): string {
  return `${file}:${line}:  ${code}\n  This line ${reason}.`;
}

function rerunCommand({ program }: Report, { input, folder }: Evidence): string {
  return `${folder === undefined ? program.byHand : program.byHandIn(folder)} < ${forShell([input])}`;
}
