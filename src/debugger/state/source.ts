import type { Path, SourceLine, TurnInside } from '../../core/program/inside.ts';
import type { Answer, Inside, Question } from '../../events/formats/questions.ts';
import type { ProgramRun } from './program-run.ts';
import { reachOf, workspaceOf } from './selectors.ts';
import type { State } from './state.ts';

// The Source tab. The state says which questions it has, and an effect gets their answers.

export const keyOf = (question: Question): string => JSON.stringify(question);

export const insideOf = (state: State): Inside | undefined => state.program?.run?.verdict.inside;

export function isInSource(state: State): boolean {
  return (
    state.tab === 'source' && state.mode === 'play' && state.details === true && insideOf(state) !== undefined
  );
}

export const aboutLine = ({ file, line }: SourceLine): Question => ({ about: 'line', file, line });

export function questionsOf(state: State): Question[] {
  const { line, variable, writes, overlay } = state.source;
  const { turn } = workspaceOf(state).cursor;
  const isShown = isInSource(state);
  const questions: (Question | false | undefined)[] = [
    (isShown || overlay !== undefined) && turn <= reachOf(state) && { about: 'turn', turn },
    line && aboutLine(line),
    isShown && writes?.turn === turn && { about: 'writes', ...writes },
    isShown && variable && { about: 'history', ...variable },
    isShown && { about: 'suspects' },
    ...state.breakpoints.map((each) => each.kind === 'program' && each.question),
  ];
  return insideOf(state) ? questions.filter((each) => !!each) : [];
}

export function answerTo(state: State, question: Question | undefined): Answer | undefined {
  return question && state.program?.answers?.[keyOf(question)];
}

/** The inside of the cursor's turn, once it is known. */
export function turnInsideOf(state: State): TurnInside | undefined {
  const { turn } = workspaceOf(state).cursor;
  return turn <= reachOf(state) ? answerTo(state, { about: 'turn', turn })?.turn : undefined;
}

export const SOURCE = {
  selectLine({ source }: State, { line }: { line: SourceLine | undefined }): void {
    source.line = line && { file: line.file, line: line.line };
  },

  selectVariable(state: State, { path }: { path: Path | undefined }): void {
    state.source.variable = path && { turn: workspaceOf(state).cursor.turn, path: [...path] };
    state.source.writes = undefined;
  },

  askWrites(state: State, { path }: { path: Path }): void {
    state.source.writes = { turn: workspaceOf(state).cursor.turn, path: [...path] };
  },

  layOver({ source }: State, { overlay }: Pick<State['source'], 'overlay'>): void {
    source.overlay = overlay;
  },

  /** Only the answers that are still wanted are kept. */
  heard(
    state: State,
    { run, question, answer }: { run: ProgramRun; question: Question; answer: Answer },
  ): void {
    const { program } = state;
    if (program?.run !== run) return;
    const wanted = new Set([...questionsOf(state), { about: 'suspects' } as const].map(keyOf));
    const kept = Object.entries(program.answers ?? {}).filter(([key]) => wanted.has(key));
    program.answers = { ...Object.fromEntries(kept), [keyOf(question)]: Object.freeze(answer) };
    state.breakpoints = state.breakpoints.map((each) =>
      each.kind === 'program' && keyOf(each.question) === keyOf(question)
        ? { ...each, turns: answer.turns ?? [] }
        : each,
    );
  },
};
