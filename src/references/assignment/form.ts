import { EXITED, type Observation } from './observation.ts';

/** The numbers that a line may have in one of its places. */
export interface Range {
  least: number;
  most: number;
}

/** One of the examples' lines. */
export interface Use {
  readonly example: Observation;
  readonly line: number;
}

/** Its text and its numbers in turn, so that the numbers are at the odd indexes. */
export const wordsOf = (line: string): string[] => line.split(/(-?\d+(?:\.\d+)?)/);

/** The calls that read each value of a line. */
export function readersOf({ example, line }: Use): string {
  return example.sitesAt(line).filter(Boolean).join();
}

/** A kind of line that the examples show at one place in the model: its words, its numbers and who reads them. */
export class Form {
  /** By index among the words. All other words are always the same. */
  readonly ranges = new Map<number, Range>();
  readonly uses: Use[] = [];
  /** The places that it has led to. */
  readonly next = new Set<string>();

  constructor(
    readonly place: string,
    private readonly words: readonly string[],
    readonly readers: string,
    variable: readonly number[],
  ) {
    for (const index of variable) this.ranges.set(index, { least: Infinity, most: -Infinity });
  }

  /** Its first word, unless that is a number like any other. */
  get command(): string | undefined {
    const [text = '', number] = this.words;
    return /\S+/.exec(text)?.[0] ?? (this.ranges.has(1) ? undefined : number);
  }

  get alwaysExits(): boolean {
    return this.next.size === 1 && this.next.has(EXITED);
  }

  add(use: Use): void {
    const words = wordsOf(use.example.lines[use.line]!);
    for (const index of this.ranges.keys()) this.widen(index, Number(words[index]));
    this.uses.push(use);
    this.next.add(use.example.places[use.line + 1]!);
  }

  widen(index: number, value: number): void {
    const range = this.ranges.get(index)!;
    [range.least, range.most] = [Math.min(range.least, value), Math.max(range.most, value)];
  }

  allows(words: readonly string[]): boolean {
    return (
      words.length === this.words.length &&
      words.every((word, index) => {
        const range = this.ranges.get(index);
        return range
          ? isPlainInteger(word) && +word >= range.least && +word <= range.most
          : word === this.words[index];
      })
    );
  }

  /** @param numbers One for each range. */
  spell(numbers: readonly number[]): string {
    let next = 0;
    return this.words.map((word, index) => (this.ranges.has(index) ? numbers[next++] : word)).join('');
  }

  numbersIn(line: string): number[] {
    const words = wordsOf(line);
    return [...this.ranges.keys()].map((index) => Number(words[index]));
  }
}

export const isPlainInteger = (word: string): boolean =>
  Number.isSafeInteger(+word) && String(+word) === word;
