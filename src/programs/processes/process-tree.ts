import { readdirSync, readFileSync } from 'node:fs';

export interface ProcessFacts {
  readonly pid: number;
  readonly name: string;
  /** Whether it has work to do, with or without a core to do it on. */
  readonly isBusy: boolean;
  /** Its own and that of the children that it has waited for. */
  readonly cpuMilliseconds: number;
  readonly memoryBytes: number;
}

const CLOCK_TICK_MILLISECONDS = 10;
const PAGE_BYTES = 4096;

/** The fields of /proc/PID/stat, numbered as in proc(5). */
const FIELD = { state: 3, firstTime: 14, lastTime: 17, residentPages: 24 };

/** A process and its descendants. It is empty where there is no /proc, as on macOS and Windows. */
export function processTree(pid: number): ProcessFacts[] {
  try {
    const threads = readdirSync(`/proc/${pid}/task`).map((thread) => `/proc/${pid}/task/${thread}`);
    const children = threads.flatMap((thread) => read(`${thread}/children`).match(/\d+/g) ?? []);
    const stat = read(`/proc/${pid}/stat`);
    const stats = threads.length === 1 ? [stat] : threads.map((thread) => read(`${thread}/stat`));
    const isBusy = stats.some((each) => /\) [RD] [^)]*$/.test(each));
    return [{ pid, isBusy, ...factsOf(stat) }, ...children.flatMap((child) => processTree(Number(child)))];
  } catch {
    return [];
  }
}

function factsOf(stat: string): Omit<ProcessFacts, 'pid' | 'isBusy'> {
  const [, name, rest] = /\(([^]*)\) (.*)/.exec(stat)!;
  const fields = [...Array<number>(FIELD.state), ...rest!.split(' ').map(Number)];
  const ticks = fields.slice(FIELD.firstTime, FIELD.lastTime + 1).reduce((sum, each) => sum + each);
  return {
    name: name!,
    cpuMilliseconds: ticks * CLOCK_TICK_MILLISECONDS,
    memoryBytes: fields[FIELD.residentPages]! * PAGE_BYTES,
  };
}

/** Gives nothing for a thread that has just ended. */
function read(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}

/** Whether a process is only pausing, and will go on by itself. */
export function isNapping({ pid }: ProcessFacts): boolean {
  return read(`/proc/${pid}/wchan`).includes('nanosleep');
}
