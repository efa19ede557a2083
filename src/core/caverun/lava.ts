import type { Direction } from '../grid.ts';
import { DIRECTION_KEYS } from './events.ts';
import type { CaverunTrace } from './facts.ts';
import { loseLife } from './lives.ts';
import { Neighbours } from './neighbours.ts';
import type { CaverunState, LavaMode } from './state.ts';

interface LavaRule {
  readonly mode: LavaMode;
  readonly name: string;
  /** The steps that start the mode, when `L` follows them. */
  readonly code: string;
  readonly bornWith: 2 | 3;
  readonly survivesWith: readonly (2 | 3)[];
}

export const LAVA_RULES: Readonly<Record<Exclude<LavaMode, 'off'>, LavaRule>> = {
  life: { mode: 'life', name: 'Game Of Lava', code: 'wdsa', bornWith: 3, survivesWith: [2, 3] },
  seeds: { mode: 'seeds', name: 'Lava Seeds', code: 'wasd', bornWith: 2, survivesWith: [] },
};

const MODES = Object.values(LAVA_RULES);

export function lavaRule({ lavaMode }: CaverunState): LavaRule | undefined {
  return lavaMode === 'off' ? undefined : LAVA_RULES[lavaMode];
}

export function lavaTurn(state: CaverunState, afterGravity: boolean, trace?: CaverunTrace): void {
  const rule = lavaRule(state);
  if (rule) {
    const before = state.lava;
    const neighbours = new Neighbours(before);
    let lava = neighbours.exactly(rule.bornWith).minus(before);
    for (const count of rule.survivesWith) lava = lava.or(neighbours.exactly(count).and(before));
    state.lava = lava;
    trace?.report({ rule: 'lava-evolved', before, neighbours }, state);
    if (afterGravity && !lava.equals(before)) trace?.report({ rule: 'lava-evolved-with-gravity' }, state);
  }
  if (state.lava.has(state.player)) loseLife(state, 'lava', trace);
}

/** How much of a code has been typed after one more step. Both codes begin with `w`, and have no other. */
export function codeAfterStep(typed: string, direction: Direction): string {
  const key = DIRECTION_KEYS[direction];
  if (key === 'w') return key;
  if (typed === '') return '';
  const longer = typed + key;
  return MODES.some(({ code }) => code.startsWith(longer)) ? longer : '';
}

export function enterCode(state: CaverunState, trace?: CaverunTrace): void {
  const rule = MODES.find(({ code }) => code === state.lavaCode);
  if (rule) state.lavaMode = rule.mode;
  trace?.report({ rule: rule ? 'lava-mode-set' : 'lava-code-missing' }, state);
}
