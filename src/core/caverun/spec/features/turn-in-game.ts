import { type PlayedTurn, whatIf } from '../../../game/spec.ts';
import { type CaverunEvent, REST } from '../../rules/events.ts';
import type { CaverunFact, FactOf, RuleName } from '../../rules/facts.ts';
import type { CaverunState } from '../../rules/state.ts';
import { RULEBOOK } from '../fair.ts';

export type Features = Generator<string, void>;

const ASIDES: Partial<Record<CaverunEvent['type'], string>> = {
  rest: 'the player rests',
  gravity: 'gravity is set',
  score: 'the score is asked for',
  statistics: 'the statistics are asked for',
  light: 'the light is set',
  shadows: 'shadows are switched',
  'lava-code': 'a lava code is entered',
  quit: 'the player quits',
};

/** A turn's facts, with the turns that led to it. */
export class TurnInGame {
  readonly event: CaverunEvent;
  readonly before: CaverunState;
  readonly after: CaverunState;
  readonly facts: readonly CaverunFact[];
  /** What the player did, as a clause. */
  readonly action: string;
  /** The rules that applied in earlier turns. */
  readonly earlier: ReadonlySet<RuleName>;
  private rested: CaverunState | undefined;

  constructor(
    { event, before, after, facts }: PlayedTurn<CaverunState, CaverunEvent, CaverunFact>,
    readonly previous: TurnInGame | undefined,
  ) {
    [this.event, this.before, this.after, this.facts] = [event!, before, after, facts];
    const known = previous?.earlier ?? new Set<RuleName>();
    const fresh = previous?.facts.map(({ rule }) => rule).filter((rule) => !known.has(rule)) ?? [];
    this.earlier = fresh.length > 0 ? new Set([...known, ...fresh]) : known;
    this.action = ASIDES[this.event.type] ?? this.move();
  }

  get isRound(): boolean {
    return ['step', 'rest', 'dash', 'gravity'].includes(this.event.type);
  }

  /** The state after one more round, had the game gone on. */
  get next(): CaverunState {
    this.rested ??= whatIf(RULEBOOK, { ...this.after, status: 'playing' as const, lives: 3 }, REST).after;
    return this.rested;
  }

  has(rule: RuleName): boolean {
    return this.facts.some((fact) => fact.rule === rule);
  }

  all<Name extends RuleName>(rule: Name): FactOf<Name>[] {
    return this.facts.filter((fact) => fact.rule === rule) as FactOf<Name>[];
  }

  /** The earlier turns, latest first, as far as one that passes a test. */
  *since(isFarEnough: (turn: TurnInGame) => boolean): Generator<TurnInGame> {
    for (let turn = this.previous; turn && !isFarEnough(turn); turn = turn.previous) yield turn;
  }

  private move(): string {
    const isBlocked = this.has('step-blocked');
    if (this.event.type === 'step')
      return isBlocked ? 'a step is blocked' : this.has('won') ? 'a step wins' : 'the player steps';
    if (this.event.type !== 'dash') return 'play begins';
    if (this.has('out-of-breath')) return 'a dash is out of breath';
    if (this.has('dash-cancelled')) return "a dash's first step is blocked";
    return isBlocked
      ? "a dash's second step is blocked"
      : this.has('won')
        ? 'a dash wins'
        : 'the player dashes';
  }
}
