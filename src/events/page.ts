import { pack, type Viewpoint } from './packed.ts';
import type { Recording } from './recording.ts';

/** The element of the debugger's page that may hold a packed game. */
export const EMBED_ID = 'embedded-game';

/** The debugger's page with a game inside it, in place of any that it held. */
export function embedInPage(page: string, recording: Recording, viewpoint?: Viewpoint): string {
  // With no "<" left in it, the JSON can neither close its element nor open a comment.
  const json = JSON.stringify(pack(recording, viewpoint)).replaceAll('<', '\\u003c');
  // The last match, as the page's own script holds this id too.
  const start = page.indexOf('>', page.lastIndexOf(`id="${EMBED_ID}"`)) + 1;
  return page.slice(0, start) + json + page.slice(page.indexOf('<', start));
}
