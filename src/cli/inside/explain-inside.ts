import type { Explanation } from '../../core/game/explainer.ts';
import { InputError } from '../../core/input-error.ts';
import {
  type Call,
  changedPaths,
  nameOfPath,
  type SourceFile,
  type TurnInside,
  valueAt,
  valueText,
} from '../../core/program/inside.ts';
import { count } from '../../core/words.ts';
import type { Timeline } from '../../events/timeline/timeline.ts';
import { openProgram } from '../../programs/open.ts';
import type { Target } from '../../programs/target.ts';
import { referenceOf } from '../../references/specs.ts';
import { GameInside } from './game-inside.ts';

const LISTED_CHANGES = 40;

/** What `explain` adds for a program: members of its JSON, and sections of its text. */
export async function explainInside(
  target: Target,
  timeline: Timeline,
  turn: number,
): Promise<{ json: object; sections: Explanation[] }> {
  const program = await openProgram(target);
  try {
    const inspector = await program.inspector?.();
    if (!inspector)
      throw new InputError(
        "a program's lines and variables need its .c files, and a compiler other than dcc",
      );
    const inside = await new GameInside(inspector, (await referenceOf(timeline.game)).replay(timeline)).turn(
      turn,
    );
    const { lines, calls, output, variables = null, remark } = inside;
    return {
      json: { lines, calls, output, variables, remark },
      sections: sectionsOf(inside, inspector.files()),
    };
  } finally {
    program.close();
  }
}

function sectionsOf(
  { lines, calls, variables, before, remark }: TurnInside,
  files: readonly SourceFile[],
): Explanation[] {
  const code = new Map(files.map(({ file, text }) => [file, text.split('\n')]));
  const changed = before
    ? [...changedPaths(variables, before, [])].filter((path) => valueAt(before, path) !== undefined)
    : [];
  const change = (path: readonly string[]): string =>
    `${path[0]}: ${nameOfPath(path)} was ${valueText(valueAt(before, path))}, and is ${valueText(valueAt(variables, path))}`;
  return [
    { topic: 'Functions called', lines: calls.flatMap((call) => outline(call, '')) },
    {
      topic: 'Lines that ran',
      lines: lines.map(
        ({ file, line, times }) =>
          `${file}:${line}:  ${code.get(file)?.[line - 1]?.trim() ?? ''}${times > 1 ? `  (${count(times, 'time')})` : ''}`,
      ),
    },
    ...Object.entries(variables ?? {}).map(([owner, own]) => ({
      topic: `Variables of ${owner}`,
      lines: Object.entries(own).map(([name, value]) => `${name} = ${valueText(value)}`),
    })),
    {
      topic: 'What this turn changed',
      lines: [
        ...changed.slice(0, LISTED_CHANGES).map(change),
        ...(changed.length > LISTED_CHANGES
          ? [`and ${count(changed.length - LISTED_CHANGES, 'other')}`]
          : []),
      ],
    },
    { topic: 'Note', lines: remark ? [remark] : [] },
  ].filter((section) => section.lines.length > 0);
}

function outline({ name, times, calls }: Call, indent: string): string[] {
  return [
    `${indent}${name}${times > 1 ? ` (${count(times, 'time')})` : ''}`,
    ...calls.flatMap((call) => outline(call, `${indent}  `)),
  ];
}
