import type { Solution } from '../game.ts';
import { PositionTable } from '../position-table.ts';
import { count } from '../words.ts';
import { moveEvent, type TrafficEvent } from './events.ts';
import { Positions } from './positions.ts';
import type { TrafficState } from './state.ts';

/** Ten times the largest puzzle without one-square vehicles. Only those can make a search this wide. */
const BUDGET = 5_000_000;

/** Breadth first, so the first win is a shortest one. The table's order is the queue. */
export function solve(state: TrafficState, budget = BUDGET): Solution<TrafficEvent> {
  const positions = new Positions(state);
  const table = new PositionTable(positions.words);
  const parents = [-1];
  let current = 0;
  table.add(positions.pack(state.board));
  let win = positions.isWin(table, 0) ? 0 : -1;
  const visit = (position: Int32Array): void => {
    if (!table.add(position)) return;
    parents.push(current);
    if (win < 0 && positions.isWin(table, table.size - 1)) win = table.size - 1;
  };
  for (; win < 0 && current < table.size; current++) {
    if (table.size > budget) return { outcome: 'gave up', explored: budget };
    positions.forEachNext(table, current, visit);
  }
  const explored = table.size;
  if (win < 0) {
    const reason = `the red car is not at the exit in any of the ${count(explored, 'position')} that can be reached`;
    return { outcome: 'impossible', reason, explored };
  }
  const events: TrafficEvent[] = [];
  for (let index = win; index > 0; index = parents[index]!) {
    events.unshift(moveEvent(positions.moveBetween(table, parents[index]!, index)));
  }
  return { outcome: 'won', events, usesOpenRuling: false, explored };
}

export function movesLeft(state: TrafficState): number | undefined {
  const solution = solve(state);
  return solution.outcome === 'won' ? solution.events.length : undefined;
}

/** `movesLeft` for every state of a puzzle at once. Any move can be taken back, so it searches out from the wins. */
export function movesLeftIn(start: TrafficState): { from(state: TrafficState): number | undefined } {
  const positions = new Positions(start);
  const table = reachable(positions, start);
  const moves = new Int16Array(table.size).fill(-1);
  const queue: number[] = [];
  for (let index = 0; index < table.size && table.size <= BUDGET; index++) {
    if (!positions.isWin(table, index)) continue;
    moves[index] = 0;
    queue.push(index);
  }
  for (const index of queue) {
    positions.forEachNext(table, index, (position) => {
      const next = table.find(position);
      if (moves[next]! >= 0) return;
      moves[next] = moves[index]! + 1;
      queue.push(next);
    });
  }
  return {
    from({ board }) {
      const left = moves[table.find(positions.pack(board))] ?? -1;
      return left < 0 ? undefined : left;
    },
  };
}

/** How many positions can be reached, counting on past a win. */
export function countPositions(start: TrafficState): number {
  return reachable(new Positions(start), start).size;
}

function reachable(positions: Positions, start: TrafficState): PositionTable {
  const table = new PositionTable(positions.words);
  const visit = (position: Int32Array): void => void table.add(position);
  visit(positions.pack(start.board));
  for (let index = 0; index < table.size && table.size <= BUDGET; index++)
    positions.forEachNext(table, index, visit);
  return table;
}
