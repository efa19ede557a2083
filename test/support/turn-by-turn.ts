/**
 * A Caverun program whose turns are known, as they are for one that we compile. A turn's output is what the program
 * has printed with its line, and had not without it.
 * @param change May alter each turn's text, given its line and number.
 */
export function turnByTurn(play, change = (text) => text, end = 'exited') {
  return (input) => {
    const [whole, lines] = [play(input), input.trimEnd().split('\n')];
    const start = lines.includes('s') ? lines.indexOf('s') : Infinity;
    // When input ends in setup, a board follows that belongs to no line.
    const atTheEnd = (count) => play(`${lines.slice(0, count).join('\n')}\n`);
    const lengthAfter = (count) => {
      const text = atTheEnd(count);
      const features = text.indexOf('Enter map features:\n');
      if (count > start || features < 0) return text.length;
      const setup = /^(?:Invalid.*\n)*/.exec(text.slice(features + 'Enter map features:\n'.length));
      return features + 'Enter map features:\n'.length + setup[0].length;
    };
    const ends = [
      ...Array.from({ length: lines.length + 1 }, (_, count) => lengthAfter(count)),
      whole.length,
    ];
    const turns = ends.map((to, turn) => ({
      output: change(whole.slice(ends[turn - 1] ?? 0, to), lines[turn - 1] ?? '', turn),
      features: [],
    }));
    return { stdout: turns.map(({ output }) => output).join(''), turns, end };
  };
}
