import * as v from 'valibot';
import { InputError } from '../../core/input-error.ts';
import { capitalise } from '../../core/words.ts';
import { type Answer, type Inside, QuestionSchema } from '../../events/formats/questions.ts';
import { validate } from '../../events/formats/schema.ts';
import type { GameInside } from '../inside/game-inside.ts';
import type { Route } from './server.ts';
import { jsonIn } from './timeline-in.ts';

/** Enough for several tabs. */
const KEPT_RUNS = 8;

const RequestSchema = v.object({ run: v.number(), question: QuestionSchema });

/** The latest runs, which a page may ask about by number without sending its game again. */
export class KeptRuns {
  private readonly runs = new Map<number, GameInside>();
  private last = 0;

  keep(run: GameInside): Inside {
    this.runs.set(++this.last, run).delete(this.last - KEPT_RUNS);
    return { files: run.inspector.files(), run: this.last };
  }

  readonly route: Route = async (request, response) => {
    const answer = await jsonIn(request)
      .then((data): Promise<Answer> => {
        const { run, question } = validate(RequestSchema, data);
        const inside = this.runs.get(run);
        if (!inside) throw new InputError('This run is no longer kept. Reload the page.');
        return inside.answer(question, () => !response.destroyed);
      })
      .catch((error: unknown): Answer => {
        if (error instanceof InputError) return { remark: capitalise(error.message) };
        throw error;
      });
    response.writeHead(200, { 'Content-Type': 'application/json' }).end(JSON.stringify(answer));
  };
}
