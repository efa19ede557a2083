import type { ProcessFacts } from './process-tree.ts';

export const TICK_MILLISECONDS = 20;

/** However little CPU a busy program gets, this much of the wall's time counts, so that every run ends. */
const LEAST_SHARE = 1 / 50;

/**
 * The time that a program itself has taken. Waiting for a core on a busy machine does not count, and nor does
 * a spell in which we were suspended.
 */
export class Stopwatch {
  milliseconds = 0;
  private lastTick = performance.now();
  private lastCpu: number | undefined;

  tick(processes: readonly ProcessFacts[]): void {
    const now = performance.now();
    const cpu = processes.reduce((sum, each) => sum + each.cpuMilliseconds, 0);
    const passed = now - this.lastTick;
    const watched = Math.min(passed, 2 * TICK_MILLISECONDS);
    const worked = Math.min(cpu - (this.lastCpu ?? cpu), passed);
    const isBusy = processes.some((each) => each.isBusy);
    this.milliseconds += isBusy ? Math.max(worked, watched * LEAST_SHARE) : watched;
    [this.lastTick, this.lastCpu] = [now, cpu];
  }
}
