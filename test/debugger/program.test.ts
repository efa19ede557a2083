import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { serve, visit } from '../support/browser.ts';
import { folder } from '../support/process.ts';
import { ROOT } from '../support/recordings.ts';
import { transcriptOf } from '../support/transcript.ts';

const COUNTER = `export default {
  id: 'counter',
  start: () => ({ count: 0 }),
  board: ({ count }) => ['##' + (count % 10) + '##'],
  commands: () => ['up'],
  reduce(state, command, turn) { state.count++; turn.say('Counted.'); turn.show(); },
};`;

const counterInC = (atTwo) => `#include <stdio.h>
int main(void) {
  char line[99];
  for (int count = 1; fgets(line, sizeof line, stdin); count++) {
    if (count == 2) { ${atTwo} }
    printf("Counted.\\n##%d##\\n", count % 10);
  }
}`;

test('a C program is run again on a move, an edit and a save, and a crash shows where it stopped', async () => {
  const here = folder({ 'counter.js': COUNTER, 'counter.c': counterInC('count = 5;'), 'game.in': 'up\n' });
  const { address } = await serve(here, ['game.in', '--game', './counter.js', '--', 'counter.c']);
  const { page, click, keys, expectText } = await visit(address);
  const theirs = page.getByRole('grid', { name: 'Your program' }).getByRole('gridcell').nth(2);
  await expectText('.banner').toContain('agrees with the rules');
  await keys('End');
  await click('up');
  await click('up');
  await expect.poll(() => theirs.getAttribute('aria-label')).toBe('(0,2) "6", marked');
  await expect.poll(() => page.locator('.pins [title*="differs"]').count()).toBe(2);
  await click('Delete');
  await expect.poll(() => page.locator('.pins [title*="differs"]').count()).toBe(1);

  here.write('counter.c', counterInC('oops'));
  await expectText('.banner').toContain('does not compile');
  await expectText('.absent').toMatch(/counter\.c:5.*oops/);
  here.write(
    'counter.c',
    counterInC('fputs("<b>about to</b>\\n1\\n2\\n3\\n4\\n5\\n6\\n7\\n8", stderr); *(volatile int *)8 = 1;'),
  );
  await expectText('.absent').toBe('It crashed in turn 2.');
  await expectText('caverun-evidence').toMatch(
    /counter\.c, line 5.*crashed in turn 2\. Standard error <b>about to<\/b>/,
  );
  expect(await page.locator('.pins [title*="differs"]').count()).toBe(0);

  await page.setViewportSize({ width: 683, height: 660 });
  await page.locator('header caverun-evidence').waitFor();
  const [rules, timeline] = await Promise.all(
    [page.locator('caverun-board'), page.locator('caverun-timeline')].map((each) => each.boundingBox()),
  );
  expect(rules.y + rules.height).toBeLessThanOrEqual(timeline.y);
});

test('--html holds the whole run, leads with the diagnosis, and keeps it over a reload', async () => {
  const here = folder({ 'game.in': '4 4\nb 2 6\ns\nDD\nw\ns\nq\n' });
  const program = [process.execPath, join(ROOT, 'test/programs/run.js'), 'player-holds-boulder'];
  expect(here.run(['debug', 'game.in', '--html', 'run.html', '--', ...program]).status).toBe(0);
  const { page, expectText, expectPosition, keys } = await visit(pathToFileURL(here.path('run.html')).href);
  await page.reload();
  await expectPosition().toBe('Turn 5 of 7');
  await expectText('.banner').toMatch(/should .*respawn/i);
  expect(await page.locator('figcaption').allInnerTexts()).toEqual(['Your program', 'The rules']);
  await keys('d');
  await expectText('.absent').toBe('It was not given these commands.');
});

test('the page claims no agreement that it has not seen', async () => {
  const here = folder({
    'counter.js': COUNTER,
    'counter.c': counterInC('return 0;'),
    'game.in': 'up\n'.repeat(4),
  });
  const server = await serve(here, ['game.in', '--game', './counter.js', '--', 'counter.c']);
  const { click, keys, expectText } = await visit(server.address);
  await expectText('.banner').toMatch(/^Turn 2: /);
  await keys('End');
  await expectText('.absent').toBe('It ended in turn 2.');
  here.write('counter.c', counterInC('for (;;) puts("again");'));
  await expectText('.absent').toBe('It printed without end in turn 2.');
  here.write('counter.c', counterInC(''));
  await expectText('.banner').toContain('at every turn');
  server.child.kill();
  await expectText('.notice').toContain('has stopped');
  await click('up');
  await expectText('.banner').toContain('agrees with the rules as far as turn 4.');
  await expectText('.absent').toBe('It was not given these commands.');
});

test("a turn that prints no board keeps the program's own, and both boards are in sight", async () => {
  const { page, paste, seek } = await visit();
  await paste(transcriptOf('4 4\nb 2 6\ns\nDD\nw\np\nq\n', ['player-holds-boulder']));
  const boards = ['Your program', 'Board'].map((name) => page.getByRole('grid', { name }));
  await boards[0].waitFor();
  await seek(6);
  await expect.poll(() => page.locator('figure samp').last().innerText()).toContain('point');
  expect(await boards[0].getByRole('gridcell', { name: 'marked' }).count()).toBeGreaterThan(0);

  // prettier-ignore
  for (const [width, height] of [[640, 720], [683, 600], [768, 1024], [960, 1080], [1000, 450], [1280, 560]]) {
    await page.setViewportSize({ width, height });
    const isSeen = async (board) => {
      const box = await board.boundingBox();
      return box.width >= 280 && box.x + box.width <= width && box.y + box.height <= height;
    };
    await expect.poll(() => Promise.all(boards.map(isSeen)), { message: `${width} by ${height}` }).toEqual([true, true]);
  }
});

test.each([
  ['a wrong space', 'puts("1\\n2\\n3\\n4\\n5\\n6\\nAll  done.");', '##2##', ['All  done.', 'All done.']],
  ['a wrong frame', 'puts("1\\n2\\n3\\n4\\n5\\n6\\nAll done.");', ' ##2##', [' ##2##', '##2##']],
])('the box under each board shows the line that differs, for %s', async (_, message, board, lines) => {
  const game = COUNTER.replace(
    "turn.say('Counted.')",
    "[1, 2, 3, 4, 5, 6, 'All done.'].forEach(turn.say)",
  ).replace('count: 0', 'count: 1');
  const code = `#include <stdio.h>\nint main(void) { char line[9]; if (fgets(line, 9, stdin)) { ${message} puts("${board}"); } }`;
  const here = folder({ 'counter.js': game, 'counter.c': code, 'game.in': 'up\n' });
  here.run('debug game.in --game counter.js --html run.html -- counter.c');
  const { page, keys } = await visit(pathToFileURL(here.path('run.html')).href);
  await keys('End');
  const inView = (marked) =>
    marked.flatMap((line) => {
      const [own, box] = [line, line.closest('samp')].map((each) => each.getBoundingClientRect());
      return own.top >= box.top && own.bottom <= box.bottom + 1 ? line.textContent : [];
    });
  await expect.poll(() => page.locator('figure samp b').evaluateAll(inView)).toEqual(lines);
  expect(await page.locator('.banner').innerText()).toContain(`"${lines[0]}"`);
});
