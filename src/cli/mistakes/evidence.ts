import { existsSync, mkdirSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Mistake } from '../../check/mistakes/mistake.ts';
import { slugOf } from '../../core/words.ts';
import { embedInPage, withGameCode } from '../../events/formats/page.ts';
import { mapBranches, newRecording } from '../../events/recording/recording.ts';
import { disagreementsOf, timelineOfMistake, verdictOf } from '../../references/beside-the-rules.ts';
import type { RulesReference } from '../../references/rules.ts';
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

export function prepareFolder(folder: string): void {
  attempt('create', folder, () => mkdirSync(folder, { recursive: true }));
}

export function temporaryFolder(): string {
  return attempt('write in', tmpdir(), () => mkdtempSync(join(tmpdir(), 'caverun-check-')));
}

export async function saveEvidence(
  into: string,
  reference: RulesReference,
  mistake: Mistake,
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
  await createFile(files.output, mistake.output);
  await createFile(files.page, await mistakePage(reference, mistake, module));
  for (const [file, text] of Object.entries(mistake.files ?? {})) {
    prepareFolder(files.folder!);
    await createFile(join(files.folder!, file), text);
  }
  return files;
}

/** The debugger, open at a mistake. `module` is the path of a game that we do not ship. */
export async function mistakePage(
  reference: RulesReference,
  mistake: Mistake,
  module?: string,
): Promise<string> {
  const { game, spec } = reference;
  const { title, turn, tile } = mistake;
  const timeline = timelineOfMistake(reference, mistake);
  const disagreements = disagreementsOf(timeline, mistake);
  const recording = mapBranches(newRecording(timeline, title), (branch) => ({ ...branch, disagreements }));
  const rules = [mistake.rule ?? [], timeline.trace(turn).moments.map(({ fact }) => fact.rule)].flat();
  const overlay = rules.map((rule) => spec.overlays?.[game.rules[rule]!.phase]).find(Boolean);
  const blank = await debuggerPage();
  return embedInPage(
    module === undefined ? blank : withGameCode(blank, await bundleForPage(module)),
    recording,
    { turn, tile, overlays: overlay === undefined ? [] : [overlay] },
    verdictOf(mistake, 'title'),
  );
}
