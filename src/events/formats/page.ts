import type { Appearance } from '../../core/program/appearance.ts';
import type { SourceLine } from '../../core/program/inside.ts';
import type { Recording } from '../recording/recording.ts';
import { packedJson, type Viewpoint } from './packed.ts';
import type { Inside } from './questions.ts';
import type { StoredOutput } from './schema.ts';

/** The element of the debugger's page that holds JSON, as `Embedded` describes it. */
export const EMBED_ID = 'embedded-game';

/** The name under which an outside game's script leaves its module. */
export const GAME_GLOBAL = 'caverunGameModule';

/** What stacks call that script, and the name under which it leaves its source map. */
export const GAME_SCRIPT = { address: 'file:///caverun-game.js', map: 'caverunGameMap' } as const;

/** What a page holds, besides the members of a packed game if it has one. */
export interface Embedded {
  readonly verdict?: Verdict;
  readonly served?: Served;
}

/** What the debug server that gave a page has for it. It is locked to an address that lacks its token. */
export interface Served {
  readonly hasFile?: boolean;
  readonly hasProgram?: boolean;
  /** The assignment whose model it can run. */
  readonly model?: Appearance;
  readonly isLocked?: boolean;
}

/** The debug server's paths, and the response header that holds its file's `FileStatus`. */
export const SERVER = {
  file: 'recording',
  fileHeader: 'Caverun-File',
  run: 'run',
  model: 'model',
  inside: 'inside',
  rebuilds: 'rebuilds',
} as const;

export interface FileStatus {
  /** Percent-encoded, as a header holds only ASCII. */
  readonly name: string;
  /** Changes when the file is replaced by another. */
  readonly identity: string;
  readonly size: number;
  readonly modified: number;
}

/**
 * How someone's program did. What it printed, where that is not what the rules print, is a branch's
 * `disagreements`.
 */
export interface Verdict {
  /** What is wrong, in a sentence that leads the page. */
  diagnosis?: string;
  /** The turn that it is about. */
  turn?: number;
  /** More sentences for under it: the rule, the line of source, what to try. */
  details?: string[];
  /** The line that differs in that turn, on each side. */
  lines?: { expected?: string; actual?: string };
  /** For a crash or a hang: the last turn that it finished, and what then happened, as in `crashed` or `hung`. */
  stopped?: { turn: number; how: string };
  stderr?: string;
  /** The line at which it crashed or hung. */
  fault?: SourceLine;
  inside?: Inside;
  /** Why it could not be run at all, such as what the compiler said. */
  refusal?: string;
}

/** What the server says when it has run its program. */
export interface ProgramAnswer {
  /** At the turns that differ. */
  readonly printed: readonly (StoredOutput & { readonly turn: number })[];
  readonly verdict: Verdict;
}

/** What the server says when it has run its model. */
export interface ModelAnswer {
  /** Missing if it broke down. */
  readonly outputs?: readonly string[];
  readonly notice?: string;
}

/** The debugger's page with a game inside it, in place of any that it held. */
export function embedInPage(
  page: string,
  recording: Recording,
  viewpoint?: Viewpoint,
  verdict?: Verdict,
): string {
  return [...pagePieces(page, recording, viewpoint, { verdict })].join('');
}

/** The same a piece at a time, with or without a game. */
export function* pagePieces(
  page: string,
  recording?: Recording,
  viewpoint?: Viewpoint,
  more: Embedded = {},
): Generator<string> {
  const start = page.lastIndexOf(`id="${EMBED_ID}">`) + `id="${EMBED_ID}">`.length;
  yield page.slice(0, start);
  // With no "<" left in it, the JSON can neither close its element nor open a comment.
  for (const json of recording ? packedJson(recording, viewpoint, more) : [JSON.stringify(more)])
    yield json.replaceAll('<', '\\u003c');
  yield page.slice(page.indexOf('<', start));
}

/** The debugger's page with an outside game's code, which is a script from `bundleForPage`. */
export function withGameCode(page: string, code: string): string {
  // As an address, no text of the game's can close the element.
  const script = `<script src="data:text/javascript;charset=utf-8,${encodeURIComponent(code)}"></script>`;
  const at = page.lastIndexOf('<script', page.lastIndexOf(`id="${EMBED_ID}">`));
  return page.slice(0, at) + script + page.slice(at);
}
