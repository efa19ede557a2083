import memoizeOne from 'memoize-one';
import {
  catchError,
  firstValueFrom,
  from,
  map,
  type Observable,
  shareReplay,
  skip,
  switchMap,
  timer,
} from 'rxjs';
import { fairCasesOf } from '../../check/cases/suite.ts';
import { playThrough } from '../../check/play-through.ts';
import type { ExpectedRun } from '../../check/reference.ts';
import type { FullGame } from '../../core/game/full-game.ts';
import { InputError } from '../../core/input-error.ts';
import { type ProgramAnswer, SERVER, type Verdict } from '../../events/formats/page.ts';
import { storeOutput } from '../../events/formats/schema.ts';
import type { Output } from '../../events/stream/output.ts';
import type { Timeline } from '../../events/timeline/timeline.ts';
import { CompileError, type OpenProgram } from '../../programs/open.ts';
import type { Target } from '../../programs/target.ts';
import { watchProgram } from '../../programs/watch.ts';
import { disagreementsOf, verdictOf } from '../../references/beside-the-rules.ts';
import type { GameReference } from '../../references/game-reference.ts';
import { referenceOf } from '../../references/specs.ts';
import { GameInside } from '../inside/game-inside.ts';
import { KeptRuns } from './inside.ts';
import type { Route } from './server.ts';
import { timelineIn } from './timeline-in.ts';

const COMPILE_MILLISECONDS = 5000;
/** Playing more turns than this again takes longer than a second compile. */
const LONG_GAME = 500;

const memoizedReference = memoizeOne(referenceOf);
/** A game that gives no case can still be played. */
const casesOf = memoizeOne(async (reference: GameReference) =>
  reference.game.commands ? fairCasesOf(reference) : [],
);

/**
 * A program's whole game beside the rules'.
 * @param examples Right runs of an assignment, which cannot be made from its game.
 */
export async function runOn(
  timeline: Timeline,
  program: OpenProgram,
  examples?: readonly ExpectedRun[],
): Promise<{ disagreements: Map<number, Output>; verdict: Verdict; inside: GameInside | undefined }> {
  const reference = await memoizedReference(timeline.game);
  const expected = reference.replay(timeline);
  const isLong = timeline.length > LONG_GAME;
  const [{ mistake, stderr, suspects }, likely] = await Promise.all([
    playThrough(reference, expected, program, async () => examples ?? casesOf(reference)),
    program.inspector?.(isLong),
  ]);
  const inspector = mistake?.run.end === 'crashed' ? await program.inspector?.() : likely;
  const inside = inspector && new GameInside(inspector, expected, memoizeOne(suspects));
  return mistake
    ? { disagreements: disagreementsOf(timeline, mistake), verdict: verdictOf(mistake, 'sentence'), inside }
    : { disagreements: new Map(), verdict: { stderr: stderr || undefined }, inside };
}

/**
 * The routes that run one program. The page sends a game's commands, which become the program's input, and can
 * otherwise only choose a turn, a line or a listed variable. Throws an `InputError` for a program that cannot be run, unless a save may mend it.
 */
export async function programRoutes(
  target: Target,
  game: FullGame,
  examples?: readonly ExpectedRun[],
): Promise<Record<string, Route>> {
  const versions = watchProgram(target).pipe(shareReplay(1));
  const first = await firstValueFrom(versions);
  if (first instanceof InputError && !(first instanceof CompileError)) throw first;
  const runs = new KeptRuns();
  /** Runs take turns, so that quick moves do not pile up copies of a program that hangs. */
  let queue: Promise<unknown> = Promise.resolve();

  return {
    async [`POST /${SERVER.run}`](request, response) {
      const answer = await timelineIn(request, game)
        .then((timeline) => {
          const turn = queue.then(() =>
            response.destroyed
              ? undefined
              : answerFor(versions, (program) => answerOf(runOn(timeline, program, examples), runs)),
          );
          queue = turn.catch(() => {});
          return turn;
        })
        .catch(refusal);
      response.writeHead(200, { 'Content-Type': 'application/json' }).end(JSON.stringify(answer));
    },

    [`POST /${SERVER.inside}`]: runs.route,

    [`GET /${SERVER.rebuilds}`](_, response) {
      response.writeHead(200, { 'Content-Type': 'text/event-stream' }).flushHeaders();
      const subscription = versions.pipe(skip(1)).subscribe(() => response.write('data: saved\n\n'));
      response.once('close', () => subscription.unsubscribe());
    },
  };
}

async function answerOf(running: ReturnType<typeof runOn>, runs: KeptRuns): Promise<ProgramAnswer> {
  const { disagreements, verdict, inside } = await running;
  return {
    verdict: { ...verdict, inside: inside && runs.keep(inside) },
    printed: Array.from(disagreements, ([turn, output]) => ({ turn, ...storeOutput(output) })),
  };
}

function answerFor(
  versions: Observable<OpenProgram | InputError>,
  run: (program: OpenProgram) => Promise<ProgramAnswer>,
): Promise<ProgramAnswer> {
  const answer = async (program: OpenProgram | InputError): Promise<ProgramAnswer> =>
    program instanceof InputError ? refusal(program) : run(program);
  // A save stops the runs of the version before it, so a run that fails waits to see if another version is coming.
  const patiently = (error: unknown): Observable<ProgramAnswer> =>
    timer(COMPILE_MILLISECONDS).pipe(map(() => refusal(error)));
  return firstValueFrom(
    versions.pipe(switchMap((program) => from(answer(program)).pipe(catchError(patiently)))),
  );
}

function refusal(error: unknown): ProgramAnswer {
  if (!(error instanceof InputError)) throw error;
  const verdict =
    error instanceof CompileError
      ? { diagnosis: 'Your program does not compile.', refusal: error.output }
      : { diagnosis: 'Your program cannot be run.', refusal: error.message };
  return { printed: [], verdict };
}
