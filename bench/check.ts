import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { caverun, outputText, timelineOf } from '../dist/lib/index.js';
import { KNOWN_BUGS, OTHER_BUGS } from '../test/programs/quirks.js';
import { checkFunction, checkQuirks } from '../test/support/check.ts';
import { CAVERUN, median, node, report, scratch, SEED, time } from './measure.ts';

/** `check` on a program that starts slowly, and on one about as quick as compiled C. */
export async function check(): Promise<void> {
  const answers = scratch('answers');
  mkdirSync(answers);
  const quick = ['sh', '-c', `exec cat "${answers}/$(cksum)"`];
  for (const [title, command, games] of [
    ['a Node program', [process.execPath, CAVERUN], 400],
    ['a quick program', quick, 2000],
  ] as const) {
    const inputs: string[] = [];
    const remember = (input: string) => {
      const output = [...timelineOf(caverun, input).turns()]
        .map((turn) => outputText(caverun, turn.output))
        .join('');
      inputs.push(input);
      if (command === quick)
        writeFileSync(join(answers, spawnSync('cksum', { input, encoding: 'utf8' }).stdout.trim()), output);
      return output;
    };
    await checkFunction(remember, { seed: SEED, games });
    const [ours, theirs]: [number[], number[]] = [[], []];
    writeFileSync(scratch('inputs.json'), JSON.stringify(inputs));
    for (let round = 0; round < 3; round++) {
      ours.push(
        time(() =>
          node([CAVERUN, 'check', '--seed', String(SEED), '--fuzz', String(games), '--', ...command]),
        ),
      );
      theirs.push(
        time(() => node([join(import.meta.dirname, 'spawn-each.js'), scratch('inputs.json'), ...command])),
      );
    }
    const [each, bare] = [median(ours) / inputs.length, median(theirs) / inputs.length];
    report({
      work: `\`check\` of ${title}, each case`,
      beside: 'Only spawning it',
      unit: 'ms',
      ours: each,
      theirs: bare,
      target: { within: 1.5 },
    });
  }
}

/** Plants each bug alone in a correct program, and runs `check` on it with its default options. */
export async function plantedBugs(): Promise<void> {
  const bugs: string[] = [...KNOWN_BUGS, ...OTHER_BUGS];
  const [missed, repeated, lengths]: [string[], string[], number[]] = [[], [], []];
  for (const bug of bugs) {
    const { findings } = await checkQuirks([bug], { seed: SEED });
    if (findings[0]) lengths.push(findings[0].failure.script.events.length);
    else missed.push(bug);
    if (findings.length > 1) repeated.push(bug);
  }
  console.log(
    `\nOf ${bugs.length} planted bugs \`check\` found ${lengths.length}, and shrank them to a median of ${median(lengths)} lines ` +
      `and at most ${Math.max(...lengths)}. Missed: ${missed.join(', ') || 'none'}. ` +
      `Reported more than once: ${repeated.join(', ') || 'none'}.`,
  );
}
