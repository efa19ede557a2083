import type { Part } from '../check/reference.ts';
import { lineSaid } from '../core/defaults/referee.ts';
import type { Printer } from '../core/game/display.ts';
import type { FullGame } from '../core/game/full-game.ts';
import type { PlayedTurn, Spec } from '../core/game/spec.ts';
import type { GameEvent } from '../core/game/syntax.ts';
import type { Fact } from '../core/game/trace.ts';

/** Text that one rule printed, or a board's picture. */
export type Printed = Extract<Part, { text: string }> | { readonly picture: string };

export function textOf({ display: { frame } }: FullGame, printed: readonly Printed[]): string {
  return printed.map((each) => ('text' in each ? each.text : frame.print(each.picture))).join('');
}

/** One turn by the rules. Turns share their past, so any of them may be played on from. */
export class RulesTurn implements PlayedTurn {
  readonly facts: Fact[] = [];
  readonly printed: Printed[] = [];
  readonly after: object;
  stage: string;
  private isPlayed = false;
  private knownFeatures: readonly string[] | undefined;
  private knownOutput: string | undefined;

  private constructor(
    readonly game: FullGame,
    readonly spec: Spec,
    readonly previous: RulesTurn | undefined,
    readonly event: GameEvent | undefined,
    readonly before: object,
  ) {
    this.after = game.copy(before);
    this.stage = previous?.stage ?? spec.stages[0]!;
  }

  static zero(game: FullGame, spec: Spec, setup: string): RulesTurn {
    const turn = new RulesTurn(game, spec, undefined, undefined, game.start(setup));
    game.display.greet(turn.after, turn.printer(undefined));
    return turn;
  }

  get features(): readonly string[] {
    return (this.knownFeatures ??= this.isPlayed ? [...new Set(this.spec.features(this))] : []);
  }

  get output(): string {
    return (this.knownOutput ??= textOf(this.game, this.printed));
  }

  /** Every turn from 0 to this one. */
  all(): RulesTurn[] {
    const turns: RulesTurn[] = [this];
    while (turns.at(-1)!.previous) turns.push(turns.at(-1)!.previous!);
    return turns.reverse();
  }

  /** What a line of input means after this turn. */
  eventOf(line: string): GameEvent | undefined {
    const { events, problem } = this.game.syntax.reader(this.after).read(line, 1);
    if (problem) return this.spec.unknownCommand?.(line);
    // The line stays as it is spelt, which may be the point of the case.
    return events.length !== 1
      ? undefined
      : events[0]!.text === line
        ? events[0]
        : { ...events[0]!, text: line };
  }

  /** The next turn. A command that does not fit does nothing. */
  followedBy(event: GameEvent, playedAs: GameEvent | null = event): RulesTurn {
    const { game, spec } = this;
    const next = new RulesTurn(game, spec, this, event, this.after);
    if (!playedAs || !game.syntax.fits(this.after, playedAs)) return next;
    const report = (fact: Fact, state: object): void => {
      next.facts.push(fact);
      next.needs(spec.stageOf(fact));
      game.display.print(fact, state, next.printer(lineSaid(fact) === undefined ? fact.rule : undefined));
    };
    next.isPlayed = true;
    game.reduce(next.after, playedAs, { detailed: true, report });
    next.needs(spec.stageNeeded?.(this.after, next.after, next.stage) ?? next.stage);
    return next;
  }

  /** The next turn, unless the command is unfair to a program that is finished up to `limit`. */
  fairly(event: GameEvent | undefined, limit: string): RulesTurn | undefined {
    const { game, spec } = this;
    if (!event || !game.syntax.fits(this.after, event) || !spec.allows(this, event)) return undefined;
    const next = this.followedBy(event);
    const isOpen = next.facts.some(({ rule }) => game.rules[rule]?.open);
    return isOpen || !next.isWithin(limit) ? undefined : next;
  }

  isWithin(limit: string): boolean {
    return this.spec.stages.indexOf(this.stage) <= this.spec.stages.indexOf(limit);
  }

  private needs(stage: string): void {
    const { stages } = this.spec;
    if (stage !== this.stage && stages.indexOf(stage) > stages.indexOf(this.stage)) this.stage = stage;
  }

  private printer(name: string | undefined): Printer {
    return {
      say: (text) => {
        if (text) this.printed.push({ text, name });
      },
      show: (state) => void this.printed.push({ picture: this.game.display.picture(state) }),
    };
  }
}
