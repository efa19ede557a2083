// `npm run screenshots` remakes the pictures in docs/images from the built page.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { launchChromium } from './chromium.js';

const ROOT = join(import.meta.dirname, '..');

/** For each picture: the gallery's recording, the theme, and what to do before it is taken. */
const SHOTS = {
  debugger: [
    'The glider cave',
    'dark',
    async ({ keys }) => {
      await keys('1', '2', '3');
    },
  ],
  tile: [
    'Why did I burn',
    'light',
    async ({ seek, keys, cell }) => {
      await seek(17);
      await keys('2');
      await cell(5, 4).click();
    },
  ],
  rays: [
    'Two corners',
    'dark',
    async ({ seek, keys, cell }) => {
      await seek(7);
      await keys('3', 't');
      await cell(3, 6).click();
    },
  ],
  compare: [
    'Why did I burn',
    'light',
    async ({ seek, keys, page }) => {
      await seek(16);
      await keys('w', 'c');
      await page.getByRole('button', { name: 'Dismiss' }).click();
    },
  ],
  editor: [
    'The vault',
    'dark',
    async ({ keys, page }) => {
      await keys('e');
      await page.getByText('Can be won').waitFor();
    },
  ],
  traffic: [
    'wrong turn',
    'light',
    async ({ seek, keys, page }) => {
      await seek(3);
      await keys('1', '2', '3');
      await page.getByText('The shortest win').first().waitFor();
    },
  ],
};

const browser = await launchChromium();
for (const [name, [title, colorScheme, prepare]] of Object.entries(SHOTS)) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, colorScheme });
  await page.goto(pathToFileURL(join(ROOT, 'dist/site/index.html')).href);
  await page.getByRole('button', { name: 'Open' }).click();
  await page.getByRole('dialog').getByRole('button', { name: title }).first().click();
  await prepare({
    page,
    seek: (turn) => page.getByRole('slider', { name: 'Turn' }).fill(String(turn)),
    cell: (row, col) => page.locator(`[role=gridcell][aria-label^="(${row},${col})"]`),
    keys: async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    },
  });
  await page.screenshot({ path: join(ROOT, `docs/images/${name}.png`), animations: 'disabled' });
  await page.close();
}
await browser.close();
