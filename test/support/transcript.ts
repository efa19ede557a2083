import { play } from '../programs/plain-caverun.js';

/** What a terminal shows when each line of some input is typed into the plain Caverun. */
export function transcriptOf(input, quirks = []) {
  const lines = input.trimEnd().split('\n');
  const printedBy = (amount) => play(lines.slice(0, amount).join('\n'), quirks);
  const inSetup = (amount) => amount > 0 && !lines.slice(0, amount).includes('s');
  // When input ends during setup the board is printed once more, which a player who types on never sees.
  const shownAfter = (amount) =>
    inSetup(amount) ? printedBy(amount).replace(/(?:[+|].*\n){23}\n$/, '') : printedBy(amount);
  return lines.reduce(
    (shown, line, index) => `${shown}${line}\n${shownAfter(index + 1).slice(shownAfter(index).length)}`,
    shownAfter(0),
  );
}
