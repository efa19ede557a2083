import { play } from '../test/programs/plain-caverun.js';
import { checkFunction } from '../test/support/check.ts';
import { median, report, SEED, time } from './measure.ts';

/** The checker's own work on a correct program, beside the least that knowing the right answers takes. */
export async function check(): Promise<void> {
  const answers = new Map<string, string>();
  const remember = (input: string): string => answers.set(input, play(input)).get(input)!;
  const { recorded, generated } = await checkFunction(remember, { seed: SEED });
  const [ours, theirs]: [number[], number[]] = [[], []];
  for (let round = 0; round < 5; round++) {
    const start = performance.now();
    await checkFunction((input) => answers.get(input), { seed: SEED });
    ours.push((performance.now() - start) / (recorded + generated));
    theirs.push(time(() => answers.forEach((_, input) => play(input))) / answers.size);
  }
  const [work, beside] = ['Making and judging a case, warm', 'A plain Caverun playing it'];
  report({ work, beside, unit: 'ms', ours: median(ours), theirs: median(theirs) });
}
