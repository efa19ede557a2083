// Running other people's programs. They need the C programs beside the project, and for the rows beside the
// course's tool, AUTOTEST: the command that runs it, such as "python3 ../autotest/autotest.py".
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname } from 'node:path';
import { buildsOf, DEBUG, FILL, PLATFORM, SANITIZE, TRACE, WARN } from '../src/programs/compiling/flags.ts';
import { findToolchain } from '../src/programs/compiling/toolchain.ts';
import { TALLY_GAME, tallyInShell } from '../test/support/c-programs.ts';
import { planted, plantedClass } from '../test/support/planted-class.ts';
import { CAVERUN, commas, median, node, race, report, scratch, SEED, time } from './measure.ts';

const AUTOTEST = process.env['AUTOTEST'];
const [BUILD = []] = buildsOf(await findToolchain(undefined));
const FLAGS = [DEBUG, ...BUILD.filter((flag) => flag !== TRACE), ...PLATFORM].join(' ');
/** The same checks, less the flags that only make compiling and starting quicker. */
const ORDINARY_FLAGS = [DEBUG, ...WARN, ...SANITIZE, FILL, '-no-pie'].join(' ');
/** We look for no leaks, and name a crash's lines only once, so no one pays for either. */
const ASAN_OPTIONS = 'detect_leaks=0:symbolize=0';
const CORES = availableParallelism();

function write(name: string, text: string): string {
  mkdirSync(dirname(scratch(name)), { recursive: true });
  writeFileSync(scratch(name), text);
  return scratch(name);
}

/** Runs a line of shell in the scratch folder. */
function shell(line: string): string {
  const env = { ...process.env, ASAN_OPTIONS };
  return spawnSync('sh', ['-c', line], { cwd: scratch(''), env, encoding: 'utf8', maxBuffer: 2 ** 28 })
    .stdout;
}

/** The least that any checker must do: a loop over the inputs on each core. */
function shellLoop(program: string, folder: string): string {
  const inputs = readdirSync(scratch(folder));
  const loop = (core: number): string =>
    `for each in ${inputs.filter((_, index) => index % CORES === core).join(' ')}; do ${program} <${folder}/$each; done >/dev/null &`;
  return `${Array.from({ length: CORES }, (_, core) => loop(core)).join(' ')} wait`;
}

/** Writes the suite once. */
function suite(): string {
  node([CAVERUN, 'suite', scratch('suite')]);
  return scratch('suite');
}

function autotest(parameters: string): string {
  return `${AUTOTEST} -a ${suite()} -P '${parameters}\nenvironment_set={"ASAN_OPTIONS": "${ASAN_OPTIONS}"}'`;
}

/** Autotest names a program after its compiler's command, for which these flags are too long. */
const withFlags = (flags: string): string => `default_compilers={"c": [["cc", "@${write('flags', flags)}"]]}`;
const AUTOTEST_BUILDS = [
  ['autotest with the same checks', ORDINARY_FLAGS],
  ['autotest with all our flags', FLAGS],
] as const;

function besideAutotest(
  work: string,
  beside: string,
  rounds: number,
  ours: () => unknown,
  theirs: () => string,
): void {
  if (!AUTOTEST) return console.log(`| ${work} | ${beside} | | | Not measured: set AUTOTEST | |`);
  const line = theirs();
  const run = (): void => {
    if (!/[1-9]\d* tests passed/.test(shell(line))) throw new Error(`${line} passed no test`);
  };
  const times = race(rounds, { ours: () => time(ours), theirs: () => time(run) });
  report({ work, beside, unit: 'ms', ...times, target: { better: 4 } });
}

export async function checkSpeed(): Promise<void> {
  const source = write('cs_caverun.c', planted());
  shell('cc cs_caverun.c -o plain; mkdir inputs');
  const check = (...args: string[]): string => node([CAVERUN, 'check', '--seed', `${SEED}`, ...args]);
  check('--', 'sh', '-c', `tee "${scratch('inputs')}/$$" | "${scratch('plain')}"`);

  for (const [work, args, beside, before] of [
    ['a compiled C program', ['--', scratch('plain')], 'A shell loop on all cores', 'cp plain program'],
    ['a `.c` file', [source], 'The same compile, and that loop', `cc ${FLAGS} cs_caverun.c -o program`],
  ] as const) {
    const loop = `${before}; ${shellLoop('./program', 'inputs')}`;
    const times = race(3, { ours: () => time(() => check(...args)), theirs: () => time(() => shell(loop)) });
    report({ work: `Default \`check\` of ${work}`, beside, unit: 'ms', ...times, target: { within: 2 } });
  }

  const fixed =
    (...args: string[]) =>
    () =>
      check('--fuzz', '0', ...args);
  besideAutotest(
    'The fixed suite on a compiled program',
    'autotest, with no compile',
    3,
    fixed('--', scratch('plain')),
    () => autotest(`default_compilers={"c": [["sh", "-c", "cp ${scratch('plain')} cs_caverun"]]}`),
  );
  for (const [peer, flags] of AUTOTEST_BUILDS)
    besideAutotest('The fixed suite on a `.c` file', peer, 3, fixed(source), () =>
      autotest(withFlags(flags)),
    );
  await watching();
}

