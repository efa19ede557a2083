import { ftruncateSync, readSync, writeSync } from 'node:fs';
import type { Job, Study } from '../../check/run.ts';

// The file that runtime.c fills during a run. The numbers here mirror its `struct trace`.

const WORD = Uint32Array.BYTES_PER_ELEMENT;
const TRACE_WORDS = 2 ** 22;
const LOOP_BLOCKS = 24;
const CONSTANTS = 16;
const STUDIED_BYTES = 2 ** 16;
const WATCHED = 32;
/** Where each group of fields begins. */
const LOOP = 12;
const STUDY = LOOP + LOOP_BLOCKS;
const FOLLOW = STUDY + 2 + CONSTANTS;
const TRIAL = FOLLOW + 4 + WATCHED;
const HEADER_WORDS = TRIAL + 1;
const END_OF_TURN = 0;
const STOPS = [undefined, 'timed out', 'printed too much'] as const;

/** Work is counted in steps of this many blocks. */
export const BLOCKS_A_STEP = 2 ** 14;

export interface RunTraceTurn {
  /** How many bytes had been printed when it ended. The last turn ends with the output. */
  readonly outputEnd: number;
  readonly features: Uint32Array;
}

export interface RunTrace {
  readonly turns: readonly RunTraceTurn[];
  /** The same as far as a sanitizer's first report, if there was one. */
  readonly untilFault: readonly RunTraceTurn[] | undefined;
  /** Set if the runtime stopped the program. */
  readonly stop: (typeof STOPS)[number];
  /** The addresses of the loop that it was stopped in, or else of the last block that ran. */
  readonly lastBlocks: readonly number[];
  /** The most steps that one turn took. */
  readonly busiestTurn: number;
  readonly study: Study | undefined;
}

/** The file has holes for its unused part, so it takes little room. */
export function makeTraceFile(descriptor: number): void {
  ftruncateSync(descriptor, WORD * (HEADER_WORDS + TRACE_WORDS + STUDIED_BYTES));
}

export function resetTrace(
  descriptor: number,
  mostSteps: number,
  mostOutput: number,
  { study, follow, trial = 0 }: Job,
): void {
  const header = new Uint32Array(HEADER_WORDS);
  header.set([mostSteps, mostOutput].map((limit) => Math.min(limit, 2 ** 32 - 1)));
  header.set([+!!study, study?.probe ?? 0], 2);
  const watched = follow?.blocks?.slice(0, WATCHED) ?? [];
  if (follow) header.set([1, follow.from, follow.to, watched.length, ...watched], FOLLOW);
  header[TRIAL] = trial;
  writeSync(descriptor, header, 0, header.byteLength, 0);
}

/** The program could have written anything there, so no number is trusted to be in range. */
export function readTrace(descriptor: number): RunTrace {
  const header = wordsAt(descriptor, 0, HEADER_WORDS);
  const [
    ,
    ,
    isStudied,
    ,
    length,
    stop,
    busiestTurn,
    lastBlock,
    hasFault,
    lengthAtFault,
    outputAtFault,
    loopLength,
  ] = header;
  const words = wordsAt(descriptor, HEADER_WORDS, Math.min(length!, TRACE_WORDS));
  const loop = header.subarray(LOOP, LOOP + loopLength!);
  return {
    turns: turnsIn(words, Infinity),
    untilFault: hasFault ? turnsIn(words.subarray(0, lengthAtFault), outputAtFault!) : undefined,
    stop: STOPS[stop!],
    lastBlocks: stop ? [...loop] : [lastBlock!],
    busiestTurn: busiestTurn!,
    study: isStudied ? readStudy(descriptor, header.subarray(STUDY, FOLLOW)) : undefined,
  };
}

function readStudy(descriptor: number, [bytesRead, length, ...constants]: Uint32Array): Study {
  return {
    sites: wordsAt(descriptor, HEADER_WORDS + TRACE_WORDS, Math.min(bytesRead!, STUDIED_BYTES)),
    constants: constants.slice(0, length).map((constant) => constant | 0),
  };
}

function turnsIn(words: Uint32Array, lastEnd: number): RunTraceTurn[] {
  const turns: RunTraceTurn[] = [];
  let start = 0;
  for (let end; (end = words.indexOf(END_OF_TURN, start)) >= 0; start = end + 2)
    turns.push({ outputEnd: words[end + 1] ?? 0, features: words.subarray(start, end) });
  return [...turns, { outputEnd: lastEnd, features: words.subarray(start) }];
}

function wordsAt(descriptor: number, first: number, length: number): Uint32Array {
  const words = new Uint32Array(length);
  readSync(descriptor, words, 0, words.byteLength, WORD * first);
  return words;
}
