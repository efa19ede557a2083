import { NOUNS } from '../../explanations/describe.ts';
import { CAVE } from '../../layers/layer.ts';
import { lavaRule } from '../../rules/lava.ts';
import { EDGES } from './edges.ts';
import type { Features, TurnInGame } from './turn-in-game.ts';

export function* boulderFeatures(turn: TurnInGame): Features {
  const { before, after, action, event } = turn;
  const { gravity } = after;
  const falls = turn.all('boulder-fell');
  const isPoised = !after.boulders.isEmpty && !turn.next.boulders.equals(after.boulders);
  if (event.type === 'gravity') {
    yield `gravity is set to ${gravity}`;
    yield gravity === before.gravity ? 'gravity is set to the way that it already pulls' : 'gravity changes';
    if (gravity !== before.gravity && falls.length > 0) yield 'a change of gravity drops a boulder';
  }
  if (falls.length > 0 || (isPoised && turn.has('board-shown') && (!turn.isRound || turn.has('won'))))
    yield* ['a boulder is ready to fall', `${action} and a boulder is ready to fall`];
  if (isPoised && turn.has('won')) yield 'the game is won and a boulder is ready to fall';
  for (const { by } of turn.all('boulder-stayed')) {
    if (by === 'boulder') continue;
    yield by === 'edge' ? `a boulder rests on the ${EDGES[gravity]} edge` : `a boulder rests on ${NOUNS[by]}`;
  }
  if (falls.length === 0) return;

  yield `a boulder falls ${gravity}`;
  if (event.type !== 'gravity' && gravity !== 'down')
    yield 'a boulder falls with gravity that was set earlier';
  if (gravity !== 'down' && turn.earlier.has('respawned') && event.type !== 'gravity')
    yield 'a boulder falls with gravity that was set before a respawn';
  if (!isPoised && !turn.earlier.has('boulder-fell')) yield 'a boulder falls one tile and comes to rest';
  if (isPoised) {
    // Only a boulder with room to go on shows that it has had a turn too many.
    yield* ['a boulder has further to fall', `${action} and a boulder has further to fall`];
    for (const each of turn.since((earlier) => earlier.has('board-shown')))
      if (!each.next.boulders.equals(each.after.boulders)) yield `${each.action} while a boulder is falling`;
  }
  for (const { to } of falls) {
    if (falls.some(({ from }) => from === to))
      yield* ['boulders fall in a line', `boulders fall ${gravity} in a line`];
    else if (falls.length > 1) yield 'boulders fall apart from each other';
    if (CAVE.next(to, gravity) === undefined) yield `a boulder falls to the ${EDGES[gravity]} edge`;
    if (before.lava.has(to)) yield 'a boulder falls into lava';
    if (to === after.spawn) yield 'a boulder falls onto the spawn tile';
  }
  const hit = turn.all('life-lost').find(({ cause }) => cause === 'boulder');
  if (hit && falls.at(-1)!.to !== hit.tile) yield 'a boulder falls after another has hit the player';
}

const FATES = {
  respawned: 'the player respawns',
  'out-of-lives': 'the last life is lost',
  'spawn-under-lava': 'lava blocks the respawn',
  'spawn-under-boulder': 'a boulder blocks the respawn',
} as const;

export function* lifeFeatures(turn: TurnInGame): Features {
  const { after, facts } = turn;
  const losses = turn.all('life-lost');
  if (losses.length > 1) yield 'one round costs two lives';
  for (const loss of losses) {
    const { rule } = facts[facts.indexOf(loss) + 1]!;
    const [fate, harm] = [FATES[rule as keyof typeof FATES], `${NOUNS[loss.cause]} costs a life`];
    yield* ['a life is lost', harm, fate, `${harm} and ${fate}`, `${turn.action} and ${harm}`];
    if (after.status === 'lost' && loss.tile !== after.spawn)
      yield 'the game is lost away from the spawn tile';
    if (rule === 'respawned' && loss.tile !== after.spawn) yield 'the player respawns from another tile';
    if (rule.startsWith('spawn-under')) {
      yield 'the respawn is blocked';
      if (after.lavaMode !== 'off') yield `${fate} in ${lavaRule(after)!.name}`;
    }
    if (rule === 'out-of-lives' && after.lava.has(after.spawn))
      yield 'the last life is lost with lava on the spawn tile';
    if (rule === 'out-of-lives' && after.boulders.has(after.spawn))
      yield 'the last life is lost with a boulder on the spawn tile';
  }
}
