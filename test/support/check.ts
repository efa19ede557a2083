import { suiteOf } from '../../src/check/cases/suite.ts';
import { check } from '../../src/check/check.ts';
import { markProgram } from '../../src/check/marks.ts';
import { caverun } from '../../src/core/caverun/index.ts';
import { referenceOf } from '../../src/references/specs.ts';
import { play as plainCaverun } from '../programs/plain-caverun.js';

export const CAVERUN_RULES = await referenceOf(caverun);

/** A function as a program, which is far quicker than a process. It gives its output, or more of a run. */
export function programOf(play, more = {}) {
  async function run({ input, files }) {
    const result = play(input, files);
    const given = typeof result === 'string' ? { stdout: result } : result;
    return { stdout: '', stderr: '', end: 'exited', status: 0, ...given };
  }
  return { run, runAfresh: run, ...more };
}

const suites = new Map();

export const suiteFor = (reference) =>
  suites.get(reference) ?? suites.set(reference, suiteOf(reference)).get(reference);

export async function checkFunction(play, options = {}, whole = CAVERUN_RULES) {
  const reference = options.stage ? whole.upTo(options.stage) : whole;
  return check(reference, await suiteFor(reference), programOf(play, options.probes), {
    games: 2000,
    seed: 1,
    ...options,
  });
}

export const checkQuirks = (quirks, options) =>
  checkFunction((input) => plainCaverun(input, quirks), options);

export async function markFunction(play, options, reference = CAVERUN_RULES) {
  return markProgram(reference, await suiteFor(reference), programOf(play), options);
}
