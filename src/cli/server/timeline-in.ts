import type { IncomingMessage } from 'node:http';
import type { FullGame } from '../../core/game/full-game.ts';
import { InputError } from '../../core/input-error.ts';
import { LIMITS } from '../../events/formats/limits.ts';
import { unpack } from '../../events/formats/packed.ts';
import { parseJson } from '../../events/formats/schema.ts';
import type { Timeline } from '../../events/timeline/timeline.ts';

export async function jsonIn(request: IncomingMessage): Promise<unknown> {
  let text = '';
  for await (const piece of request.setEncoding('utf8'))
    if ((text += piece as string).length > LIMITS.unpackedLinkBytes)
      throw new InputError('This game is too long to give to a program.');
  return parseJson(text);
}

/** The commands that a page has sent, to be a program's input. */
export async function timelineIn(request: IncomingMessage, game: FullGame): Promise<Timeline> {
  const packed = (await jsonIn(request)) as { game?: unknown } | null;
  if (packed?.game !== game.id)
    throw new InputError(`Your program plays ${game.name}, and this is another game.`);
  return unpack(packed, game).recording.branches[0].timeline;
}
