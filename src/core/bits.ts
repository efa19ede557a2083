export function lowestBit(word: number): number {
  return 31 - Math.clz32(word & -word);
}

/** Adds up the bits in pairs, then in fours, and then in bytes. */
export function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
