import type { RunFiles } from '../../check/run.ts';
import type { Timeline } from '../../events/timeline/timeline.ts';
import { kitOf } from '../check/kits.ts';

/** How a program is given a game's setup: in files, or else at the start of its input. */
export async function openingOf({
  game,
  setup,
}: Timeline): Promise<{ files: RunFiles | undefined; input: string }> {
  const files = (await kitOf(game)).filesFor?.(setup);
  return { files, input: files ? '' : game.files.spellSetup(setup) };
}
