import type { BoardLayout } from './board-layout.ts';

/** All that is known of a program as a game, besides what it printed. It holds nothing of its rules. */
export interface Appearance {
  /** Empty for a program that plays no assignment that we know. */
  readonly name: string;
  readonly prompt: string;
  readonly layouts: readonly BoardLayout[];
}
