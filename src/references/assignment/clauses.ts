import { nameOfLine } from '../../check/differences/lines.ts';
import { nameOfCharacter } from '../../core/defaults/explainer.ts';
import { quote } from '../../core/words.ts';
import type { Grammar } from './grammar.ts';
import type { Observation } from './observation.ts';

// What a turn did, in words that give nothing of the model away: only what was typed, and what was printed.

/** The kind of line that a turn was given. */
export function commandAt(grammar: Grammar, observation: Observation, turn: number): string {
  if (turn === 0) return 'the program starts';
  if (turn > observation.lines.length) return 'the input ends';
  if (turn > observation.read) return 'the game is over';
  const line = turn - 1;
  const text = observation.lines[line]!;
  const [place, prompt] = [observation.places[line]!, observation.promptAt(line)];
  if (!grammar.isMenu(place) && prompt) return `it has asked ${quote(nameOfLine(prompt))}`;
  const form = grammar.formOf(observation, line);
  const command = form ? form.command : /\S+/.exec(text)?.[0];
  const phase = observation.isInPlayAt(line) || !observation.isInPlayAt(observation.read) ? '' : 'set-up ';
  return command === undefined
    ? `the ${phase}line is like ${quote(nameOfLine(text))}`
    : `the ${phase}command is ${quote(command)}`;
}

/** The most telling comes first. */
export function clausesAt(command: string, observation: Observation, turn: number): string[] {
  const messages = observation.messagesAt(turn).map((line) => `the game says "${nameOfLine(line)}"`);
  const outcomes = new Set([...messages, ...changesAt(observation, turn)]);
  return [...Array.from(outcomes, (outcome) => `${command} and ${outcome}`), command];
}

/** How the tiles differ from those of the last board that was laid out in the same way. */
function changesAt(observation: Observation, turn: number): string[] {
  const now = observation.boardAt(turn);
  let at = turn - 1;
  while (now && at >= 0 && observation.boardAt(at)?.layout !== now.layout) at--;
  if (!now || at < 0) return [];
  const changes: string[] = [];
  for (const [row, tiles] of observation.boardAt(at)!.tiles.entries()) {
    for (const [col, was] of tiles.entries()) {
      const tile = now.tiles[row]![col]!;
      if (tile !== was) changes.push(`${nameOfTile(was)} becomes ${nameOfTile(tile)}`);
    }
  }
  return changes;
}

const nameOfTile = (tile: string): string => nameOfCharacter({}, tile);
