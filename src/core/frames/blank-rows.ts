/**
 * A board's lines as a program printed them, with the blank ones put back where they best match the board that was due.
 * Undefined if there are too many or too few.
 * @param mayBeBlank Whether a line that should show something can be all spaces.
 */
export function withBlankRows(
  due: readonly string[],
  printed: readonly string[],
  mayBeBlank: (line: number) => boolean,
): string[] | undefined {
  const blanks = due.length - printed.length;
  if (blanks <= 0) return blanks === 0 ? [...printed] : undefined;
  // For each number of blanks that have been put in, the best way to have got this far.
  let ways: ({ lines: string[]; cost: number } | undefined)[] = [{ lines: [], cost: 0 }];
  for (const [index, line] of due.entries()) {
    ways = Array.from({ length: blanks + 1 }, (_, used) => {
      const options = [
        { way: ways[used], text: printed[index - used] },
        { way: ways[used - 1], text: line.trim() === '' || mayBeBlank(index) ? '' : undefined },
      ].flatMap(({ way, text }) =>
        way && text !== undefined
          ? { lines: [...way.lines, text], cost: way.cost + distance(line, text) }
          : [],
      );
      return options.sort((a, b) => a.cost - b.cost)[0];
    });
  }
  return ways[blanks]?.lines;
}

function distance(a: string, b: string): number {
  let differing = 0;
  for (let at = 0; at < Math.max(a.length, b.length); at++) differing += +((a[at] ?? ' ') !== (b[at] ?? ' '));
  return differing;
}
