import { InputError } from '../../core/input-error.ts';
import { capitalise } from '../../core/words.ts';
import { type ModelAnswer, SERVER } from '../../events/formats/page.ts';
import { linesIn } from '../../events/recording/program-games.ts';
import type { OpenAssignment } from '../assignments/opened.ts';
import type { Route } from './server.ts';
import { timelineIn } from './timeline-in.ts';

/** The route that gives a game's commands to an assignment's model. The page is sent only what that printed. */
export function modelRoutes(assignment: OpenAssignment): Record<string, Route> {
  async function answerTo(request: Parameters<Route>[0]): Promise<ModelAnswer> {
    try {
      const lines = linesIn(await timelineIn(request, assignment.reference.game));
      const { outputs, read } = await assignment.observe({ lines });
      return {
        outputs,
        notice: read < lines.length ? 'The game is over, so the model did not read every line.' : undefined,
      };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { notice: capitalise(error.message) };
    }
  }
  return {
    async [`POST /${SERVER.model}`](request, response) {
      const answer = await answerTo(request);
      response.writeHead(200, { 'Content-Type': 'application/json' }).end(JSON.stringify(answer));
    },
  };
}
