import { statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { InputError } from '../../core/input-error.ts';
import { attempt } from '../../system/file-errors.ts';

/** More than a compiler frees as it exits, so that a disk that has just been full is not taken for one with room. */
const SPARE = { mebibytes: 8, files: 16 };

const FOLDER = tmpdir();
let lastFull = -Infinity;

/**
 * A program whose output cannot be written looks like one that stopped early, so no run is believed unless the disk has
 * had room throughout.
 * @param since When the run began, by `performance.now`.
 */
export function checkDisk(since: number): void {
  const { bavail, bsize, blocks, files, ffree } = attempt('write in', FOLDER, () => statfsSync(FOLDER));
  // A file system with no limit on blocks or on files reports none of them.
  const isFull =
    (blocks > 0 && bavail * bsize < SPARE.mebibytes * 2 ** 20) || (files > 0 && ffree < SPARE.files);
  if (isFull) lastFull = performance.now();
  if (lastFull < since) return;
  throw new InputError(
    `its disk has no space left (${SPARE.mebibytes} MiB must stay free), so programs cannot be run. Free some, or set TMPDIR to a folder on another disk`,
    undefined,
    FOLDER,
  );
}
