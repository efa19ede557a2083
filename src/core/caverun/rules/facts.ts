import type { Trace, TracedTurn } from '../../game/trace.ts';
import type { Direction, Tile } from '../../grid.ts';
import type { Layer } from '../layers/layer.ts';
import type { Feature, Position } from './events.ts';
import type { CaverunState, Entity } from './state.ts';

export type Obstacle = Entity | 'edge';

export type Hazard = 'boulder' | 'lava';

/** The details that each rule reports. `rules.ts` states the rules themselves. */
interface Details {
  spawned: { tile: Tile };
  'spawn-refused': { at: Position };
  placed: { feature: Feature; tile: Tile };
  'placed-on-lava': { tiles: Layer };
  'place-off-board': { feature: Feature; at: Position };
  'place-occupied': { feature: Feature; tile: Tile; by: Entity | 'player' };
  'rectangle-placed': { from: Tile; to: Tile };
  'rectangle-off-board': object;
  'rectangle-occupied': { tile: Tile; by: Entity | 'player' };
  'rectangle-swapped': object;
  'unknown-ignored': object;
  'setup-abandoned': object;
  started: object;

  stepped: { from: Tile; to: Tile; direction: Direction };
  'step-blocked': { from: Tile; direction: Direction; by: Obstacle };
  rested: object;
  'dirt-collected': { tile: Tile; points: number };
  'gem-collected': { tile: Tile; points: number };
  'exits-opened': object;
  won: object;
  dashed: { first: Direction; second: Direction };
  'dash-cancelled': object;
  'out-of-breath': object;
  'dashed-after-gravity': object;
  'gravity-changed': object;

  'boulder-fell': { order: number; from: Tile; to: Tile };
  'boulder-stayed': { order: number; from: Tile; by: Obstacle };

  'life-lost': { tile: Tile; cause: Hazard };
  respawned: object;
  'out-of-lives': object;
  'spawn-under-lava': object;
  'spawn-under-boulder': object;
  'spawn-under-both': object;

  'lava-mode-set': object;
  'lava-code-missing': object;
  'lava-evolved': { before: Layer };
  'lava-evolved-with-gravity': object;

  'light-set': object;
  'shadows-toggled': object;
  'light-limited': { hidden: Layer };
  'shadows-cast': { hidden: Layer };
  'lava-in-shadow': { tiles: Layer };
  'board-shown': object;

  'score-told': object;
  'statistics-told': object;
  'nothing-collectible': object;
  quit: object;
}

export type RuleName = keyof Details;

export type FactOf<Name extends RuleName> = {
  [Each in Name]: { readonly rule: Each } & Readonly<Details[Each]>;
}[Name];

export type CaverunFact = FactOf<RuleName>;

export type CaverunTrace = Trace<CaverunState, CaverunFact>;

export type CaverunTurn = TracedTurn<CaverunState, CaverunFact>;

/** The facts of a turn that the named rules reported, in order. */
export function factsOf<Name extends RuleName>(turn: CaverunTurn, ...names: Name[]): FactOf<Name>[] {
  const wanted: readonly RuleName[] = names;
  return turn.moments.map(({ fact }) => fact).filter((fact) => wanted.includes(fact.rule)) as FactOf<Name>[];
}

/** Whether a fact names a tile. */
export function concerns(fact: CaverunFact, tile: Tile): boolean {
  return (
    ('tile' in fact && fact.tile === tile) ||
    ('from' in fact && fact.from === tile) ||
    ('to' in fact && fact.to === tile)
  );
}
