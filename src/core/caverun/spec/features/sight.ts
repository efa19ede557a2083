import { CAVE, Layer } from '../../layers/layer.ts';
import { squaredDistance } from '../../rules/light.ts';
import { castRay, opaqueTiles, shadowed } from '../../rules/shadows.ts';
import type { Features, TurnInGame } from './turn-in-game.ts';

// prettier-ignore
const HEADINGS = ['up and left', 'up', 'up and right', 'left', '', 'right', 'down and left', 'down', 'down and right'];

export function* sightFeatures(turn: TurnInGame): Features {
  const { before, after, event } = turn;
  const [dark, shade] = [turn.all('light-limited')[0]?.hidden, turn.all('shadows-cast')[0]?.hidden];
  if (event.type === 'light') {
    const radius = event.radius > 0 ? 'above 0' : event.radius < 0 ? 'below 0' : '0';
    // A wide light may hide nothing, and then looks the same as none.
    if (before.lightRadius < CAVE.width / 2)
      yield `the light is ${before.lightRadius > 0 ? 'on' : 'off'} and is given a radius ${radius === '0' ? 'of 0' : radius}`;
  }
  if (event.type === 'shadows' && !shade && !shadowed(after.player, opaqueTiles(after)).isEmpty)
    yield 'shadows are switched off';
  for (const [hidden, cause] of [
    [dark, 'darkness'],
    [shade, 'shadow'],
  ] as const) {
    if (!hidden || hidden.isEmpty) continue;
    yield `some tiles are in ${cause}`;
    if (turn.isRound) yield `a round ends with tiles in ${cause}`;
    if (turn.has('won'))
      yield* ['the winning board has hidden tiles', `the winning board has tiles in ${cause}`];
    if (after.status === 'lost')
      yield* ['the losing board has hidden tiles', `the losing board has tiles in ${cause}`];
    if (turn.has('respawned')) yield `the player respawns with tiles in ${cause}`;
    if (!hidden.and(after.lava).without(after.player).isEmpty) yield `lava is in ${cause}`;
  }
  if (dark) yield* lightFeatures(turn, dark);
  if (dark && shade && !dark.minus(shade).isEmpty && !shade.minus(dark).isEmpty)
    yield 'the light and shadows both hide tiles';
  if (shade) yield* shadowFeatures(turn, shade);
}

function* lightFeatures({ after: { player, lightRadius } }: TurnInGame, dark: Layer): Features {
  const distances = CAVE.tiles.map((tile) => squaredDistance(player, tile));
  yield 'the light is on';
  yield `the light's radius is ${lightRadius === 1 ? '1' : lightRadius < CAVE.width ? 'from 2 to 9' : '10 or more'}`;
  if (distances.includes(lightRadius ** 2)) yield "a tile is exactly at the light's radius";
  if (distances.includes(lightRadius ** 2 + 1)) yield "a tile is just beyond the light's radius";
  if (dark.isEmpty) yield 'the light reaches every tile';
  if (distances.some((distance) => distance > (CAVE.width - 1) ** 2 && distance <= lightRadius ** 2))
    yield 'the light reaches a tile that is more than 9 away';
}

function* shadowFeatures({ before, after }: TurnInGame, shade: Layer): Features {
  const { player, lava } = after;
  const opaque = opaqueTiles(after);
  const differsWith = (other: Layer): boolean => !shadowed(player, other).equals(shade);
  yield 'shadows are on';
  if (opaque.has(player)) return yield "the player's own tile is opaque";
  for (const [layer, noun] of [
    [after.walls, 'a wall'],
    [after.boulders, 'a boulder'],
    [after.gems, 'a gem'],
  ] as const)
    if (differsWith(opaque.minus(layer))) yield `${noun} casts a shadow`;
  if (differsWith(opaque.minus(lava))) yield 'something under lava casts a shadow';
  if (differsWith(opaque.or(lava))) yield 'a ray passes through lava';
  if (differsWith(opaque.or(after.exits)))
    yield `a ray passes through ${after.exitsOpen ? 'an open' : 'a locked'} exit`;
  if (differsWith(opaque.minus(after.boulders).or(before.boulders)))
    yield 'a boulder falls and takes its shadow with it';
  if (!shade.and(opaque).isEmpty) yield 'one opaque tile hides another';

  const headings = new Set<number>();
  for (const target of opaque.isEmpty ? [] : CAVE.tiles) {
    const [rows, cols] = [CAVE.row(target) - CAVE.row(player), CAVE.col(target) - CAVE.col(player)];
    const { stop, grazes, hidden } = meetsCorners(rows, cols)
      ? castRay(player, target, opaque)
      : { stop: target, grazes: [], hidden: shade.has(target) };
    if (stop === undefined && hidden) {
      const touch = grazes.some((a) =>
        grazes.some((b) => a.side !== b.side && squaredDistance(a.tile, b.tile) === 2),
      );
      yield* [
        'a ray grazes a corner on each side',
        `a ray passes between two corners that ${touch ? 'touch' : 'are apart'}`,
      ];
    } else if (hidden) headings.add(3 * Math.sign(rows) + Math.sign(cols) + 4);
    else if (grazes.length > 0) yield `a ray grazes a corner on its ${grazes[0]!.side} side only`;
  }
  for (const heading of headings) yield `a ray that goes ${HEADINGS[heading]} is stopped`;
}

/** A ray between the centres of two tiles goes through corners only if its slope is of two odd numbers. */
function meetsCorners(rows: number, cols: number): boolean {
  return rows !== 0 && (rows & -rows) === (cols & -cols);
}
