import memoizeOne from 'memoize-one';
import { jobOf, type Place } from '../../check/run.ts';
import { findExecutable } from '../processes/find-executable.ts';
import type { Lanes } from '../processes/lanes.ts';
import type { Executable } from './executable.ts';

const LONGEST_PATH = 4096;

/** Finds the line of source for each address in a program that we compiled, with addr2line. */
export class SourceMap {
  private readonly known = new Map<number, Promise<Place | undefined>>();
  private readonly tool = memoizeOne((): Executable | undefined => {
    const { executable } = this;
    const path = findExecutable('addr2line');
    return path === undefined ? path : { ...executable, command: [path, '-e', executable.command[0]] };
  });

  constructor(
    private readonly executable: Executable,
    private readonly lanes: Lanes,
  ) {}

  placesAt(addresses: readonly number[]): Promise<(Place | undefined)[]> {
    const unknown = [...new Set(addresses)].filter((address) => !this.known.has(address));
    const found = this.lookUp(unknown);
    for (const [index, address] of unknown.entries())
      this.known.set(
        address,
        found.then((places) => places[index]),
      );
    return Promise.all(addresses.map((address) => this.known.get(address)!));
  }

  private async lookUp(addresses: readonly number[]): Promise<(Place | undefined)[]> {
    const tool = addresses.length > 0 && this.tool();
    if (!tool) return [];
    const { executable } = this;
    // Each is the address that a call returns to, which may belong to the next line.
    const input = addresses.map((address) => `${(address - 1).toString(16)}\n`).join('');
    const { stdout } = await this.lanes.inTurn(
      tool,
      'repeatedly',
      jobOf({ input }, LONGEST_PATH * addresses.length),
    );
    return stdout
      .toString()
      .split('\n')
      .map((line) => {
        const [, file, number] = /^(.+):([1-9]\d*)/.exec(line) ?? [];
        return file === undefined ? undefined : executable.locate({ file, line: Number(number) });
      });
  }
}
