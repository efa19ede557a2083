import type { Case, Draft } from '../check/case.ts';
import type { Mistake } from '../check/mistakes/mistake.ts';
import type { ExpectedRun, Reference } from '../check/reference.ts';
import { countLines, type Job } from '../check/run.ts';
import type { FullGame } from '../core/game/full-game.ts';
import { type Closing, eventsUpTo, type Play, type Spec } from '../core/game/spec.ts';
import { isOver } from '../core/game/status.ts';
import type { GameEvent } from '../core/game/syntax.ts';
import type { Random } from '../core/random.ts';
import { Timeline } from '../events/timeline/timeline.ts';
import { expectedTurn, glyphsOf, silentTurn } from './expected-turn.ts';
import type { GameReference } from './game-reference.ts';
import { RulesTurn } from './rules-turn.ts';

/** How many phrases a generated game plays after its opening. */
const PHRASES = { afresh: [3, 5, 8, 12, 20], varied: [1, 2, 4, 8] };
/** A phrase that would end the game is taken this seldom, until the game is nearly as long as it is to be. */
const PERCENT_ENDING_EARLY = 30;

/** A game's own rules as the reference for other programs. */
export class RulesReference implements GameReference {
  readonly name: string;
  readonly stages: Reference['stages'];
  readonly weights: Reference['weights'];
  readonly shares: Reference['shares'];
  readonly suite: Reference['suite'];
  readonly glyphs: Reference['glyphs'];
  readonly unspaced: Reference['unspaced'];
  readonly boardsIn: Reference['boardsIn'];
  /** Cases that follow one another share their beginnings, so the last one's turns are used again. */
  private last: { setup: string; turns: RulesTurn[] } | undefined;

  constructor(
    readonly game: FullGame,
    readonly spec: Spec,
    readonly claimed?: string,
  ) {
    const { boardsIn, causesFirst } = spec;
    ({
      stages: this.stages,
      weights: this.weights,
      shares: this.shares,
      suite: this.suite,
      unspaced: this.unspaced,
    } = spec);
    this.name = game.name;
    this.glyphs = causesFirst === undefined ? undefined : glyphsOf(game, causesFirst);
    this.boardsIn =
      boardsIn &&
      ((printed) =>
        boardsIn(printed).map((picture) => game.display.frame.print(picture).split('\n').filter(Boolean)));
  }

  get sourceName(): string {
    return this.spec.sourceName ?? `${this.game.id.replace(/[^\w-]/g, '_')}.c`;
  }

  get overlays(): Spec['overlays'] {
    return this.spec.overlays;
  }

  upTo(stage: string): RulesReference {
    return new RulesReference(this.game, this.spec, stage);
  }

  async run(
    { setup = '', lines, title, tested }: Draft,
    limit = this.claimed ?? this.stages.at(-1)!,
  ): Promise<ExpectedRun | undefined> {
    const last = this.playFairly(setup, lines, limit);
    const own = { setup, lines: eventsUpTo(last).map(({ text }) => text), stage: last.stage, title, tested };
    const [usual, other] = this.spec.closings(last, this.claimed);
    return (
      usual && { ...this.closed(own, last, usual), alternative: () => other && this.closed(own, last, other) }
    );
  }

  vary(parent: Case | undefined, limit: string, random: Random): Draft {
    const { spec, game } = this;
    const opening = spec.opening(
      random,
      limit,
      parent && this.playFairly(parent.setup ?? '', parent.lines, limit),
    );
    const setup = opening.setup || (parent?.setup ?? '');
    let turn = this.playFairly(setup, draftOf(opening).lines, limit);
    const after = (events: readonly GameEvent[]): RulesTurn =>
      events.reduce((sofar, event) => sofar.fairly(event, limit) ?? sofar, turn);
    for (
      let left = random.pick(parent ? PHRASES.varied : PHRASES.afresh);
      left > 0 && !isOver(game.status(turn.after));
      left--
    ) {
      const next = after(spec.phrase(random, turn.after, limit));
      if (left <= 2 || !isOver(game.status(next.after)) || random.chance(PERCENT_ENDING_EARLY)) turn = next;
    }
    turn = after(spec.questions ?? []);
    this.last = { setup, turns: turn.all() };
    return draftOf({ setup, events: eventsUpTo(turn) });
  }

