import { InputError } from '../../core/input-error.ts';
import { type CountedJob, Lane, type RawRun } from './lane.ts';
import type { Invocation, Manner } from './launch.ts';

/** All the processes of one program and its compiler, so that they can be stopped together. */
export class Lanes {
  private readonly open = new Set<Lane>();
  private readonly idle = new Map<Invocation, Lane[]>();
  private isClosed = false;

  /** Runs a job in a lane that stays for the next. There are as many lanes as jobs at a time. */
  async inTurn(invocation: Invocation, manner: Manner, job: CountedJob): Promise<RawRun> {
    const names = Object.keys(job.files ?? {});
    const idle = this.idle.get(invocation) ?? [];
    this.idle.set(invocation, idle);
    while (idle.at(-1)?.suits(names) === false) this.release(idle.pop()!);
    const lane = idle.pop() ?? this.create(invocation, manner, names);
    const run = await lane.run(job);
    if (manner === 'once') this.release(lane);
    else idle.push(lane);
    return run;
  }

  /** Runs a job in a process of its own. */
  async once(invocation: Invocation, job: CountedJob, manner: Manner = 'once'): Promise<RawRun> {
    const lane = this.create(invocation, manner, Object.keys(job.files ?? {}));
    try {
      return await lane.run(job);
    } finally {
      this.release(lane);
    }
  }

  close(): void {
    this.isClosed = true;
    for (const lane of this.open) this.release(lane);
  }

  private create(invocation: Invocation, manner: Manner, names: readonly string[]): Lane {
    if (this.isClosed) throw new InputError('the program was stopped');
    const lane = new Lane(invocation, manner, names);
    this.open.add(lane);
    return lane;
  }

  private release(lane: Lane): void {
    lane.close();
    this.open.delete(lane);
  }
}
