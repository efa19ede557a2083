import type { Case } from '../../check/case.ts';
import type { FullGame } from '../../core/game/full-game.ts';
import type { Coverage } from './coverage.ts';
import type { Form } from './form.ts';
import type { Grammar } from './grammar.ts';
import type { Observation } from './observation.ts';
import type { Mutator } from './vary.ts';

/** A solution that can be asked what is right. */
export interface Model {
  /** What it does with some lines, whether or not they are fair. Undefined if that cannot be told. */
  observe(lines: readonly string[]): Promise<Observation | undefined>;
  /** Whether it ended well, and every solution does the same every time. `about` describes a turn, to say why not. */
  vet(observation: Observation, about: (turn: number) => string): Promise<boolean>;
}

/** A case whose right output is known without asking. It is fair because the lecturer gave it. */
export interface KnownCase {
  readonly observation: Observation;
  /** By turn. */
  readonly stages: readonly string[];
}

/** All that is known of an assignment. A folder that holds less leaves more of this out. */
export interface Assignment {
  readonly game: FullGame;
  readonly sourceName: string;
  readonly stages: readonly string[];
  readonly grammar: Grammar;
  /** By `inputKey`. */
  readonly known: Map<string, KnownCase>;
  readonly suite?: readonly Case[] | undefined;
  readonly model?: Model | undefined;
  /** These need the model's source. */
  readonly coverage?: Coverage | undefined;
  readonly mutator?: Mutator | undefined;
  readonly queries?: readonly Form[] | undefined;
}
