import { closeSync, fstatSync, ftruncateSync, openSync, readdirSync, readSync, writeSync } from 'node:fs';
import type { RunFiles } from '../../check/run.ts';
import { attempt } from '../../system/file-errors.ts';
import { Scratch } from './scratch.ts';
import { makeTraceFile } from './trace.ts';

/** A sanitizer's report comes after the program's own lines, so both ends of standard error are kept. */
const STDERR_END_BYTES = 2 ** 16;

/**
 * The input, outputs and working folder of one run after another. Each file is opened once, before any program
 * starts, so nothing that a program does to its name can lead us to another file.
 */
export class LaneFiles {
  readonly inputPath: string;
  readonly folder: string;
  /** The paths of the run's own files. */
  readonly paths: readonly string[];
  readonly outputs: readonly [stdout: number, stderr: number];
  /** For a program that has runtime.c in it. */
  readonly trace: number | undefined;
  private readonly scratch: Scratch;
  private readonly input: number;
  private readonly own: ReadonlyMap<string, number>;

  constructor(
    readonly names: readonly string[],
    owner: number | undefined,
    isTraced = false,
  ) {
    const scratch = (this.scratch = new Scratch(owner));
    this.folder = scratch.folder('work');
    this.inputPath = scratch.file('input');
    this.input = openSync(this.inputPath, 'r+');
    this.outputs = [openSync(scratch.file('stdout'), 'a+'), openSync(scratch.file('stderr'), 'a+')];
    this.trace = isTraced ? openSync(scratch.file('trace'), 'r+') : undefined;
    if (this.trace !== undefined) makeTraceFile(this.trace);
    this.paths = names.map((name) => scratch.file(`work/${name}`));
    this.own = new Map(names.map((name, index) => [name, openSync(this.paths[index]!, 'r+')]));
  }

  /** Whether the folder holds these files and no others. */
  holdsOnly(names: readonly string[]): boolean {
    const isThere = (name: string): boolean => this.own.has(name) && fstatSync(this.own.get(name)!).nlink > 0;
    return (
      names.length === this.own.size &&
      names.every(isThere) &&
      readdirSync(this.folder).length === names.length
    );
  }

  prepare(input: string, files: RunFiles = {}): void {
    attempt('write in', this.scratch.path, () => {
      overwrite(this.input, input);
      for (const [name, descriptor] of this.own) overwrite(descriptor, files[name]!);
      for (const descriptor of this.outputs) if (sizeOf(descriptor) > 0) ftruncateSync(descriptor);
    });
  }

  stderr(): string {
    const [, descriptor] = this.outputs;
    const size = sizeOf(descriptor);
    const head = Math.min(size, STDERR_END_BYTES);
    return textOf(descriptor, 0, head) + textOf(descriptor, Math.max(head, size - STDERR_END_BYTES), size);
  }

  close(): void {
    for (const descriptor of [this.input, ...this.outputs, ...this.own.values()]) closeSync(descriptor);
    if (this.trace !== undefined) closeSync(this.trace);
    this.scratch.remove();
  }
}

export function sizeOf(descriptor: number): number {
  return fstatSync(descriptor).size;
}

export function bytesOf(descriptor: number, from: number, to: number): Buffer {
  const bytes = Buffer.allocUnsafe(Math.max(to - from, 0));
  return bytes.subarray(0, to > from ? readSync(descriptor, bytes, 0, bytes.length, from) : 0);
}

export function textOf(descriptor: number, from: number, to: number): string {
  return bytesOf(descriptor, from, to).toString();
}

/** Emptying the file first would make ext4 write it to disk when the program closes it. */
function overwrite(descriptor: number, text: string): void {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length;)
    done += writeSync(descriptor, bytes, done, bytes.length - done, done);
  ftruncateSync(descriptor, bytes.length);
}
