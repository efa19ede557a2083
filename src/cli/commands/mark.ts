import { type Command, InvalidArgumentError } from 'commander';
import { checkWeights } from '../../check/marks.ts';
import { majorsOf } from '../../check/stages.ts';
import { count, listSome, printable } from '../../core/words.ts';
import { JOBS } from '../../programs/open.ts';
import { Sandbox } from '../../programs/processes/sandbox.ts';
import { heedSignals } from '../../system/stopping.ts';
import { print, tell } from '../../system/terminal.ts';
import { EXIT } from '../exit-codes.ts';
import { checkOwnFile, replaceOwnFile } from '../files/write-files.ts';
import { bundleForNode } from '../games/bundle.ts';
import { chosenAssignment, folderOf, gameOption, type GameOptions, moduleOf } from '../games/choose-game.ts';
import { chosenReference, tellOfModelFaults } from '../games/choose-reference.ts';
import { Disputes, doubtsText } from '../mark/disputes.ts';
import { Gradebook, type Row, rowOf } from '../mark/gradebook.ts';
import { readClass } from '../mark/handed-in/class-list.ts';
import { Marker } from '../mark/marker.ts';
import { csvText, isOwnCsv, jsonLines, tableText, unmarkedText } from '../mark/tables.ts';
import { examples, wholeNumber } from '../options.ts';
import { compilerOption, type CompilerOptions, timeoutOption } from '../own-program/operands.ts';
import { Progress } from '../style.ts';
import { casesOption, type CasesOptions, chosenSuite } from '../suite/choose-suite.ts';

interface Options extends GameOptions, CompilerOptions, CasesOptions {
  readonly json?: boolean;
  readonly csv?: string;
  readonly html?: string;
  readonly weights?: number[];
  readonly exact?: boolean;
  readonly timeout: number;
  readonly jobs?: number;
  readonly sandbox: boolean;
}

export function addMark(program: Command): void {
  program
    .command('mark')
    .description("mark a class's programs with the fixed suite, each in a sandbox")
    .argument('<class>', 'a folder or an archive of submissions, or one .c file')
    .option('--csv <file>', 'write the marks for a gradebook')
    .option('--html <dir>', 'write a report on the class, and a page to hand back for each submission')
    .option('--json', 'print a line of JSON for each submission')
    .option(
      '--weights <list>',
      "each stage's share of the marks (default for Caverun: 35,30,20,15)",
      parseWeights,
    )
    .addOption(casesOption())
    .option('--exact', 'count trailing spaces, blank lines and CRLF')
    .addOption(timeoutOption())
    .option('--jobs <n>', 'runs at a time (default: enough for all cores)', wholeNumber(1, 256))
    .option('--no-sandbox', 'run the submissions with all of your own access')
    .addOption(compilerOption())
    .addOption(gameOption())
    .addHelpText(
      'after',
      examples(
        'caverun mark class',
        'caverun mark moodle.zip --csv marks.csv --html report',
        'caverun mark appeal/cs_caverun.c',
      ),
    )
    .action(markClass);
}

async function markClass(path: string, options: Options): Promise<void> {
  const { csv, html, weights } = options;
  const reference = await chosenReference(options);
  const module = moduleOf(options);
  const suite = await chosenSuite(reference, options);
  if (weights) checkWeights(reference, weights);
  const outputs = [csv, html, options.cases, folderOf(options)].filter((each) => each !== undefined);
  const { entries, passedOver } = await readClass(path, outputs, reference.sourceName);
  const sandbox = options.sandbox ? await Sandbox.open([path, '.', ...outputs]) : undefined;
  if (csv !== undefined) checkOwnFile(csv, isOwnCsv);
  const report =
    html === undefined
      ? undefined
      : new (await import('../mark/report/report.ts')).Report(html, path, reference);
  const marker = new Marker(reference, suite, {
    weights,
    sandbox,
    compiler: options.cc,
    exact: options.exact,
    timeoutMilliseconds: options.timeout * 1000,
    jobs: options.jobs ?? JOBS,
    hasPages: report !== undefined,
    gameCode: module && (await bundleForNode(module)),
  });

  const [rows, gaps, progress] = [new Map<string, Row>(), new Set<string>(), new Progress()];
  const choices: string[] = [];
  const [assignment, disputes] = [await chosenAssignment(options), new Disputes(suite.length)];
  let unchanged = 0;
  await marker
    .markAll(entries, async (result) => {
      rows.set(result.name, rowOf(result));
      const { name, provenance, rivals } = result;
      if (rivals.length > 0) choices.push(`${name}: marked ${provenance.file}, and not ${listSome(rivals)}`);
      disputes.add(result);
      unchanged += +result.isFromCache;
      for (const gap of result.gaps) gaps.add(gap);
      await report?.add(result);
      progress.show('Marking', rows.size, entries.length);
      await heedSignals();
    })
    .finally(() => progress.clear());

  const book = new Gradebook(
    entries.map(({ name }) => rows.get(name)!),
    majorsOf(reference),
  );
  const fileOf = (title: string): string | undefined =>
    options.cases === undefined ? assignment?.files?.get(title) : title;
  const doubts = assignment && doubtsText(disputes.found(), assignment.folder, fileOf);
  if (doubts && options.json) tell(doubts);
  else if (doubts) print(printable(`${doubts}\n\n`));
  print(options.json ? jsonLines(book) : tableText(book, process.stdout.columns));
  await tellOfModelFaults(options);
  if (unchanged > 0)
    tell(`${count(unchanged, 'submission was', 'submissions were')} unchanged, and not run again`);
  if (passedOver.length > 0) tell(`passed over, as no one's work: ${passedOver.join(', ')}`);
  for (const note of [...choices.sort(), ...gaps]) tell(note);
  if (csv !== undefined) await replaceOwnFile(csv, csvText(book), isOwnCsv);
  await report?.finish(book, doubts);
  if (report) tell(`the report is ${report.index}`);
  if (book.unmarked.length === 0) return;
  tell(unmarkedText(book));
  process.exitCode = EXIT.difference;
}

function parseWeights(text: string): number[] {
  if (/^\d*\.?\d+(\s*,\s*\d*\.?\d+)*$/.test(text.trim())) return text.split(',').map(Number);
  throw new InvalidArgumentError('Expected a number for each stage, such as 35,30,20,15.');
}
