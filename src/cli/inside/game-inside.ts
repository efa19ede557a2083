import type { Mistake } from '../../check/mistakes/mistake.ts';
import type { ExpectedRun } from '../../check/reference.ts';
import { type Job, jobOf } from '../../check/run.ts';
import { InputError } from '../../core/input-error.ts';
import type { Change, SuspectLine, TurnInside } from '../../core/program/inside.ts';
import type { Answer, Inside, Question } from '../../events/formats/questions.ts';
import type { ProgramInspector } from '../../programs/inside/inspector.ts';
import type { Span } from '../../programs/inside/replay.ts';
import type { OpenProgram } from '../../programs/open.ts';
import type { GameReference } from '../../references/game-reference.ts';

/** How many turns on each side of a difference a page holds. */
const HELD = { lines: 20, variables: 5 };
const NOT_GIVEN: TurnInside = {
  lines: [],
  calls: [],
  output: [],
  remark: 'The program is not given this command.',
};
const NOT_HELD = 'This page holds variables only near the turn that it opens at.';

/** The inside of a program as it plays one game, by the turns that the debugger numbers. */
export class GameInside {
  private readonly job: Job;

  constructor(
    readonly inspector: ProgramInspector,
    private readonly expected: ExpectedRun,
    private readonly suspects: () => Promise<readonly SuspectLine[]> = async () => [],
  ) {
    this.job = jobOf(expected, expected.output.length);
  }

  /** @param isWanted Is asked as long work goes on. */
  async answer(question: Question, isWanted: () => boolean): Promise<Answer> {
    const { inspector, job } = this;
    const span = 'turn' in question ? this.spanOf(question.turn) : undefined;
    switch (question.about) {
      case 'suspects':
        return { suspects: await this.suspects() };
      case 'turn':
        return { turn: await this.turn(question.turn) };
      case 'turns near':
        return { held: (await this.near(question.turn)).held };
      case 'line': {
        const turns = (await inspector.turnsThatRan(job, question)).map((turn) => this.numberOf(turn));
        return { turns: [...new Set(turns)].filter((turn) => turn <= this.expected.lastNumber) };
      }
      case 'history': {
        const all = span ? await inspector.history(job, span.to, question.path, isWanted) : [];
        const byTurn = new Map(all.map(({ turn, value }) => [this.numberOf(turn), value]));
        const changes = Array.from(byTurn, ([turn, value]): Change => ({ turn, value })).filter(
          ({ turn }) => turn <= this.expected.lastNumber,
        );
        return { changes, turns: changes.map(({ turn }) => turn) };
      }
      case 'writes':
        return { writes: span ? await inspector.writes(job, span, question.path) : [] };
    }
  }

  async turn(turn: number): Promise<TurnInside> {
    const span = this.spanOf(turn);
    return span ? this.inspector.turn(this.job, span) : NOT_GIVEN;
  }

  /** All that a page needs, to stand alone at a turn. */
  async near(turn: number): Promise<Inside> {
    const turns: Record<number, TurnInside> = {};
    const last = Math.min(turn + HELD.lines, this.expected.lastNumber);
    for (let each = Math.max(turn - HELD.lines, 0); each <= last; each++) {
      const span = Math.abs(each - turn) > HELD.variables && this.spanOf(each);
      turns[each] = span
        ? { remark: NOT_HELD, ...(await this.inspector.steps(this.job, span)) }
        : await this.turn(each);
      if (each > turn && turns[each]!.lines.length === 0 && this.spanOf(each)) break;
    }
    const span = turns[turn]?.before && this.spanOf(turn);
    if (span)
      turns[turn] = {
        ...turns[turn]!,
        writes: await this.inspector.writes(this.job, span, []).catch(noWrites),
      };
    return { files: this.inspector.files(), held: { turns, suspects: await this.suspects() } };
  }

  /** A level is read in turn 0. */
  private spanOf(turn: number): Span | undefined {
    const { turns, setupLines } = this.expected;
    const index = turns.findIndex(({ number }) => number === turn);
    return index < 0 ? undefined : { from: index === 0 ? 0 : index + setupLines, to: index + setupLines };
  }

  private numberOf(turn: number): number {
    return this.expected.turns[Math.max(turn - this.expected.setupLines, 0)]?.number ?? Infinity;
  }
}

/** Some machines have no watchpoints. */
function noWrites(error: unknown): undefined {
  if (!(error instanceof InputError)) throw error;
}

/** What the page of a mistake holds of the program. Undefined unless it is one that we compiled. */
export async function insideOf(
  reference: GameReference,
  program: OpenProgram,
  mistake: Mistake,
): Promise<Inside | undefined> {
  const inspector = await program.inspector?.();
  const expected = inspector && reference.replay(reference.timelineOf(mistake));
  return expected && new GameInside(inspector, expected, async () => mistake.suspects).near(mistake.turn);
}
