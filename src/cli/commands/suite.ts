import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import type { FullGame } from '../../core/game/full-game.ts';
import { InputError } from '../../core/input-error.ts';
import { count, printable } from '../../core/words.ts';
import { outputChunks } from '../../events/formats/pair.ts';
import { load } from '../../events/loading/loader.ts';
import { forShell } from '../../programs/shell-words.ts';
import { alreadyExists, attempt } from '../../system/file-errors.ts';
import { print } from '../../system/terminal.ts';
import { INDEX_FILE, indexText } from '../assignments/index-file.ts';
import { createFile } from '../files/write-files.ts';
import { chosenAssignment, gameOption, type GameOptions } from '../games/choose-game.ts';
import { chosenReference } from '../games/choose-reference.ts';
import { examples } from '../options.ts';
import { testsFile } from '../suite/autotest.ts';
import { casesToExport, type NamedCase } from '../suite/cases.ts';

interface Options extends GameOptions {
  readonly stage?: string;
}

export function addSuite(program: Command): void {
  program
    .command('suite')
    .description("write the fixed suite as .in and .out files, with a tests.txt for the course's autotest")
    .argument('<dir>', 'the folder to write it in')
    .option('--stage <s>', 'ask only what this stage asks: 3.2, 03_02, or 3 for all of stage 3')
    .addOption(gameOption())
    .addHelpText(
      'after',
      examples(
        'caverun suite tests',
        'caverun suite stage-2 --stage 2',
        'caverun suite tests --game harbour',
      ),
    )
    .action(writeSuite);
}

async function writeSuite(folder: string, options: Options): Promise<void> {
  if (existsSync(join(folder, 'model.c')))
    throw new InputError(
      'it holds model.c, and a suite is for students. Give the suite a folder of its own',
      undefined,
      folder,
    );
  const [reference, assignment] = [await chosenReference(options), await chosenAssignment(options)];
  const cases = await casesToExport(reference);
  // With tests.txt last, an interrupted run leaves no suite that seems whole.
  const files = [
    ...cases.flatMap((each) => pairOf(reference.game, each)),
    ...(assignment ? [[INDEX_FILE, indexText(reference, cases)] as const] : []),
    ['tests.txt', testsFile(reference, cases)] as const,
  ];
  const missing = files.filter(([name, text]) => !isWritten(join(folder, name), text));
  attempt('make', folder, () => mkdirSync(folder, { recursive: true }));
  for (const [name, text] of missing) await createFile(join(folder, name), text);
  const [source, tests] = [reference.sourceName, folder].map((word) => forShell([word]));
  const use = `Beside ${reference.sourceName}, run: ${assignment ? `caverun check ${source} --game ${tests}, or ` : ''}autotest -a ${tests}`;
  const paragraphs = [
    `Wrote ${count(cases.length, 'case')} and tests.txt in ${folder}.\n${use}`,
    ...(assignment?.lessons?.paragraphs() ?? []),
  ];
  print(printable(`${paragraphs.join('\n\n')}\n`));
}

/** Each pair is a whole game, which `verify` and `debug` can open, even if only its beginning is judged. */
function pairOf(game: FullGame, { name, input, output, files, isOpenEnded }: NamedCase): [string, string][] {
  const whole = (): string =>
    [...outputChunks(load(input, name, { game }).recording.branches[0].timeline)].join('');
  return [
    [`${name}.in`, [...Object.values(files ?? {}), input].join('')],
    [`${name}.out`, isOpenEnded ? whole() : output],
  ];
}

/** Refuses a file that holds anything else. */
function isWritten(path: string, text: string): boolean {
  if (!existsSync(path)) return false;
  if (attempt('read', path, () => readFileSync(path, 'utf8')) === text) return true;
  throw alreadyExists(path);
}
