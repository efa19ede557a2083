// `npm run screenshots` remakes the pictures in docs/images from the built page.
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

const browser = await launchChromium();
for (const [name, { game, theme, turn, keys, tile, text }] of Object.entries(SHOTS)) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, colorScheme: theme });
  await page.goto(pathToFileURL(join(ROOT, 'dist/site/index.html')).href);
  await page.getByRole('button', { name: 'Open' }).click();
  await page.getByRole('dialog').getByRole('button', { name: game }).first().click();
  if (turn) await page.getByRole('slider', { name: 'Turn' }).fill(String(turn));
  await page.keyboard.type(keys);
  if (tile) await page.locator(`[role=gridcell][aria-label^="${tile}"]`).click();
  if (text) await page.getByText(text).first().waitFor();
  for (const notice of await page.getByRole('button', { name: 'Dismiss' }).all()) await notice.click();
  await page.screenshot({ path: join(ROOT, `docs/images/${name}.png`), animations: 'disabled' });
  await page.close();
}
await browser.close();
