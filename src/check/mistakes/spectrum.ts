import { countBits, lowestBit } from '../../core/bits.ts';
import { isBadEnd } from '../differences/difference.ts';
import type { Result } from '../differences/judge.ts';
import type { Feature } from '../features.ts';
import type { Failure } from './failures.ts';

/** That a turn had a feature, or came after one that did. */
export interface Clue {
  readonly feature: Feature;
  readonly isEarlier: boolean;
}

/** One bit for each row of a spectrum. */
export type Rows = Uint32Array;

/** More tell nothing new, and memory must not grow with `--fuzz`. */
const MOST_PASSING_ROWS = 60_000;

/**
 * Which turns had which features, and which of them went right: the table of spectrum-based fault localisation.
 * A turn that prints nothing shares a row with the next that does, as only that one can show it to be wrong.
 */
export class Spectrum {
  private readonly columns = new Map<Feature, number[]>();
  private readonly passing: number[] = [];
  /** The last row of each run that went right. */
  private readonly passingRuns: number[] = [];
  /** For each row, the row after its run's last. */
  private readonly runEnds: number[] = [];
  private readonly rowOfFailure = new WeakMap<Failure, number>();
  private readonly firstRows = new WeakMap<Result, number>();

  /** Adds a result's turns, as far as the last of its failures. */
  add(result: Result, failures: readonly Failure[], isWholeGame: boolean): void {
    if (failures.length === 0 && this.runEnds.length > MOST_PASSING_ROWS) return;
    const { turns, setupLines } = result.expected;
    const traced = (result.run.pastFault ?? result.run).turns;
    const first = this.runEnds.length;
    const last = failures.at(-1)?.difference.turn ?? turns.length - 1;
    let row = first;
    for (let turn = 0; turn <= last; turn++) {
      const own = failures.filter(({ difference }) => difference.turn === turn);
      // A crash is in its own turn, whatever came silently before it.
      if (own.some(({ difference }) => isBadEnd(difference.kind)) && turns[turn - 1]?.shows === 'nothing')
        row++;
      for (const feature of turns[turn]!.features()) this.mark(feature, row);
      const ran = traced?.[turn + setupLines]?.features ?? [];
      for (let index = 0; index < ran.length; index++) this.mark(ran[index]!, row);
      for (const failure of own) this.rowOfFailure.set(failure, row);
      if (own.length === 0 && turns[turn]!.shows === 'nothing' && turn < last) continue;
      if (!result.differences.some((difference) => difference.turn === turn)) setBit(this.passing, row);
      row++;
    }
    if (isWholeGame && result.differences.length === 0) setBit(this.passingRuns, row - 1);
    this.firstRows.set(result, first);
    while (this.runEnds.length < row) this.runEnds.push(row);
  }

  /** All the clues that are true of a failure. */
  cluesOf(failure: Failure): Clue[] {
    const [first, row] = [this.firstRows.get(failure.result)!, this.rowOfFailure.get(failure)!];
    return [...this.columns].flatMap(([feature, column]) => {
      let earliest = first;
      while (earliest < row && !hasBit(column, earliest)) earliest++;
      const scopes = [...(hasBit(column, row) ? [false] : []), ...(hasBit(column, earliest) ? [true] : [])];
      return scopes.map((isEarlier) => ({ feature, isEarlier }));
    });
  }

  holds({ feature, isEarlier }: Clue, failure: Failure): boolean {
    const [first, row] = [this.firstRows.get(failure.result)!, this.rowOfFailure.get(failure)!];
    const column = this.columns.get(feature)!;
    for (let each = isEarlier ? first : row; each <= row; each++) if (hasBit(column, each)) return true;
    return false;
  }

  /** @param rows Is filled and given back, as there are thousands of clues. */
  rowsWith({ feature, isEarlier }: Clue, rows: Rows): Rows {
    const column = this.columns.get(feature)!;
    for (let word = 0; word < rows.length; word++) rows[word] = word < column.length ? column[word]! : 0;
    const { runEnds } = this;
    for (let row = 0; isEarlier && row < runEnds.length;) {
      const later = rows[row >>> 5]! >>> row;
      if (later === 0) row = (row | 31) + 1;
      else setBits(rows, (row += lowestBit(later)), (row = runEnds[row]!));
    }
    return rows;
  }

  rowsOf(failures: Iterable<Failure>): Rows {
    const rows = this.rowsFrom([]);
    for (const failure of failures) setBit(rows, this.rowOfFailure.get(failure)!);
    return rows;
  }

  get passedTurns(): Rows {
    return this.rowsFrom(this.passing);
  }

  get passedRuns(): Rows {
    return this.rowsFrom(this.passingRuns);
  }

  private rowsFrom(words: readonly number[]): Rows {
    const rows = new Uint32Array(Math.ceil(this.runEnds.length / 32));
    rows.set(words);
    return rows;
  }

  private mark(feature: Feature, row: number): void {
    let column = this.columns.get(feature);
    if (!column) this.columns.set(feature, (column = []));
    setBit(column, row);
  }
}

export function countShared(a: Rows, b: Rows): number {
  let shared = 0;
  for (let index = 0; index < a.length; index++) shared += countBits(a[index]! & b[index]!);
  return shared;
}

const hasBit = (words: ArrayLike<number>, bit: number): boolean =>
  ((words[bit >>> 5] ?? 0) & (1 << bit)) !== 0;

/** From one bit, up to but not including another. */
function setBits(words: Rows, from: number, to: number): void {
  for (let bit = from; bit < to; bit = (bit | 31) + 1)
    words[bit >>> 5]! |= (-1 << bit) & (to > (bit | 31) ? -1 : ~(-1 << to));
}

function setBit(words: number[] | Rows, bit: number): void {
  while (Array.isArray(words) && words.length <= bit >>> 5) words.push(0);
  words[bit >>> 5]! |= 1 << bit;
}
