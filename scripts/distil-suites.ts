// Rewrites each game's fixed suite: `npm run suites -- [GAME]`.
// Run it after changing a game's rules or features.
import { writeFileSync } from 'node:fs';
import { distil } from '../src/check/cases/distil.ts';
import { GAMES } from '../src/core/games.ts';
import { referenceOf } from '../src/references/specs.ts';

const GAMES_TO_DISTIL = 30_000;

for (const game of GAMES.filter(({ id }) => [undefined, id].includes(process.argv[2]))) {
  const cases = await distil(await referenceOf(game), { generated: GAMES_TO_DISTIL });
  const file = new URL(`../src/core/${game.id}/spec/suite.json`, import.meta.url);
  writeFileSync(file, `[\n${cases.map((each) => `  ${JSON.stringify(each)}`).join(',\n')}\n]\n`);
  console.log(`${game.name}: ${cases.length} cases`);
}
