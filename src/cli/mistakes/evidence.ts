import { existsSync, mkdirSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Mistake } from '../../check/mistakes/mistake.ts';
import { isShipped } from '../../core/games.ts';
import { slugOf } from '../../core/words.ts';
import { embedInPage, withGameCode } from '../../events/formats/page.ts';
import type { Inside } from '../../events/formats/questions.ts';
import { outputsOnly } from '../../events/recording/outputs-only.ts';
import { mapBranches, newRecording } from '../../events/recording/recording.ts';
import { disagreementsOf, verdictOf } from '../../references/beside-the-rules.ts';
import type { GameReference } from '../../references/game-reference.ts';
import { attempt } from '../../system/file-errors.ts';
import { debuggerPage } from '../bundled.ts';
import { createFile } from '../files/write-files.ts';
import { bundleForPage } from '../games/bundle.ts';

/** The files that let someone repeat a failure and look into it. */
export interface Evidence {
  readonly input: string;
  readonly output: string;
  readonly page: string;
  /** For a program that reads files: the folder that holds them, in which it is to be run. */
  readonly folder?: string;
}

/** A mistake, and what its page is to hold of the program. */
export interface ShownMistake extends Mistake {
  readonly inside?: Inside | undefined;
}

export function prepareFolder(folder: string): void {
  attempt('create', folder, () => mkdirSync(folder, { recursive: true }));
}

export function temporaryFolder(): string {
  return attempt('write in', tmpdir(), () => mkdtempSync(join(tmpdir(), 'caverun-check-')));
}

export async function saveEvidence(
  into: string,
  reference: GameReference,
  mistake: ShownMistake,
  module?: string,
): Promise<Evidence> {
  const filesNamed = (name: string): Evidence => {
    const path = join(into, name);
    return {
      input: `${path}.in`,
      output: `${path}.out`,
      page: `${path}.html`,
      ...(mistake.files && { folder: path }),
    };
  };
  const name = slugOf(
    `${reference.stages.length > 1 ? mistake.stage : ''} ${mistake.rule ?? mistake.title.replace(/^[\d.]+/, '')}`,
  );
  let files = filesNamed(name);
  for (let copy = 2; Object.values(files).some(existsSync); copy++) files = filesNamed(`${name}-${copy}`);

  await createFile(files.input, mistake.input);
  await createFile(files.output, mistake.outputs.join(''));
  await createFile(files.page, await mistakePage(reference, mistake, module));
  for (const [file, text] of Object.entries(mistake.files ?? {})) {
    prepareFolder(files.folder!);
    await createFile(join(files.folder!, file), text);
  }
  return files;
}

/**
 * The debugger, open at a mistake.
 * @param module The path of a game that we do not ship. Without it, the page holds only what that game printed.
 */
export async function mistakePage(
  reference: GameReference,
  mistake: ShownMistake,
  module?: string,
): Promise<string> {
  const { game, overlays } = reference;
  const { title, turn, tile } = mistake;
  const timeline = reference.timelineOf(mistake);
  const disagreements = disagreementsOf(timeline, mistake);
  const isKnownToPage = module !== undefined || isShipped(game) || game.appearance;
  const recording = isKnownToPage
    ? mapBranches(newRecording(timeline, title), (branch) => ({ ...branch, disagreements }))
    : outputsOnly({ timeline, disagreements }, title);
  const rules = [mistake.rule ?? [], timeline.trace(turn).moments.map(({ fact }) => fact.rule)].flat();
  const overlay = rules.map((rule) => overlays?.[game.rules[rule]!.phase]).find(Boolean);
  const blank = await debuggerPage();
  return embedInPage(
    module === undefined ? blank : withGameCode(blank, await bundleForPage(module)),
    recording,
    { turn, tile, overlays: overlay === undefined ? [] : [overlay] },
    { ...verdictOf(mistake, 'title'), inside: mistake.inside },
  );
}