async function watching(): Promise<void> {
  const source = write('watched.c', planted('never-tired'));
  const child = spawn(process.execPath, [
    CAVERUN,
    'check',
    source,
    '--watch',
    '--fuzz',
    '0',
    '--out',
    scratch('failures'),
  ]);
  let printed = '';
  child.stdout.on('data', (data) => (printed += data));
  const until = async (text: string): Promise<void> => {
    while (!printed.includes(text)) await once(child.stdout, 'data');
  };
  const [ours, compiles]: [number[], number[]] = [[], []];
  for (let save = 0; save < 5; save++) {
    await until('Watching');
    compiles.push(time(() => shell(`cc ${FLAGS} watched.c -o watched`)));
    printed = '';
    const start = performance.now();
    writeFileSync(source, `${planted('never-tired')}// Save ${save}\n`);
    await until('Still fails');
    ours.push(performance.now() - start);
  }
  child.kill();
  await once(child, 'close');
  report({
    work: '`check --watch`, from a save to the verdict on a known failure',
    beside: 'The compile, plus 0.2 s',
    unit: 'ms',
    ours: median(ours),
    theirs: median(compiles) + 200,
    target: { within: 1 },
  });
}

/** Marks with nothing remembered. */
function markAfresh(folder: string, options: string[] = [], nodeOptions: string[] = []): string {
  rmSync(scratch('cache'), { recursive: true, force: true });
  process.env['XDG_CACHE_HOME'] = scratch('cache');
  return node([...nodeOptions, CAVERUN, 'mark', scratch(folder), ...options]);
}

export function marking(): void {
  for (const [index, code] of plantedClass(30).entries()) write(`class/${index}/cs_caverun.c`, code);
  const onAllCores = (line: string): string =>
    `ls class | xargs -P ${CORES} -I {} sh ${write('each.sh', `cd class/$1; ${line}`)} {}`;
  const tests = suite();
  const work = '`mark` of 30 C programs, in the sandbox';
  const ours = time(() => markAfresh('class'));
  const bare = (flags: string): number =>
    time(() =>
      shell(
        onAllCores(
          `cc ${flags} cs_caverun.c -o ../../$1.out; for each in ${tests}/*.in; do ../../$1.out <$each; done >/dev/null`,
        ),
      ),
    );
  const beside = 'Only compiling them and running the suite, on all cores';
  report({ work, beside, unit: 'ms', ours, theirs: bare(FLAGS), target: { within: 1.5 } });
  report({ work, beside: 'The same without sanitizers', unit: 'ms', ours, theirs: bare('') });
  const again = time(() => node([CAVERUN, 'mark', scratch('class')]));
  report({
    work: '`mark` of them again',
    beside: 'The first time',
    unit: 'ms',
    ours: again,
    theirs: ours,
  });
  for (const [peer, flags] of AUTOTEST_BUILDS)
    besideAutotest(
      work,
      `${peer}, on all cores`,
      1,
      () => markAfresh('class'),
      () => onAllCores(autotest(withFlags(flags))),
    );
}

export function markingGrowth(): void {
  const game = write('tally.js', TALLY_GAME);
  const peak = write(
    'peak.mjs',
    `import { readFileSync } from 'node:fs';
    process.on('exit', () => console.error(/VmHWM:\\s*(\\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1]));`,
  );
  const measure = (size: number): { each: number; megabytes: number } => {
    for (let student = 0; student < size; student++)
      write(
        `class-${size}/${student}`,
        tallyInShell({ first: `# ${student}`, empty: student % 2 ? 'Empty.' : 'Emtpy.' }),
      );
    let stderr = '';
    const taken = time(
      () =>
        (stderr = markAfresh(
          `class-${size}`,
          ['--game', game, '--html', scratch(`report-${size}`)],
          ['--import', peak],
        )),
    );
    return { each: taken / size, megabytes: Number(/(\d+)\s*$/.exec(stderr)![1]) / 1024 };
  };
  const [small, large] = [measure(100), measure(1000)];
  const [work, beside] = [`\`mark --html\` of ${commas(1000)} small scripts`, 'Of 100'];
  report({
    work: `${work}, time for each`,
    beside,
    unit: 'ms',
    ours: large.each,
    theirs: small.each,
    target: { within: 1.2 },
  });
  report({
    work: `${work}, memory`,
    beside,
    unit: 'MB',
    ours: large.megabytes,
    theirs: small.megabytes,
    target: { within: 10 },
  });
}
