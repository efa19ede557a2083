import type { CheckResult } from '../../check/check.ts';
import type { Mistake } from '../../check/mistake.ts';
import type { Kit } from '../../core/checking/kit.ts';
import { count, printable } from '../../core/words.ts';
import { MAIN } from '../../events/recording/recording.ts';
import { outputText } from '../../events/stream/output.ts';
import { describeMismatch, PROGRAM_BESIDE_RULES } from '../../events/verify/mismatch-text.ts';
import type { OpenProgram } from '../../programs/open.ts';
import { forShell } from '../../programs/shell-words.ts';
import { colours, indent } from '../style.ts';
import type { Evidence } from './evidence.ts';

export interface Report extends CheckResult {
  readonly kit: Kit;
  readonly seed: number;
  readonly program: Pick<OpenProgram, 'byHand' | 'byHandIn'>;
  /** For each finding. */
  readonly evidence: readonly Evidence[];
}

const SHOWN_STDERR_LINES = 8;

/** A line for each mistake, and then the first in full, or all of them. */
export function reportText(report: Report, showsAll: boolean): string {
  const { kit, findings, recorded, generated, seed, ranOutOfTime, notes } = report;
  const mistakes = findings.map(({ mistake }) => mistake);
  const written = mistakes.filter(({ isUnstarted }) => !isUnstarted);
  const shown = showsAll ? mistakes : written.slice(0, 1);
  const slow = ranOutOfTime ? ' The program is slow, so generating stopped after about a minute.' : '';
  const rest = shown.length < written.length ? ' Add --all to see every mistake in full.' : '';
  const paragraphs = [
    [
      colours.bold(headline(report)),
      ...mistakes.map((mistake, index) => `  ${index + 1}. ${summary(kit, mistake)}`),
    ].join('\n'),
    ...shown.map((mistake) => mistakeText(report, mistake, mistakes.indexOf(mistake))),
    ...notes.map((note) => printable(`Note: ${note}`)),
    `Ran ${count(recorded, 'fixed case')} and ${count(generated, 'generated game')} (--seed ${seed}).${slow}${rest}`,
  ];
  return `${paragraphs.join('\n\n')}\n`;
}

export function reportJson(report: Report): string {
  const {
    kit,
    passesUpTo = null,
    firstFailure = null,
    seed,
    recorded,
    generated,
    ranOutOfTime,
    notes,
    stages,
  } = report;
  const failures = report.findings.map(({ mistake }, index) => {
    const { id, stage, kind, title, input, turn, command = null, rule = null, statement = null } = mistake;
    const { sentence, source, printed, run } = mistake;
    const files = report.evidence[index]!;
    const [expected, actual] = [printed?.ours, printed?.theirs].map((output) =>
      output ? outputText(kit.game, output) : null,
    );
    const rerun = rerunCommand(report, files);
    const { status, stderr } = run;
    // prettier-ignore
    return {
      id, stage, kind, title, input, inputFiles: mistake.files, turn, command, rule, statement, sentence, source,
      expected, actual, status, stderr, rerun, files,
    };
  });
  const passed = firstFailure === null;
  return `${JSON.stringify({ passed, passesUpTo, firstFailure, seed, recorded, generated, ranOutOfTime, failures, notes, stages })}\n`;
}

export function summary({ stages }: Kit, { stage, title, source }: Mistake): string {
  const prefix = stages.length > 1 && !title.startsWith(stage) ? `${stage}: ` : '';
  return printable(`${prefix}${title}${source ? ` (${source.file}:${source.line})` : ''}`);
}

function headline({ kit, passesUpTo, firstFailure, findings }: Report): string {
  const { length } = findings.filter(({ mistake }) => !mistake.isUnstarted);
  const mistakes = count(length, 'mistake');
  if (kit.stages.length === 1)
    return firstFailure ? `The program has ${mistakes}:` : 'The program passes; no failure was found.';
  if (!firstFailure) return `The program passes up to ${passesUpTo}; no failure was found.`;
  return `The program passes ${passesUpTo ? `up to ${passesUpTo}` : 'no stage yet'}; first failure in ${firstFailure}.${length > 0 ? ` It has ${mistakes}:` : ''}`;
}

function mistakeText(report: Report, mistake: Mistake, index: number): string {
  const { sentence, statement, source, code, input, printed, turn, command, steps, run } = mistake;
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
  const untold = steps.filter((step) => !sentence.includes(step) && step !== statement);
  const parts = [
    printable(`At turn ${turn}, ${place}: ${sentence}`),
    source && printable(`${source.file}:${source.line}${code ? `:  ${code}` : ''}`),
    statement && printable(`The rule: ${statement}`),
    printed && describeMismatch({ ...printed, game: report.kit.game, branch: MAIN, turn, command }, layout),
    block('What else happens in this turn:', untold.join('\n')),
    ...Object.entries(mistake.files ?? {}).map(([name, text]) => block(`${name}:`, text)),
    block(`Input (${count(input.split('\n').length - 1, 'line')}):`, input),
    block('Its standard error:', run.stderr.split('\n', SHOWN_STDERR_LINES).join('\n')),
    printable(`Run it again:     ${rerunCommand(report, files)}\nStep through it:  ${files.page}`),
  ];
  return `${colours.red(colours.bold(`Mistake ${index + 1}`))}\n${indent(parts.filter(Boolean).join('\n'))}`;
}

function rerunCommand({ program }: Report, { input, folder }: Evidence): string {
  return `${folder === undefined ? program.byHand : program.byHandIn(folder)} < ${forShell([input])}`;
}
