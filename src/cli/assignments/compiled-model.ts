import { linesOf, nameOfLine } from '../../check/differences/lines.ts';
import { describeEnd, type Job, jobOf, type Run } from '../../check/run.ts';
import { InputError } from '../../core/input-error.ts';
import type { BoardLayout } from '../../core/program/board-layout.ts';
import { type OpenProgram, openProgram, type Twin } from '../../programs/open.ts';
import type { Model } from '../../references/assignment/assignment.ts';
import { inputOf, Observation } from '../../references/assignment/observation.ts';
import type { Probe } from '../../references/assignment/probes.ts';
import type { Lessons } from './lessons.ts';

/** How much a model may print for each line, which is far more than any board. */
const OUTPUT_A_LINE = 2 ** 13;

export const jobFor = (lines: readonly string[]): Job =>
  jobOf({ input: inputOf(lines) }, OUTPUT_A_LINE * (lines.length + 1));

/** Programs agree if a test would pass one by the other's output. */
export const agree = (a: string, b: string): boolean =>
  a === b || linesOf(a).join('\n') === linesOf(b).join('\n');

interface Solution {
  readonly path: string;
  readonly program: OpenProgram;
}

/**
 * A model that we compiled twice. A quick build says what is right and how that came about, and one with sanitizers
 * must agree with it, as must every further solution.
 */
export class CompiledModel implements Model {
  /** They are found from the examples' output, so they are not known at first. */
  layouts: readonly BoardLayout[] = [];

  private constructor(
    readonly quick: Twin,
    private readonly checked: Solution,
    private readonly others: readonly Solution[],
    private readonly lessons: Lessons,
  ) {}

  static async open(source: string, solutions: readonly string[], lessons: Lessons): Promise<CompiledModel> {
    const open = async (path: string): Promise<Solution> => ({
      path,
      program: await openProgram({ sources: [path], compiler: undefined }),
    });
    const [checked, ...others] = await Promise.all([source, ...solutions].map(open));
    const quick = await checked!.program.twin?.();
    if (!quick)
      throw new InputError(
        'it cannot be traced on this system. Use Linux, or WSL on Windows',
        undefined,
        source,
      );
    return new CompiledModel(quick, checked!, others, lessons);
  }

  readonly probe: Probe = async (lines, probe) => {
    const run = await this.study(lines, probe);
    return run.end === 'exited'
      ? { observation: new Observation(lines, run, this.layouts), constants: run.study!.constants }
      : undefined;
  };

  study(lines: readonly string[], probe?: number): Promise<Run> {
    return this.quick.run({ ...jobFor(lines), study: { probe } });
  }

  /** A model that breaks down is observed as far as it got, so that it is blamed only if the case is fair. */
  async observe(lines: readonly string[]): Promise<Observation> {
    return new Observation(lines, await this.study(lines), this.layouts);
  }

  async vet(observation: Observation, about: (turn: number) => string): Promise<boolean> {
    const { lines } = observation;
    const [own, ...others] = await Promise.all(
      [this.checked, ...this.others].map(({ program }) => program.run(jobFor(lines))),
    );
    const fault = this.faultIn(observation, own!, about);
    if (fault) this.lessons.leaveOut({ kind: 'model', lines, ...fault });
    const dissents = fault
      ? []
      : others.flatMap((run, index) => dissentOf(this.others[index]!.path, observation, run, about) ?? []);
    for (const dissent of dissents) this.lessons.leaveOut({ kind: 'veto', lines, ...dissent });
    return !fault && dissents.length === 0;
  }

  /** Why the model's output for some lines cannot be trusted, if it cannot. */
  async distrust(observation: Observation): Promise<string | undefined> {
    return this.faultIn(
      observation,
      await this.checked.program.run(jobFor(observation.lines)),
      (turn) => `it plays turn ${turn}`,
    )?.sentence;
  }

  private faultIn(
    observation: Observation,
    run: Run,
    about: (turn: number) => string,
  ): { key: string; sentence: string } | undefined {
    const { path } = this.checked;
    if (run.end !== 'exited') {
      const { source, kind = run.end } = run.fault ?? {};
      const place = source ? `${source.file}:${source.line}` : path;
      return { key: `${place} ${kind}`, sentence: `${place}: ${describeEnd(run).sentence}` };
    }
    if (run.stdout === observation.outputs.join('') && !observation.hasBrokenDown) return undefined;
    const sentence = `${path}: Its output is not repeatable when ${about(firstDifference(observation, run))}. Look for a variable that is never set, or a use of the time.`;
    return { key: sentence, sentence };
  }
}

function firstDifference({ outputs }: Observation, run: Run): number {
  const turn = outputs.findIndex((output, at) => !agree(output, run.turns?.[at]?.output ?? ''));
  return turn < 0 ? outputs.length - 1 : turn;
}

function dissentOf(
  path: string,
  observation: Observation,
  run: Run,
  about: (turn: number) => string,
): { key: string; sentence: string } | undefined {
  if (run.end === 'exited' && agree(run.stdout, observation.outputs.join(''))) return undefined;
  const turn = firstDifference(observation, run);
  const said = observation.messagesAt(turn).map(nameOfLine);
  const [own] = new Observation(
    [],
    { turns: [{ output: run.turns?.[turn]?.output ?? '', features: [] }] },
    observation.layouts,
  )
    .messagesAt(0)
    .filter((line) => !said.includes(nameOfLine(line)));
  const does =
    run.end !== 'exited'
      ? describeEnd(run).verb
      : own === undefined
        ? 'prints something else'
        : `says "${nameOfLine(own)}"`;
  const sentence = `${path} ${does} when ${about(turn)}.`;
  return { key: sentence, sentence };
}