  *simpler({ setup = '', lines, stage }: Case): Generator<Draft> {
    const events = eventsUpTo(this.playFairly(setup, lines, stage));
    for (const play of this.spec.simpler?.({ setup, events }) ?? []) yield draftOf(play);
  }

  timelineOf({ log, case: { setup } }: Mistake): Timeline {
    const { game } = this;
    return Timeline.of(
      game,
      log.map((name) => game.syntax.eventNamed(name)!),
      setup,
    );
  }

  replay(timeline: Timeline): ExpectedRun {
    const given = [...timeline.turns(1)].filter(({ applied }) => applied);
    const { setup } = timeline;
    const last = given.reduce(
      (turn, { event }) => turn.followedBy(event!),
      RulesTurn.zero(this.game, this.spec, setup),
    );
    const own = {
      setup,
      lines: eventsUpTo(last).flatMap(({ text }) => text || []),
      stage: this.stages.at(-1)!,
    };
    const { events = [] } =
      (!isOver(this.game.status(last.after)) && this.spec.closings(last, own.stage)[0]) || {};
    const numbers = [0, ...given.map(({ number }) => number)];
    const run = this.closed({ ...own, tested: [...numbers.keys()] }, last, { events });
    const turns = run.turns.map((turn, index) => ({
      ...turn,
      number: numbers[index] ?? timeline.length + 1,
    }));
    return { ...run, turns, lastNumber: timeline.length };
  }

  openingOf(setup: string): Omit<Job, 'limits'> {
    const files = this.spec.filesFor?.(setup);
    return { files, input: files ? '' : this.game.files.spellSetup(setup) };
  }

  private playFairly(setup: string, lines: readonly string[], limit: string): RulesTurn {
    const known = this.last?.setup === setup ? this.last.turns : [];
    const turns = [known[0] ?? RulesTurn.zero(this.game, this.spec, setup)];
    for (const line of lines) {
      const [turn, again] = [turns.at(-1)!, known[turns.length]];
      const next =
        again?.previous === turn && again.event!.text === line && again.isWithin(limit)
          ? again
          : turn.fairly(turn.eventOf(line), limit);
      if (next) turns.push(next);
    }
    this.last = { setup, turns };
    return turns.at(-1)!;
  }

  private closed(own: Case, last: RulesTurn, { events, judged, lastPlayedAs }: Closing): ExpectedRun {
    const from = lastPlayedAs === undefined ? last : last.previous!.followedBy(last.event!, lastPlayedAs);
    const played = events.reduce((turn, event) => turn.followedBy(event), from).all();
    const lines = played.flatMap(({ event }) => event?.text || []);
    const cut = judged === undefined ? played.length : own.lines.length + judged + 1;
    const turns = played.slice(0, cut).map((turn, number) =>
      expectedTurn(turn, number, {
        endsAtBoard: judged !== undefined && number === cut - 1,
        hasFeatures: judged === undefined || number <= own.lines.length,
      }),
    );
    if (judged === undefined && played.at(-1)!.event?.text !== '') turns.push(silentTurn(turns.at(-1)!));
    const log = played.slice(0, cut).flatMap(({ event }) => event?.name ?? []);
    const { input, files } = this.openingOf(own.setup ?? '');
    return {
      case: own,
      input: input + lines.map((line) => `${line}\n`).join(''),
      files,
      setupLines: countLines(input),
      log,
      lastNumber: log.length,
      output: turns.map(({ output }) => output).join(''),
      turns,
      isOpenEnded: judged !== undefined,
    };
  }
}

const draftOf = ({ setup, events }: Play): Draft => ({ setup, lines: events.map(({ text }) => text) });
