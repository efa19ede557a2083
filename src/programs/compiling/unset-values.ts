import type { Job, Place, Run, UnsetValue } from '../../check/run.ts';
import { UNSET_VALUE } from '../faults/fault-words.ts';
import { readReport } from '../faults/reports.ts';
import { findExecutable } from '../processes/find-executable.ts';
import type { RawRun } from '../processes/lane.ts';
import type { Lanes } from '../processes/lanes.ts';
import { type Executable, firstPlace, withSanitizerOptions } from '../running/executable.ts';
import { Runner } from '../running/runner.ts';
import type { Compiler } from './compile.ts';
import { FILL, memorySanitizerOf } from './flags.ts';
import { toolchainAt } from './toolchain.ts';

const VALGRIND = [
  '-q',
  '--track-origins=yes',
  '--exit-on-first-error=yes',
  '--error-exitcode=1',
  '--fullpath-after=',
];
const VALGRIND_SLOWDOWN = 10;

interface Sighting {
  readonly place: Place | undefined;
  readonly variable: string | undefined;
}

/** Looks for uninitialised variables. Each further build is made when it is first needed. */
export class UnsetValues {
  private zeroed: Promise<Runner | undefined> | undefined;
  private sanitized: Promise<Executable | undefined> | undefined;
  private plain: Promise<Executable | undefined> | undefined;

  constructor(
    private readonly run: (job: Job) => Promise<Run>,
    private readonly flags: readonly string[],
    private readonly compiler: Compiler,
    private readonly lanes: Lanes,
  ) {}

  async find(job: Job, isOneOfMany = false): Promise<UnsetValue | undefined> {
    const [usual, zeroed] = await Promise.all([
      this.run(job),
      (this.zeroed ??= this.buildZeroed()).then((runner) => runner?.run(job)),
      (this.sanitized ??= this.buildSanitized()),
    ]);
    // A program that prints the time or a random number differs even from itself.
    const changesOutput = !!zeroed && !areAlike(usual, zeroed) && areAlike(usual, await this.run(job));
    // What lies beyond an array is unset too, but the crash has said what is wrong.
    if (usual.end !== 'exited' && !changesOutput) return undefined;
    // MemorySanitizer is quick, but misses a value that is only printed.
    const needsValgrind = changesOutput || !(isOneOfMany || (zeroed && (await this.sanitized)));
    const seen = (await this.askSanitizer(job)) ?? (needsValgrind ? await this.askValgrind(job) : undefined);
    if (!seen && !changesOutput) return undefined;
    const subject = seen?.variable ? `the variable ${seen.variable}` : 'a variable';
    const advice = seen?.place || findExecutable('valgrind') ? '' : ' Install valgrind to be told the line.';
    const sentence = `It used ${subject} before giving it a value, so what it does is left to chance.${advice}`;
    // With no build to compare with, a use that is seen is taken to matter.
    const { place, variable } = seen ?? {};
    return { kind: UNSET_VALUE, sentence, ...place, changesOutput: changesOutput || !zeroed, variable };
  }

  private async buildZeroed(): Promise<Runner | undefined> {
    if (!this.flags.includes(FILL)) return undefined;
    const executable = await this.compiler.buildZeroed(this.flags);
    if (!executable) return undefined;
    return new Runner(
      { ...executable, env: { ...executable.env, ASAN_OPTIONS: 'malloc_fill_byte=0' } },
      this.lanes,
    );
  }

  private async buildSanitized(): Promise<Executable | undefined> {
    const path = process.platform === 'linux' ? findExecutable('clang') : undefined;
    const clang = path === undefined ? undefined : await toolchainAt(path);
    const { executable } = clang ? await this.compiler.build(memorySanitizerOf(clang), clang) : {};
    return executable && withSanitizerOptions(executable, 'names lines');
  }

  private async askSanitizer(job: Job): Promise<Sighting | undefined> {
    const executable = await this.sanitized;
    return executable && sightingIn(await this.lanes.inTurn(executable, 'by itself', job), executable);
  }

  private async askValgrind(job: Job): Promise<Sighting | undefined> {
    const valgrind = findExecutable('valgrind');
    if (!valgrind) return undefined;
    const executable = await (this.plain ??= this.compiler.build([]).then((build) => build.executable));
    if (!executable) return undefined;
    const limits = { ...job.limits, milliseconds: VALGRIND_SLOWDOWN * job.limits.milliseconds };
    const command = [valgrind, ...VALGRIND, ...executable.command] as const;
    return sightingIn(await this.lanes.once({ ...executable, command }, { ...job, limits }), executable);
  }
}

function areAlike(a: Run, b: Run): boolean {
  // How much an endless loop prints before it is stopped is a matter of timing.
  return (
    a.end === b.end && (a.end === 'timed out' || (a.stdout === b.stdout && a.fault?.kind === b.fault?.kind))
  );
}

function sightingIn({ stderr }: RawRun, executable: Executable): Sighting | undefined {
  const report = readReport(stderr);
  if (!report || !/uninitiali[sz]ed/.test(report.headline)) return undefined;
  const variable = /created by an allocation of '([A-Za-z_]\w*)/.exec(stderr)?.[1];
  // That is the compiler's name for the result of a function that ended without a return.
  return {
    place: firstPlace(executable, report.places),
    variable: variable === 'retval' ? undefined : variable,
  };
}
