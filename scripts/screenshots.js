// `npm run screenshots` remakes the pictures in docs/images from the built page.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { launchChromium } from './chromium.js';

const ROOT = join(import.meta.dirname, '..');

/** Each opens a game of the gallery, goes to a turn, presses keys, selects a tile and waits for some text. */
const SHOTS = {
  debugger: { game: 'The glider cave', theme: 'dark', keys: '123' },
  tile: { game: 'Why did I burn', theme: 'light', turn: 17, keys: '2', tile: '(5,4)' },
  rays: { game: 'Two corners', theme: 'dark', turn: 7, keys: '3t', tile: '(3,6)' },
  compare: { game: 'Why did I burn', theme: 'light', turn: 16, keys: 'wc' },
  editor: { game: 'The vault', theme: 'dark', keys: 'e', text: 'Can be won' },
  traffic: { game: 'wrong turn', theme: 'light', turn: 3, keys: '123', text: 'The shortest win' },
};

const image = (name) => join(ROOT, 'docs/images', name);
const browser = await launchChromium();

async function visit(file, theme) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, colorScheme: theme });
  await page.goto(pathToFileURL(file).href);
  await page.getByRole('grid', { name: 'Board' }).waitFor();
  return page;
}

async function stage({ game, theme, turn, keys, tile, text }) {
  const page = await visit(join(ROOT, 'dist/site/index.html'), theme);
  await page.getByRole('button', { name: 'Open' }).click();
  await page.getByRole('dialog').getByRole('button', { name: game }).first().click();
  if (turn) await page.getByRole('slider', { name: 'Turn' }).fill(String(turn));
  await page.keyboard.type(keys);
  if (tile) await page.locator(`[role=gridcell][aria-label^="${tile}"]`).click();
  if (text) await page.getByText(text).first().waitFor();
  for (const notice of await page.getByRole('button', { name: 'Dismiss' }).all()) await notice.click();
  return page;
}

async function shoot(page, name) {
  await page.screenshot({ path: image(`${name}.png`), animations: 'disabled' });
  await page.close();
}

for (const [name, shot] of Object.entries(SHOTS)) await shoot(await stage(shot), name);

// The tests' own Caverun, with a mistake planted in it, stands in for a student's program.
const folder = mkdtempSync(join(tmpdir(), 'caverun-screenshots-'));
const program = [process.execPath, join(ROOT, 'test/programs/run.js'), 'player-holds-boulder'];
writeFileSync(join(folder, 'cave.in'), '4 4 W 7 2 7 5 b 2 6 b 1 2 g 5 7 e 8 8 s DD w s d s s');
execFileSync(
  process.execPath,
  [join(ROOT, 'dist/cli/caverun.cjs'), 'debug', 'cave.in', '--html', 'cave.html', '--', ...program],
  { cwd: folder },
);
await shoot(await visit(join(folder, 'cave.html'), 'dark'), 'program');

// Harbour's own model, with a ship that silts the wrong water.
const harbour = join(ROOT, 'examples/harbour');
const model = readFileSync(join(harbour, 'model.c'), 'utf8');
writeFileSync(join(folder, 'harbour.c'), model.replace('draught >= here->depth', 'draught > here->depth'));
writeFileSync(join(folder, 'tides.in'), '200\n3 0\n1 6\neeneenee\n2\n0 3\n3 5\ns 1\nt 3\ns 2\nt 1\nt 2\nl\n');
execFileSync(
  process.execPath,
  [
    join(ROOT, 'dist/cli/caverun.cjs'),
    'debug',
    'tides.in',
    '--game',
    harbour,
    '--html',
    'tides.html',
    '--',
    'harbour.c',
  ],
  { cwd: folder },
);
const source = await visit(join(folder, 'tides.html'), 'dark');
await source.setViewportSize({ width: 1440, height: 860 });
await source.getByText('Where to look').waitFor();
await shoot(source, 'source');
rmSync(folder, { recursive: true });

const tour = await stage({ game: 'The glider cave', theme: 'dark', keys: '12' });
await tour.getByRole('button', { name: 'Share' }).click();
await tour.getByLabel('From turn').fill('28');
const [download] = await Promise.all([
  tour.waitForEvent('download'),
  tour.getByRole('button', { name: 'Animated GIF' }).click(),
]);
await download.saveAs(image('tour.gif'));
await browser.close();
