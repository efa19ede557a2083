import { closeSync, fdatasyncSync, fstatSync, openSync, readSync, writeFileSync } from 'node:fs';
import { InputError } from '../../core/input-error.ts';
import { turnLine } from '../../events/formats/format.ts';
import { checkFileSize, checkLineLength, checkSize } from '../../events/formats/limits.ts';
import { type Answer, BURST } from '../../events/stream/stream.ts';
import { attempt } from '../../system/file-errors.ts';
import { isTyped } from './read-files.ts';

/** A command that comes after a pause this long is from a person, even through a pipe. */
const PAUSE_MILLISECONDS = 20;

/** Appends turns to a recording. Each is in the file when `append` returns, so a killed process loses none. */
export class Recorder {
  private readonly descriptor: number;
  private readonly isTyped = isTyped();
  private size: number;
  private appendedAt = Date.now();

  /** @param commands How many the file holds, over all its branches. */
  constructor(
    private readonly path: string,
    private commands: number,
  ) {
    this.descriptor = attempt('write', path, () => openSync(path, 'a+'));
    this.size = fstatSync(this.descriptor).size;
    const last = Buffer.alloc(1);
    readSync(this.descriptor, last, 0, 1, this.size - 1);
    if (!'\r\n'.includes(last.toString())) this.write('\n');
  }

  append(turns: readonly Answer[]): void {
    const hasPaused = Date.now() - this.appendedAt > PAUSE_MILLISECONDS;
    const { size, nlink } = fstatSync(this.descriptor);
    if (size !== this.size || nlink === 0)
      throw new InputError(
        'another program changed it during the game, so recording stopped',
        undefined,
        this.path,
      );
    try {
      checkSize((this.commands += turns.length), 1);
      let text = '';
      for (const turn of turns) text += checkLineLength(turnLine(turn));
      this.write(text);
    } catch (error) {
      throw error instanceof InputError ? error.inFile(this.path) : error;
    }
    // A piped game can be piped again, and would wait for the disk hundreds of times a second.
    if (turns.length < BURST && (this.isTyped || hasPaused)) this.forceToDisk();
    this.appendedAt = Date.now();
  }

  close(): void {
    this.forceToDisk();
    attempt('write', this.path, () => closeSync(this.descriptor));
  }

  private write(text: string): void {
    const bytes = Buffer.from(text);
    checkFileSize(this.size + bytes.length);
    attempt('write', this.path, () => writeFileSync(this.descriptor, bytes));
    this.size += bytes.length;
  }

  private forceToDisk(): void {
    attempt('write', this.path, () => fdatasyncSync(this.descriptor));
  }
}
