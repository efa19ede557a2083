import { existsSync, mkdirSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Mistake } from '../../check/mistake.ts';
import { besideTheRules } from '../../check/play-through.ts';
import { slugOf } from '../../check/suite.ts';
import type { Kit } from '../../core/checking/kit.ts';
import { embedInPage, withGameCode } from '../../events/formats/page.ts';
import { mapBranches, newRecording } from '../../events/recording/recording.ts';
import { Timeline } from '../../events/timeline/timeline.ts';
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
  kit: Kit,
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
    `${kit.stages.length > 1 ? mistake.stage : ''} ${mistake.rule ?? mistake.title.replace(/^[\d.]+/, '')}`,
  );
  let files = filesNamed(name);
  for (let copy = 2; Object.values(files).some(existsSync); copy++) files = filesNamed(`${name}-${copy}`);

  await createFile(files.input, mistake.input);
  await createFile(files.output, mistake.output);
  await createFile(files.page, await mistakePage(kit, mistake, module));
  for (const [file, text] of Object.entries(mistake.files ?? {})) {
    prepareFolder(files.folder!);
    await createFile(join(files.folder!, file), text);
  }
  return files;
}

/** The debugger, open at a mistake. `module` is the path of a game that we do not ship. */
export async function mistakePage(kit: Kit, mistake: Mistake, module?: string): Promise<string> {
  const { game } = kit;
  const { title, sentence, statement, source, code, turn, tile } = mistake;
  const timeline = Timeline.of(
    game,
    mistake.commands.map((name) => game.syntax.eventNamed(name)!),
    mistake.setup,
  );
  const { disagreements, verdict } = besideTheRules(kit, timeline, mistake.run);
  const recording = mapBranches(newRecording(timeline, title), (branch) => ({ ...branch, disagreements }));
  const details = [
    sentence.split('\n')[0]!,
    ...(source ? [`${source.file}, line ${source.line}${code ? `: ${code}` : ''}`] : []),
    ...(statement ? [`The rule: ${statement}`] : []),
  ];
  const rules = [mistake.rule ?? [], timeline.trace(turn).moments.map(({ fact }) => fact.rule)].flat();
  const overlay = rules.map((rule) => kit.overlays?.[game.rules[rule]!.phase]).find(Boolean);
  const blank = await debuggerPage();
  return embedInPage(
    module === undefined ? blank : withGameCode(blank, await bundleForPage(module)),
    recording,
    { turn, tile, overlays: overlay === undefined ? [] : [overlay] },
    { ...verdict, diagnosis: `${title}.`, details },
  );
}
