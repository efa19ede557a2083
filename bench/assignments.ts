// How many one-line mistakes in an assignment's model are exposed: by its examples, by AFL++, and by what we learn.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Random } from '../src/core/random.ts';
import { CAVERUN, node, ROOT, scratch, SEED, time } from './measure.ts';
import { compiledRunner, mutantsOf, type Runner, withMutants } from './mutants.ts';

const SHARED = join(ROOT, '../shared');
const MODELS = {
  harbour: ['assignments/harbour/model.c', 'assignments/harbour/examples'],
  thaw: ['assignments/thaw/model.c', 'assignments/thaw/examples'],
  cs_caverun: ['programs/cs_caverun.c', 'examples/caverun'],
} as const;

const MUTANTS = 200;
const FUZZING_SECONDS = 60;
const TIMEOUT = 1000;
const TYPEABLE = /^[ -~\n]*$/;

const inputsIn = (folder: string, isWanted: (name: string) => boolean): string[] =>
  readdirSync(folder)
    .filter(isWanted)
    .map((name) => readFileSync(join(folder, name), 'latin1'));
const isInput = (name: string): boolean => name.endsWith('.in');

/** The corpus that AFL++ grows from the examples. */
function fuzzed(folder: string): string[] {
  const [program, found] = [`${folder}-afl`, `${folder}-found`];
  const env = {
    ...process.env,
    AFL_NO_UI: '1',
    AFL_NO_AFFINITY: '1',
    AFL_SKIP_CPUFREQ: '1',
    AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES: '1',
  };
  const run = (command: string, ...args: string[]): unknown =>
    execFileSync(command, args, { env, stdio: 'ignore' });
  run('afl-cc', join(folder, 'model.c'), '-o', program, '-lm');
  run(
    'afl-fuzz',
    '-V',
    `${FUZZING_SECONDS}`,
    '-s',
    `${SEED}`,
    '-i',
    join(folder, 'examples'),
    '-o',
    found,
    program,
  );
  return inputsIn(join(found, 'default/queue'), (name) => name.startsWith('id:'));
}

/** Whether a program differs from the model on one of some inputs. Those on which the model breaks down are dropped. */
function exposerOf(model: Runner, inputs: readonly string[]): (program: Runner) => boolean {
  const cases = inputs
    .map((input) => [input, model(input)] as const)
    .filter(([, output]) => output !== undefined);
  return (program) => cases.some(([input, output]) => program(input) !== output);
}

export function assignments(): void {
  process.env['XDG_CACHE_HOME'] = scratch('cache');
  console.log('\n| Model | Learnt in | Mistakes | Examples | AFL++ | Typeable | Suite | `check` |');
  for (const [name, [model, examples]] of Object.entries(MODELS)) {
    const [folder, suite] = [scratch(name), scratch(`${name}-suite`)];
    mkdirSync(folder);
    cpSync(join(SHARED, model), join(folder, 'model.c'));
    const filter = (path: string): boolean => isInput(path) || path === join(SHARED, examples);
    cpSync(join(SHARED, examples), join(folder, 'examples'), { recursive: true, filter });
    const seconds = time(() => node([CAVERUN, 'suite', suite, '--game', folder])) / 1000;

    const [source, corpus] = [readFileSync(join(folder, 'model.c'), 'utf8'), fuzzed(folder)];
    const right = compiledRunner(source, scratch('right'), TIMEOUT)!;
    const exposers = [
      inputsIn(join(folder, 'examples'), isInput),
      corpus,
      corpus.filter((input) => TYPEABLE.test(input)),
      inputsIn(suite, isInput),
    ].map((inputs) => exposerOf(right, inputs));

    const verdicts: boolean[][] = [];
    for (const mutant of new Random(SEED).shuffled(mutantsOf(source)).slice(0, MUTANTS)) {
      const code = withMutants(source, [mutant]);
      const program = compiledRunner(code, scratch('mutant'), TIMEOUT);
      if (!program) continue;
      const exposed = exposers.map((exposes) => exposes(program));
      writeFileSync(scratch('mutant.c'), code);
      const check = [CAVERUN, 'check', scratch('mutant.c'), '--game', folder, '--seed', `${SEED}`];
      // `check` begins with the suite.
      verdicts.push([...exposed, exposed.at(-1)! || spawnSync(process.execPath, check).status === 1]);
    }
    // A change that nothing exposes is taken to be no mistake.
    const mistakes = verdicts.filter((verdict) => verdict.includes(true));
    const counts = mistakes[0]!.map((_, method) => mistakes.filter((verdict) => verdict[method]).length);
    console.log(`| ${[name, `${seconds.toFixed(0)} s`, mistakes.length, ...counts].join(' | ')} |`);
  }
}
