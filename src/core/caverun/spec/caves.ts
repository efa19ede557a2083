import type { Random } from '../../random.ts';
import { CAVE } from '../layers/layer.ts';
import { type CaverunEvent, type Feature, type Position, toEvent } from '../rules/events.ts';

// Setups for generated games. They may hold commands that are unfair at a stage, which are dropped later.

const LAST = CAVE.width - 1;

/** Letters that mean nothing at any stage. */
export const UNKNOWN_COMMANDS = ['x', 'z', 'k'];

/** Shapes of lava that keep moving, or keep still, under Game Of Lava. */
const LAVA_SHAPES = [
  ['###'],
  ['#', '#', '#'],
  ['##', '##'],
  ['.#.', '..#', '###'],
  ['#.', '##'],
  ['#.', '.#'],
];

export function randomCave(random: Random, stage: string): CaverunEvent[] {
  const spawn = { row: biased(random), col: biased(random) };
  const refused =
    stage === '1.2' || random.chance(3) ? times(random.between(1, 3), () => offBoard(random)) : [];
  const spawns = [...refused, spawn].map((at) => toEvent({ type: 'spawn', at }));
  const tie = stage >= '2.4' && random.chance(stage === '2.4' ? 35 : 3);
  const placed = tie ? tieCave(random, spawn) : features(random, stage, spawn);
  if ((stage === '1.3' || stage === '1.4') && random.chance(30))
    placed.splice(
      random.between(0, placed.length),
      0,
      toEvent({ type: 'unknown', letter: random.pick(UNKNOWN_COMMANDS) }),
    );
  return [...spawns, ...placed];
}

/** Rules meet where things are close together, so most caves crowd them round the spawn. */
function features(random: Random, stage: string, spawn: Position): CaverunEvent[] {
  const radius =
    stage < '2.1' ? random.pick([1, 3, LAST]) : random.pick([1, 2, 2, 2, 3, 3, stage === '4.2' ? LAST : 4]);
  const around = (centre: number): number =>
    random.between(Math.max(centre - radius, 0), Math.min(centre + radius, LAST));
  const near = (): Position => ({ row: around(spawn.row), col: around(spawn.col) });
  const strays = stage === '1.4' || stage === '1.5' ? 25 : 2;
  const spot = (): Position => (random.chance(strays) ? offBoard(random) : near());
  const some = (feature: Feature, most: number, least = 0): CaverunEvent[] =>
    times(random.between(least, most), () => toEvent({ type: 'place', feature, at: spot() }));

  const rectangles = times(stage === '1.5' ? random.between(1, 4) : +random.chance(12), () => {
    const from = spot();
    const size = (): number => random.pick([0, 0, 1, 1, 2, 3, 5]);
    return toEvent({ type: 'rectangle', from, to: { row: from.row + size(), col: from.col + size() } });
  });
  const entities = [
    ...some('wall', Math.min(radius, 5), +(stage === '1.3')),
    ...some('boulder', 1 + 2 * Math.min(radius, 4), +(stage >= '3.2')),
    ...(random.chance(25) ? boulderRun(random, near()) : []),
    ...some('gem', random.pick([0, 1, 2, 4])),
    ...some('exit', 2, +(stage === '2.5')),
    ...rectangles,
  ];
  const shapes = times(random.between(0, 2), () =>
    lavaShape(random, random.chance(60) ? near() : corner(random)),
  );
  const lava =
    stage < '4.1' || random.chance(stage === '4.2' ? 35 : 0)
      ? []
      : [...some('lava', radius + 1), ...shapes.flat()];
  return [...random.shuffled(entities), ...lava];
}

function boulderRun(random: Random, { row, col }: Position): CaverunEvent[] {
  const down = +random.chance(60);
  return times(random.between(2, 3), (index) =>
    toEvent({
      type: 'place',
      feature: 'boulder',
      at: { row: row - down * index, col: col + (1 - down) * index },
    }),
  );
}

function lavaShape(random: Random, { row, col }: Position): CaverunEvent[] {
  return random.pick(LAVA_SHAPES).flatMap((line, down) =>
    [...line.matchAll(/#/g)].map(({ index }) => {
      const at = { row: (row + down) % CAVE.width, col: (col + index) % CAVE.width };
      return toEvent({ type: 'place', feature: 'lava', at });
    }),
  );
}

/** Walls that leave a multiple of 16 tiles to collect, so that completion lands on a rounding tie. */
function tieCave(random: Random, spawn: Position): CaverunEvent[] {
  const walls = CAVE.tiles.length - 1 - random.pick([96, 96, 64]);
  // The walls fill rows from the far side of the spawn.
  const rowAt = (index: number): number => (spawn.row < CAVE.width / 2 ? LAST - index : index);
  return times(Math.ceil(walls / CAVE.width), (index) => {
    const width = Math.min(walls - index * CAVE.width, CAVE.width);
    return toEvent({
      type: 'rectangle',
      from: { row: rowAt(index), col: 0 },
      to: { row: rowAt(index), col: width - 1 },
    });
  });
}

/** A row or column, often at an edge. */
function biased(random: Random): number {
  return random.chance(25) ? random.pick([0, LAST]) : random.between(0, LAST);
}

function corner(random: Random): Position {
  return { row: random.pick([0, LAST - 1, LAST]), col: random.pick([0, LAST - 1, LAST]) };
}

function offBoard(random: Random): Position {
  const off = (): number =>
    random.chance(70) ? random.pick([-1, CAVE.width]) : random.pick([-99, -10, 11, 25, 99]);
  const [row, col] = random.pick([
    [off(), biased(random)],
    [biased(random), off()],
    [off(), off()],
  ] as const);
  return { row, col };
}

function times<Item>(amount: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: amount }, (_, index) => make(index));
}
