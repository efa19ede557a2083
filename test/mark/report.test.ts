import { readdirSync, rmSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import AxeBuilder from '@axe-core/playwright';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../../scripts/chromium.js';
import { tallyInC, tallyInShell } from '../support/c-programs.ts';
import { classroom } from '../support/marking.ts';

const ODD_NAME = "<b>o'dd & #1?";

const launching = launchChromium();
afterAll(async () => (await launching).close());

function reported() {
  const here = classroom({
    alice: tallyInShell({ empty: 'Emtpy.' }),
    barry: tallyInShell({ empty: 'Empty!' }),
    'carol.c': tallyInC({ each: 'int a[3]; a[count] = 1; /* </pre><img src=x> */' }),
    'derek.c': tallyInC({ first: 'oops;' }),
    [ODD_NAME]: tallyInShell(),
  });
  expect(here.mark('--html report')).toMatchObject({
    status: 0,
    stderr: 'caverun: the report is report/index.html\n',
  });
  return here;
}

async function opened(path) {
  const context = await (await launching).newContext();
  const faults = [];
  context.on('weberror', (error) => faults.push(error.error().stack));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  const page = await context.newPage();
  await page.goto(pathToFileURL(path).href);
  return page;
}

const violations = async (page) => (await new AxeBuilder({ page }).analyze()).violations.map(({ id }) => id);

test("the class's page has the spread, the commonest mistakes and a grid that sorts", async () => {
  const page = await opened(reported().path('report/index.html'));
  expect(await violations(page)).toEqual([]);
  expect(await page.getByRole('listitem', { name: 'From 90 to under 100: 3 submissions' }).count()).toBe(1);
  expect(await page.locator('.common li').first().innerText()).toMatch(
    /^2 of 5\s+The message "Empty." is misspelt/,
  );
  await page.getByRole('button', { name: 'Mark', exact: true }).click();
  expect(await page.getByRole('rowheader').allInnerTexts()).toEqual([
    'derek',
    'carol',
    'alice',
    'barry',
    ODD_NAME,
  ]);

  await page.getByRole('link', { name: ODD_NAME }).click();
  await expect.poll(() => page.title()).toBe(`${ODD_NAME}: 100 of 100`);
  await page.goBack();
  await page.getByRole('link', { name: 'Open in the debugger' }).first().click();
  await page.getByRole('slider', { name: 'Turn' }).waitFor();
  await page.getByText('Emtpy.').first().waitFor();
});

test("a page to hand back stands alone, opens its mistake in the debugger, and holds nothing of anyone else's", async () => {
  const here = reported();
  const [alice, carol, derek] = ['alice', 'carol', 'derek'].map((name) =>
    here.read(`report/submissions/${name}.html`),
  );
  // The debugger's own code is compressed, and could spell a short word by chance.
  const readable = (text) => text.replace(/data-debugger="[^"]*"/, '');
  expect(readable(alice)).not.toMatch(/barry|carol|derek|Empty!|index\.html|caverun test/);
  expect(readable(carol)).not.toMatch(/alice|barry|derek|Emtpy|caverun-run/);
  expect(derek).toMatch(/What the compiler said[^]*derek\.c:10:5: error/);

  here.write('elsewhere/carol.html', carol);
  rmSync(here.path('report'), { recursive: true });
  const page = await opened(here.path('elsewhere/carol.html'));
  expect(await violations(page)).toEqual([]);
  expect(await page.getByRole('article').innerText()).toContain(
    'carol.c:12:  int a[3]; a[count] = 1; /* </pre><img src=x> */',
  );
  await page.getByRole('button', { name: 'Open in the debugger' }).click();
  const frame = page.frameLocator('iframe');
  await frame.getByRole('grid', { name: 'Board' }).first().waitFor();
  await frame.getByRole('slider', { name: 'Turn' }).press('Home');
  await expect.poll(() => frame.getByRole('slider', { name: 'Turn' }).inputValue()).toBe('0');
});

test("a student's page lists each case lost and each slip, and their costs add up to the mark", async () => {
  const here = classroom({
    'carol.c': tallyInC({ empty: 'Emtpy.', each: 'int a[3]; a[count] = 1; if (count == 3) count--;' }),
  });
  const { carol } = here.rows('--html report');
  const page = await opened(here.path('report/submissions/carol.html'));
  const amounts = await page.locator('#the-sum tbody .amount').allInnerTexts();
  const [full, ...costs] = amounts.map((text) => Math.round(100 * Number(text.replace('−', '-'))));
  const mark = costs.pop();
  expect([full + costs.reduce((a, b) => a + b), mark]).toEqual([mark, Math.round(100 * carol.mark)]);
  expect(costs).toHaveLength(carol.stages[0].failed + 1);
  expect(await violations(page)).toEqual([]);
});

test("a later report drops the pages of those who have left, and none of the marker's own files", () => {
  const here = reported();
  here.write('report/submissions/notes.html', 'mine');
  for (const name of ['alice', 'barry', ODD_NAME]) rmSync(here.path(`class/${name}`));
  expect(here.mark('--html report').status).toBe(0);
  expect(['submissions', 'mistakes'].map((room) => readdirSync(here.path(`report/${room}`)))).toEqual([
    ['carol.html', 'derek.html', 'notes.html'],
    ['1.html'],
  ]);
});
