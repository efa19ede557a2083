import type { IncomingMessage } from 'node:http';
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
import type { FullGame } from '../../core/game/full-game.ts';
import { InputError } from '../../core/input-error.ts';
import { LIMITS } from '../../events/formats/limits.ts';
import { unpack } from '../../events/formats/packed.ts';
import { type ProgramAnswer, SERVER, type Verdict } from '../../events/formats/page.ts';
import { parseJson, storeOutput } from '../../events/formats/schema.ts';
import type { Output } from '../../events/stream/output.ts';
import type { Timeline } from '../../events/timeline/timeline.ts';
import { CompileError, type OpenProgram } from '../../programs/open.ts';
import type { Target } from '../../programs/target.ts';
import { watchProgram } from '../../programs/watch.ts';
import { disagreementsOf, verdictOf } from '../../references/beside-the-rules.ts';
import type { RulesReference } from '../../references/rules.ts';
import { referenceOf } from '../../references/specs.ts';
import type { Route } from './server.ts';

const COMPILE_MILLISECONDS = 5000;

const memoizedReference = memoizeOne(referenceOf);
/** A game that gives no case can still be played. */
const casesOf = memoizeOne(async (reference: RulesReference) =>
  reference.game.commands ? fairCasesOf(reference) : [],
);

/** A program's whole game beside the rules'. */
export async function runOn(
  timeline: Timeline,
  program: OpenProgram,
): Promise<{ disagreements: Map<number, Output>; verdict: Verdict }> {
  const reference = await memoizedReference(timeline.game);
  const { mistake, stderr } = await playThrough(reference, reference.replay(timeline), program, () =>
    casesOf(reference),
  );
  return mistake
    ? { disagreements: disagreementsOf(timeline, mistake), verdict: verdictOf(mistake, 'sentence') }
    : { disagreements: new Map(), verdict: { stderr: stderr || undefined } };
}

/**
 * The routes that run one program. The page sends a game's commands, which become the program's input, and can
 * choose nothing else. Throws an `InputError` for a program that cannot be run, unless a save may mend it.
 */
export async function programRoutes(target: Target, game: FullGame): Promise<Record<string, Route>> {
  const versions = watchProgram(target).pipe(shareReplay(1));
  const first = await firstValueFrom(versions);
  if (first instanceof InputError && !(first instanceof CompileError)) throw first;
  /** Runs take turns, so that quick moves do not pile up copies of a program that hangs. */
  let queue: Promise<unknown> = Promise.resolve();

  return {
    async [`POST /${SERVER.run}`](request, response) {
      const answer = await timelineIn(request, game)
        .then((timeline) => {
          const turn = queue.then(() => (response.destroyed ? undefined : answerFor(timeline, versions)));
          queue = turn.catch(() => {});
          return turn;
        })
        .catch(refusal);
      response.writeHead(200, { 'Content-Type': 'application/json' }).end(JSON.stringify(answer));
    },

    [`GET /${SERVER.rebuilds}`](_, response) {
      response.writeHead(200, { 'Content-Type': 'text/event-stream' }).flushHeaders();
      const subscription = versions.pipe(skip(1)).subscribe(() => response.write('data: saved\n\n'));
      response.once('close', () => subscription.unsubscribe());
    },
  };
}

function answerFor(
  timeline: Timeline,
  versions: Observable<OpenProgram | InputError>,
): Promise<ProgramAnswer> {
  const answer = async (program: OpenProgram | InputError): Promise<ProgramAnswer> => {
    if (program instanceof InputError) return refusal(program);
    const { disagreements, verdict } = await runOn(timeline, program);
    return {
      verdict,
      printed: Array.from(disagreements, ([turn, output]) => ({ turn, ...storeOutput(output) })),
    };
  };
  // A save stops the runs of the version before it, so a run that fails waits to see if another version is coming.
  const patiently = (error: unknown): Observable<ProgramAnswer> =>
    timer(COMPILE_MILLISECONDS).pipe(map(() => refusal(error)));
  return firstValueFrom(
    versions.pipe(switchMap((program) => from(answer(program)).pipe(catchError(patiently)))),
  );
}

async function timelineIn(request: IncomingMessage, game: FullGame): Promise<Timeline> {
  let text = '';
  for await (const piece of request.setEncoding('utf8'))
    if ((text += piece as string).length > LIMITS.unpackedLinkBytes)
      throw new InputError('This game is too long to give to a program.');
  const packed = parseJson(text) as { game?: unknown } | null;
  if (packed?.game !== game.id)
    throw new InputError(`Your program plays ${game.name}, and this is another game.`);
  return unpack(packed, game).recording.branches[0].timeline;
}

function refusal(error: unknown): ProgramAnswer {
  if (!(error instanceof InputError)) throw error;
  const verdict =
    error instanceof CompileError
      ? { diagnosis: 'Your program does not compile.', refusal: error.output }
      : { diagnosis: 'Your program cannot be run.', refusal: error.message };
  return { printed: [], verdict };
}
