// How often the lines that `check` names are at a mistake, and how soon the debugger's server shows a turn's inside.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { launchChromium } from '../scripts/chromium.js';
import { Random } from '../src/core/random.ts';
import { CAVERUN, commas, gameFile, median, ROOT, scratch, SEED } from './measure.ts';
import { mutantsOf, withMutants } from './mutants.ts';

const SHARED = join(ROOT, '../shared');
const PROGRAMS = {
  Caverun: ['programs/cs_caverun.c', 'caverun'],
  Traffic: ['programs/traffic.c', 'traffic'],
  Harbour: ['assignments/harbour/model.c', join(SHARED, 'assignments/harbour')],
} as const;

const MISTAKES = 25;
const NEARBY = 2;
const TURNS = 10_000;

/** The suspects of the first mistake in a report. Undefined if the program passes, or does not compile. */
function suspectsFrom(command: 'check' | 'mark', ...args: string[]): { line: number }[] | undefined {
  const { stdout } = spawnSync(process.execPath, [CAVERUN, command, '--json', ...args], { encoding: 'utf8' });
  const { failures, mistakes } = JSON.parse(stdout || '{}') as Record<
    string,
    { suspects: { line: number }[] }[] | undefined
  >;
  return (failures ?? mistakes)?.[0]?.suspects;
}

export function suspects(): void {
  process.env['XDG_CACHE_HOME'] = scratch('cache');
  console.log('\n| Program | Mistakes | `check`: among the three | The first | `mark`: among the three |');
  for (const [name, [path, game]] of Object.entries(PROGRAMS)) {
    const [source, file] = [readFileSync(join(SHARED, path), 'utf8'), scratch('mutant.c')];
    const hits: boolean[][] = [];
    for (const mutant of new Random(SEED).shuffled(mutantsOf(source))) {
      writeFileSync(file, withMutants(source, [mutant]));
      const marked = suspectsFrom('mark', file, '--game', game);
      const checked =
        marked && suspectsFrom('check', file, '--game', game, '--seed', `${SEED}`, '--out', scratch('out'));
      if (!checked) continue;
      const lists = [checked, checked.slice(0, 1), marked];
      if (
        hits.push(lists.map((list) => list.some(({ line }) => Math.abs(line - mutant.line) <= NEARBY))) ===
        MISTAKES
      )
        break;
    }
    const counts = hits[0]!.map((_, column) => hits.filter((row) => row[column]).length);
    console.log(`| ${[name, hits.length, ...counts].join(' | ')} |`);
  }
}

export async function sourceTab(): Promise<void> {
  const args = [
    'debug',
    gameFile(TURNS),
    '--no-open',
    '--port',
    '0',
    '--',
    join(SHARED, PROGRAMS.Caverun[0]),
  ];
  const [server, browser] = [spawn(process.execPath, [CAVERUN, ...args]), await launchChromium()];
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  await page.goto(String((await once(server.stdout, 'data'))[0]).trim());
  await page.getByRole('tab', { name: 'Source' }).click();
  const shown = (): Promise<void> => page.locator('.sections[aria-busy=false]').waitFor();
  await shown();
  const times: number[] = [];
  for (const turn of new Random(SEED).shuffled(
    Array.from({ length: 20 }, (_, index) => ((index + 1) * TURNS) / 20),
  )) {
    const start = performance.now();
    await page.getByRole('slider', { name: 'Turn' }).fill(`${turn}`);
    await shown();
    times.push(performance.now() - start);
  }
  await browser.close();
  server.kill();
  const [usual, most] = [median(times), Math.max(...times)].map(Math.round);
  console.log(
    `\nThe Source tab showed a turn of ${commas(TURNS)} in ${usual} ms at the median, and ${most} ms at most.`,
  );
}
