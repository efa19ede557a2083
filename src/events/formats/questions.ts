import * as v from 'valibot';
import {
  type Change,
  changesIn,
  sameLine,
  type SourceFile,
  type SuspectLine,
  type TurnInside,
  valueAt,
  type Write,
} from '../../core/program/inside.ts';
import { TurnNumber } from './schema.ts';

// All that a page can ask of the inside of a program's run. A path only chooses among the variables of its turn.

const Path = v.array(v.string());

export const QuestionSchema = v.variant('about', [
  v.object({ about: v.literal('suspects') }),
  v.object({ about: v.literal('turn'), turn: TurnNumber }),
  v.object({ about: v.literal('turns near'), turn: TurnNumber }),
  v.object({ about: v.literal('line'), file: v.string(), line: TurnNumber }),
  v.object({ about: v.literal('history'), turn: TurnNumber, path: Path }),
  v.object({ about: v.literal('writes'), turn: TurnNumber, path: Path }),
]);

export type Question = v.InferOutput<typeof QuestionSchema>;

export interface Answer {
  readonly suspects?: readonly SuspectLine[] | undefined;
  readonly turn?: TurnInside | undefined;
  readonly held?: Inside['held'];
  /** Those in which a line ran, or a value changed. */
  readonly turns?: readonly number[];
  readonly changes?: readonly Change[];
  readonly writes?: readonly Write[];
  /** What the answer lacks. */
  readonly remark?: string;
}

/** A program's source. A server knows its run by a number, and a page that stands alone holds some answers. */
export interface Inside {
  readonly files: readonly SourceFile[];
  readonly run?: number;
  readonly held?: {
    readonly turns: Readonly<Record<number, TurnInside>>;
    readonly suspects: readonly SuspectLine[];
  };
}

const FOR_MORE = 'For the rest, run caverun debug on this game and your program.';

/** The answer that a page can give by itself. */
export function answerFrom({ held }: Inside, question: Question): Answer {
  const turns = Object.entries(held?.turns ?? {}).map(([turn, inside]) => [Number(turn), inside] as const);
  const within = (some: typeof turns): string =>
    `This page holds ${some.length > 0 ? `turns ${some[0]![0]} to ${some.at(-1)![0]}` : 'no turn'} of that. ${FOR_MORE}`;
  switch (question.about) {
    case 'suspects':
      return { suspects: held?.suspects };
    case 'turn':
      return {
        turn: held?.turns[question.turn] ?? { lines: [], calls: [], output: [], remark: within(turns) },
      };
    case 'turns near':
      return { held };
    case 'line': {
      const ran = turns.filter(([, { lines }]) => lines.some((each) => sameLine(each, question)));
      return { turns: ran.map(([turn]) => turn), remark: within(turns) };
    }
    case 'history': {
      const known = turns.filter(([, { variables }]) => variables);
      const changes = changesIn(
        known.map(([turn, { variables }]) => [turn, valueAt(variables, question.path)]),
      );
      return { changes, turns: changes.map(({ turn }) => turn), remark: within(known) };
    }
    case 'writes': {
      const isWithin = ({ path }: Write): boolean => question.path.every((key, index) => path[index] === key);
      const remark = `This page knows that only for the first few changes of the turn that differs. ${FOR_MORE}`;
      return { writes: held?.turns[question.turn]?.writes?.filter(isWithin) ?? [], remark };
    }
  }
}
