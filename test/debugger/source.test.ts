import { pathToFileURL } from 'node:url';
import { AxeBuilder } from '@axe-core/playwright';
import { expect, test } from 'vitest';
import { edited } from '../support/assignments.ts';
import { serve, SITE, tab, visit } from '../support/browser.ts';
import { JARS, lineOf, withJars } from '../support/jars.ts';

const LATE_LID = edited(JARS, ['jar->beans >= 2', 'jar->beans > 2']);

function withSource(view) {
  const line = (text) => view.page.locator(`#line-0-${lineOf(text)}`);
  return { ...view, line, expectTimes: (text) => expect.poll(() => line(text).locator('b').innerText()) };
}

async function debugging(code) {
  const here = withJars({ 'a.c': code });
  const server = await serve(here, ['game.in', '--game', 'jars', '--', 'a.c']);
  const view = withSource(await visit(server.address));
  await view.page.getByRole('tab', { name: 'Source' }).click();
  return { ...view, here, server };
}

test('the source follows the turn, output leads to its printf, and a line is a breakpoint both ways', async () => {
  const { page, line, seek, click, toggle, expectTimes, expectText, expectPosition, here } =
    await debugging(JARS);
  await seek(4);
  await expectTimes('printf("|%d').toBe('12×');
  await expectTimes('jar->beans++').toBe('');
  expect(await line('puts("It is').locator('.string').innerText()).toBe('"It is sealed. </script><b>"');
  await page.getByText('Output', { exact: true }).click();
  await click('It is sealed. </script><b>');
  expect(await line('puts("It is').getAttribute('aria-selected')).toBe('true');

  await line('jar->lid = SEALED').click();
  await expectText('caverun-source-tab .line').toContain('Line 22 ran in 1 turn');
  expect(await page.locator('.ran path').getAttribute('d')).toBe('M0.6 0v1');
  await click('previous turn that ran line 22');
  await expectPosition().toBe('Turn 3 of 5');
  await expectTimes('jar->lid = SEALED').toBe('1×');
  await toggle('Breakpoint');
  await seek(0);
  await click('Play');
  await expectPosition().toBe('Turn 3 of 5');
  await page.getByRole('button', { name: 'Play', exact: true }).waitFor();

  here.write('a.c', LATE_LID);
  await expect.poll(() => page.locator('.ran path').getAttribute('d')).toBe('M0.8 0v1');
});

test('a changed variable is marked, and has its history and the line that changed it', async () => {
  const { page, seek, click, expectText, expectPosition } = await debugging(JARS);
  await seek(3);
  await expectText('caverun-variables').toMatch(/moves 2 → 3.*beans 1 → 2 lid OPEN → SEALED/);
  await page.getByTitle('The history of jars[1][2].beans').last().click();
  await click('Which line changed this?');
  await expectText('.story').toMatch(
    /Line 20 changed jars\[1\]\[2\]\.beans: 1 → 2.*Turn 0 0 Turn 1 1 Turn 3 2/,
  );
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await click('previous change of jars[1][2].beans');
  await expectPosition().toBe('Turn 1 of 5');
});

test('an array lies over the board, and a tile shows its element', async () => {
  const { page, seek, expectText } = await debugging(JARS);
  await seek(3);
  await page.getByLabel('Lay over the board').selectOption('jars[][].lid');
  const tile = page.getByRole('grid', { name: 'Your program' }).getByRole('gridcell').nth(6);
  await expect.poll(() => tile.getAttribute('aria-label')).toContain('jars[][].lid is SEALED');
  await tile.click();
  await seek(1);
  await expect.poll(() => tile.getAttribute('aria-label')).toContain('jars[][].lid is OPEN');
  await expectText('[aria-label="The selected tile"]').toBe('jars[1][2] beans 0 → 1 lid OPEN');
});

test('the server takes a listed variable, and never an expression', async () => {
  const { server, expectText, here } = await debugging(JARS);
  await expectText('caverun-variables').toContain('jars');
  const ask = async (question) => {
    const address = server.address.replace('/?', '/inside?');
    return (await fetch(address, { method: 'POST', body: JSON.stringify({ run: 1, question }) })).json();
  };
  expect((await ask({ about: 'writes', turn: 1, path: ['(globals)', 'moves'] })).writes).toHaveLength(1);
  for (const path of [
    ['main', '(int)system("touch made")'],
    ['main', 'jars', '0][0'],
    ['play', 'row + 1'],
  ]) {
    expect(await ask({ about: 'writes', turn: 1, path })).toEqual({ writes: [] });
    expect(await ask({ about: 'history', turn: 1, path })).toEqual({ changes: [], turns: [] });
  }
  expect(await ask({ about: 'evaluate', text: 'moves' })).toEqual({ remark: expect.any(String) });
  expect(() => here.read('made')).toThrow(/ENOENT/);
});

test("an exported page holds the source and the variables, and a link only the program's output", async () => {
  const { page, click, download, expectText, here, server } = await debugging(LATE_LID);
  await expectText('caverun-source-tab .sections').toMatch(/Where to look Line 21 /);
  await click('Share');
  await expectText('caverun-share').toMatch(/holds your program's source.*output, but not its source/);
  await click(/^Copy link/);
  const { hash } = new URL(await page.getByRole('textbox', { name: 'Link' }).inputValue());
  here.write('page.html', await download(/^Web page/));
  server.child.kill();

  const linked = await tab(page.context(), SITE + hash);
  await linked.expectText('.banner').toContain('Your program differs from the rules at 2 turns.');
  expect(await linked.page.getByRole('tab', { name: 'Source' }).count()).toBe(0);
  const exported = withSource(await tab(page.context(), pathToFileURL(here.path('page.html')).href));
  await exported.expectText('caverun-variables').toContain('beans 1 → 2 lid OPEN');
  await exported.expectTimes('jar->beans >= 2').toBe('1×');
  await exported.page.getByTitle('The history of jars[1][2].beans').last().click();
  await exported.click('Which line changed this?');
  await exported.expectText('.story').toContain('Line 20 changed jars[1][2].beans: 1 → 2');
});

test("a failure's page opens at the line of its crash", async () => {
  const crashing = edited(JARS, ['jar->lid = SEALED;', `${'\n'.repeat(80)}*(volatile int *)8 = 1;`]);
  const [{ files, source }] = withJars({ 'a.c': crashing }).check('a.c --game jars --fuzz 0').failures;
  const { page, expectText } = await visit(pathToFileURL(files.page).href);
  await expectText('caverun-variables').toMatch(/fill jar/);
  const [row, list] = await Promise.all(
    [page.locator(`#line-0-${source.line}.suspect`), page.getByRole('listbox')].map((each) =>
      each.boundingBox(),
    ),
  );
  expect(row.y).toSatisfy((y) => y > list.y && y < list.y + list.height);
});
