import { closeSync, fstatSync, openSync, writeFileSync } from 'node:fs';
import { InputError } from '../core/input-error.ts';
import { turnLine } from '../events/format.ts';
import { readLines } from '../events/lines.ts';
import type { Loaded } from '../events/loader.ts';
import { isMainTurnLine } from '../events/recording-reader.ts';
import { checkSize } from '../events/schema.ts';
import type { Turn } from '../events/stream.ts';
import { attempt } from './failure.ts';
import { readBytes } from './read-files.ts';
import { replaceFile } from './write-files.ts';

/** Appends turns to a recording. Each is in the file when `append` returns, so a killed process loses none. */
export class Recorder {
  private readonly descriptor: number;
  private size: number;

  constructor(private readonly path: string) {
    this.descriptor = attempt('write', path, () => openSync(path, 'a'));
    this.size = fstatSync(this.descriptor).size;
  }

  append(turns: readonly Turn[]): void {
    const { size, nlink } = fstatSync(this.descriptor);
    if (size !== this.size || nlink === 0) {
      throw new InputError(
        'another program changed it during the game, so recording stopped',
        undefined,
        this.path,
      );
    }
    try {
      checkSize(turns.at(-1)?.number ?? 0, 1);
    } catch (error) {
      throw (error as InputError).inFile(this.path);
    }
    let text = '';
    for (const turn of turns) text += turnLine(turn);
    const bytes = Buffer.from(text);
    attempt('write', this.path, () => writeFileSync(this.descriptor, bytes));
    this.size += bytes.length;
  }

  close(): void {
    attempt('write', this.path, () => closeSync(this.descriptor));
  }
}

/**
 * Makes a recording ready to be appended to after a turn. Its torn last line and its final quit go, and it
 * ends in a newline. Every other line stays as it was.
 */
export function trimToResume(path: string, { recording, tornLine }: Loaded, lastTurn: number): Promise<void> {
  const dropsTurns = lastTurn < recording.branches[0].timeline.length;
  async function* keptLines(): AsyncGenerator<string> {
    let [lineNumber, turn] = [0, 0];
    const keeps = (line: string): boolean =>
      ++lineNumber !== tornLine && !(dropsTurns && isMainTurnLine(line) && ++turn > lastTurn);
    for await (const lines of readLines(readBytes(path))) {
      const kept = lines.filter(keeps);
      if (kept.length > 0) yield `${kept.join('\n')}\n`;
    }
  }
  return replaceFile(path, keptLines());
}
