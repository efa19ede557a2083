// A feature is something that a turn did. Those of a compiled program are numbers, as runtime.c makes them.

/** A clause that can follow "when", or a number that stands for a branch or a comparison. */
export type Feature = string | number;

const OUTCOME_BITS = 5;
export const WIDEST_GAP = 15;

export const addressOf = (feature: number): number => feature >>> OUTCOME_BITS;

export const blockAt = (address: number): number => (address << OUTCOME_BITS) >>> 0;

/** By how much the sides of a comparison differed, up to 15 either way. Undefined for a block that ran. */
export function gapOf(feature: number): number | undefined {
  const outcome = feature & ((1 << OUTCOME_BITS) - 1);
  return outcome === 0 ? undefined : outcome - 1 - WIDEST_GAP;
}
