import type { CaverunEvent } from '../dist/lib/index.js';

// The peers' model of the game: a grid of tile objects and a reducer for Immer drafts, as one would first write
// it. It covers what the benchmark's games do, which is never to lose a life or to win.

type Entity = 'empty' | 'dirt' | 'wall' | 'boulder' | 'gem';

export interface GridState {
  tiles: { entity: Entity; lava: boolean }[][];
  row: number;
  col: number;
  score: number;
  gravity: keyof typeof OFFSETS;
  tired: boolean;
  lavaOn: boolean;
  shadows: boolean;
}

const OFFSETS = { up: [-1, 0], left: [0, -1], down: [1, 0], right: [0, 1] } as const;

export function initialGrid(): GridState {
  const tiles = Array.from({ length: 10 }, () =>
    Array.from({ length: 10 }, () => ({ entity: 'dirt' as Entity, lava: false })),
  );
  return { tiles, row: 0, col: 0, score: 0, gravity: 'down', tired: false, lavaOn: false, shadows: false };
}

/** `before` is what to scan for boulders and lava: `state`, or the plain object under it, which is quicker to read. */
export function reduceGrid(state: GridState, before: GridState, event: CaverunEvent): void {
  switch (event.type) {
    case 'spawn':
      return void Object.assign(state, event.at);
    case 'place': {
      const { row, col } = event.at;
      const tile = state.tiles[row]![col]!;
      if (tile.entity !== 'dirt' || (row === state.row && col === state.col)) return;
      if (event.feature === 'lava') tile.lava = true;
      else tile.entity = event.feature as Entity;
      return;
    }
    case 'start':
      return void (state.tiles[state.row]![state.col]!.entity = 'empty');
    case 'shadows':
      return void (state.shadows = !state.shadows);
    case 'lava-code':
      return void (state.lavaOn = true);
    case 'score':
      return;
    case 'gravity':
      state.gravity = event.direction;
      break;
    case 'step':
      step(state, event.direction);
      break;
    case 'dash':
      if (!state.tired && step(state, event.first)) step(state, event.second);
      break;
    default:
  }
  state.tired = event.type === 'dash' && !state.tired;
  dropBoulders(state, before);
  if (state.lavaOn) evolveLava(state, before);
}

export function gridSummary({ tiles, row, col, score }: GridState): string {
  const where = (test: (tile: GridState['tiles'][0][0]) => boolean) =>
    tiles.flat().flatMap((tile, index) => (test(tile) ? index : []));
  return JSON.stringify([
    row * 10 + col,
    score,
    where(({ entity }) => entity === 'boulder'),
    where(({ lava }) => lava),
  ]);
}

function step(state: GridState, direction: GridState['gravity']): boolean {
  const [row, col] = [state.row + OFFSETS[direction][0], state.col + OFFSETS[direction][1]];
  const tile = state.tiles[row]?.[col];
  if (!tile || tile.entity === 'wall' || tile.entity === 'boulder') return false;
  if (tile.entity !== 'empty') state.score += (tile.entity === 'gem' ? 20 : 1) * (state.lavaOn ? 10 : 1);
  tile.entity = 'empty';
  [state.row, state.col] = [row, col];
  return true;
}

function dropBoulders(state: GridState, before: GridState): void {
  const [down, right] = OFFSETS[state.gravity];
  for (let index = 0; index < 100; index++) {
    const place = down + right > 0 ? 99 - index : index;
    const [row, col] = [Math.floor(place / 10), place % 10];
    if (before.tiles[row]![col]!.entity !== 'boulder') continue;
    const ahead = state.tiles[row + down]?.[col + right];
    if (ahead?.entity !== 'empty') continue;
    ahead.entity = 'boulder';
    state.tiles[row]![col]!.entity = 'empty';
  }
}

function evolveLava(state: GridState, { tiles }: GridState): void {
  const lava = tiles.map((row) => row.map((tile) => tile.lava));
  for (let row = 0; row < 10; row++) {
    for (let col = 0; col < 10; col++) {
      const was = lava[row]![col]!;
      let around = was ? -1 : 0;
      for (let y = row + 9; y <= row + 11; y++)
        for (let x = col + 9; x <= col + 11; x++) around += +lava[y % 10]![x % 10]!;
      const is = around === 3 || (was && around === 2);
      if (is !== was) state.tiles[row]![col]!.lava = is;
    }
  }
}
