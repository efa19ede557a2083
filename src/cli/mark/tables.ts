import { stringify } from 'csv-stringify/sync';
import { charactersOf, count, printable } from '../../core/words.ts';
import { colours } from '../style.ts';
import { commentOn, type Gradebook, type Row } from './gradebook.ts';

const COMMONEST = 5;
const NARROWEST_COMMENT = 30;
const WIDEST_COMMENT = 100;
/** For a table that goes to a file or a pipe. */
const USUAL_WIDTH = 120;
const NO_MARK = '-';

export function jsonLines({ rows }: Gradebook): string {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join('');
}

export function csvText(book: Gradebook): string {
  const columns = ['name', 'mark', ...stageHeads(book, 'stage '), 'comment'];
  const records = book.rows.map((row) => [
    oneLine(row.name),
    row.mark,
    ...earned(book, row),
    oneLine(commentOn(row, WIDEST_COMMENT)),
  ]);
  const text = stringify(records, { quoted_string: true, escape_formulas: true });
  // Excel reads UTF-8 only after this mark, which some gradebooks would take for part of the first heading.
  return `${/[^\n -~]/.test(text) ? '\uFEFF' : ''}${columns.join()}\n${text}`;
}

export function isOwnCsv(text: string): boolean {
  return /^\uFEFF?name,mark,(stage [^,\n]+,)*comment\n/.test(text);
}

/** @param width That of the terminal, to which comments are cut. */
export function tableText(book: Gradebook, width = USUAL_WIDTH): string {
  const { rows, marks, averages, unmarked } = book;
  const head = ['Name', 'Mark', ...stageHeads(book, 'Stage ')];
  const cells = rows.map((row) => [
    oneLine(row.name),
    ...[row.mark, ...earned(book, row)].map((each) => each?.toFixed(2) ?? NO_MARK),
  ]);
  const widths = head.map((title, column) =>
    cells.reduce((most, each) => Math.max(most, widthOf(each[column]!)), title.length),
  );
  const line = ([name, ...figures]: string[]): string =>
    [
      name! + ' '.repeat(widths[0]! - widthOf(name!)),
      ...figures.map((each, column) => each.padStart(widths[column + 1]!)),
    ].join('  ');
  const room = Math.min(Math.max(width - line(head).length - 2, NARROWEST_COMMENT), WIDEST_COMMENT);
  const body = rows.map((row, index) => {
    const comment = oneLine(commentOn(row, room));
    return comment
      ? `${line(cells[index]!)}  ${row.reason ? colours.red(comment) : comment}`
      : line(cells[index]!);
  });
  const shared = book
    .sharedMistakes()
    .filter(({ names }) => names.length > 1)
    .slice(0, COMMONEST);
  const tally = (names: readonly string[]): string =>
    `${names.length}`.padStart(`${shared[0]!.names.length}`.length);
  return [
    colours.bold(line(head)),
    ...body,
    '',
    averages
      ? `${count(marks.length, 'submission')}${unmarked.length > 0 ? ' marked' : ''}: mean ${averages.mean}, median ${averages.median}.`
      : 'No submission was marked.',
    ...(shared.length > 0 ? ['', colours.bold('Commonest mistakes')] : []),
    ...shared.map(({ mistake, names }) => `${tally(names)} of ${marks.length}: ${oneLine(mistake.title)}`),
    '',
  ].join('\n');
}

/** Who has no mark, and why. */
export function unmarkedText({ unmarked }: Gradebook): string {
  const lines = unmarked.map(({ name, reason = '' }) => `  ${oneLine(name)}: ${oneLine(reason)}`);
  return [`${count(unmarked.length, 'submission has', 'submissions have')} no mark:`, ...lines].join('\n');
}

/** A game of one stage has only its total. */
function stageHeads({ stages }: Gradebook, prefix: string): string[] {
  return stages.length > 1 ? stages.map((stage) => prefix + stage) : [];
}

function earned(book: Gradebook, { mark, stages }: Row): (number | null)[] {
  return stageHeads(book, '').map((_, index) => stages[index]?.earned ?? mark);
}

const oneLine = (text: string): string => printable(text).replace(/[\n\t]/g, ' ');
const widthOf = (text: string): number => charactersOf(text).length;
