import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { edited, ORCHARD, withOrchard } from '../support/assignments.ts';
import { serve, SITE, tab, visit } from '../support/browser.ts';
import { tallyInC } from '../support/c-programs.ts';
import { classroom } from '../support/marking.ts';

const GAME = 'Ada\n4\nplant a 2 3\nwater 2\nwater 2\n';

test("an assignment's game has tiles, their histories and plots, and its model answers moves and edits", async () => {
  const here = withOrchard({ 'game.in': GAME });
  const { address } = await serve(here, ['game.in', '--game', 'orchard']);
  const { page, board, cell, seek, click, answer, expectLabel, expectText, expectBranches } =
    await visit(address);
  const type = async (line) => {
    await page.getByPlaceholder('Next line').fill(line);
    await page.keyboard.press('Enter');
  };
  await seek(5);
  await expectLabel(1, 2).toContain('"a2"');
  expect(await board.getByRole('gridcell').count()).toBe(24);
  await expectText('caverun-timeline').toMatch(/Tank 3/);
  await cell(1, 2).click();
  await expectText('caverun-tile-tab').toMatch(/Turn 3 "a0" Turn 4 "a1" Turn 5 "a2"/);

  await seek(6);
  await type('water 2');
  await expectLabel(1, 2).toContain('"A3"');
  await seek(3);
  await type('plant p 4 6');
  await expectLabel(3, 5).toContain('"p0"');
  await expectBranches().toHaveLength(2);
  await page.getByRole('tab', { name: 'Turn' }).click();
  await click('Edit');
  await answer('plant p 1 1');
  await expectLabel(0, 0).toContain('"p0"');
});

test('a link to it opens with no server, and offers no moves', async () => {
  const here = withOrchard({ 'game.in': GAME });
  const { address } = await serve(here, ['game.in', '--game', 'orchard']);
  const { page, click } = await visit(address);
  await click('Share');
  await click(/^Copy link/);
  const { hash } = new URL(await page.getByRole('textbox', { name: 'Link' }).inputValue());
  const shared = await tab(page.context(), SITE + hash);
  await shared.seek(4);
  await shared.expectLabel(1, 2).toContain('"a1"');
  expect(await shared.page.getByPlaceholder('Next line').count()).toBe(0);
  await shared.keys('w');
  await shared.expectPosition().toBe('Turn 4 of 6');
});

test("an exported page shows a program's wrong cell beside the model's, and holds no model", async () => {
  const here = withOrchard({ 'game.in': GAME, 'a.c': edited(ORCHARD, ['.age++', '.age += 2']) });
  expect(here.run('debug game.in --game orchard --html a.html -- a.c').status).toBe(0);
  expect(here.read('a.html')).not.toContain('.age++');
  const { expectText, expectPosition } = await visit(pathToFileURL(here.path('a.html')).href);
  await expectPosition().toBe('Turn 4 of 6');
  await expectText('.banner').toContain('(1,2) should be `a1`, not `a2`.');
});

test('a program with no board is shown as its terminal, as text', async () => {
  const here = withOrchard();
  const program = ['sh', '-c', 'while echo "<b>Next?</b>" && read -r line; do echo "Got $line"; done'];
  expect(here.run(['--record', 'a.jsonl', '--', ...program], 'one\ntwo\n').status).toBe(0);
  expect(here.run('debug a.jsonl --html a.html').status).toBe(0);
  const { page } = await visit();
  await page.goto(pathToFileURL(here.path('a.html')).href);
  await page.getByRole('slider', { name: 'Turn' }).fill('2');
  await expect
    .poll(() => page.getByRole('log', { name: 'Terminal' }).innerText())
    .toMatch(/<b>Next\?<\/b>\ntwo\nGot two/);
});

test("pages to hand back hold none of a game's module", () => {
  const here = classroom({ 'a.c': tallyInC({ each: 'if (count == 2) count++;' }) });
  here.write(
    'tally.js',
    here.read('tally.js').replace("id: 'tally',", "id: 'tally', secretOfTheRules() {},"),
  );
  expect(here.mark('--html report').status).toBe(0);
  expect(here.read('report/submissions/a.html')).toMatch(/^(?![^]*secretOfTheRules)[^]*Open in the debugger/);
});
