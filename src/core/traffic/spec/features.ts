import { count } from '../../words.ts';
import { pathOf } from '../rules/reducer.ts';
import type { TrafficFact } from '../rules/rulebook.ts';
import { EMPTY, LOT, RED } from '../rules/state.ts';
import type { Played } from './fair.ts';

export function featuresOf(turn: Played): string[] {
  const features = turn.facts.flatMap((fact) => [...ofFact(fact, turn)]);
  const before = turn.previous!;
  const [fact] = before.facts;
  if (!fact || turn.after.board === turn.before.board) return features;
  // Only the next board shows that the game has gone on.
  if (fact.rule !== 'slid')
    return [...features, `a move follows a turn in which ${[...ofFact(fact, before)][0]}`];
  if (turn.event?.type === 'move' && fact.move.letter === turn.event.letter)
    features.push('one vehicle moves twice running');
  if (before.after.board[before.after.exit] === fact.move.letter)
    features.push('a move comes after another vehicle has reached the exit');
  if (fact.move.letter === RED && before.after.board[before.after.exit - 1] === RED)
    features.push('a move comes after the red car has stopped one square short');
  return features;
}

function* ofFact(fact: TrafficFact, { event, before }: Played): Generator<string> {
  if (fact.rule === 'won') return yield 'the red car reaches the exit';
  if (fact.rule === 'left') return yield 'the player leaves';
  if (fact.rule === 'no-such-vehicle') return yield 'a move names no vehicle';
  if (!('vehicle' in fact)) return;
  const { move, vehicle } = fact;
  const size = `a vehicle of ${count(vehicle.tiles.length, 'square')}`;
  const path = pathOf(vehicle, move.direction);
  switch (fact.rule) {
    case 'slid':
      yield* [
        'a vehicle moves',
        `a vehicle moves ${move.direction}`,
        `${size} moves`,
        `${size} moves ${move.direction}`,
      ];
      yield `a vehicle moves ${count(fact.distance, 'square')}`;
      if (fact.distance > 1)
        yield* [
          'a vehicle moves by more than one square',
          `a vehicle moves ${move.direction} by more than one square`,
        ];
      if (fact.distance === path.length)
        yield* ['a vehicle moves as far as the edge', `a vehicle moves ${move.direction} as far as the edge`];
      else if (before.board[path[fact.distance]!] !== EMPTY)
        yield* [
          'a vehicle moves until it touches another',
          `a vehicle moves ${move.direction} until it touches another`,
        ];
      if (fact.distance < move.distance) yield 'the red car is asked to go past the exit';
      if (move.letter === RED) yield `the red car moves ${move.direction}`;
      if (/[UDLAZ]/.test(move.letter)) yield `the vehicle is called ${move.letter}`;
      if (/[a-z]/.test(event!.text)) yield 'a move is in small letters';
      if (event!.text.includes(' ')) yield 'a move has spaces in it';
      return;
    case 'across-its-length':
      yield 'a move is across its vehicle';
      if (vehicle.tiles.every((tile) => before.board[LOT.next(tile, move.direction) ?? tile] === EMPTY))
        yield* [
          'a vehicle is asked to move sideways into free squares',
          `a vehicle is asked to move sideways, ${move.direction}, into free squares`,
        ];
      return;
    case 'hit-vehicle': {
      const place = path.indexOf(fact.tile);
      const landing = path.slice(Math.max(move.distance - vehicle.tiles.length, 0), move.distance);
      yield 'another vehicle is in the way';
      if (move.distance > path.length) return;
      yield `another vehicle is in the way of a move ${move.direction}`;
      if (move.letter === RED) yield 'another vehicle is in the way of the red car';
      if (place > 0)
        yield* [
          'a move is blocked after a free square',
          `a move ${move.direction} is blocked after a free square`,
        ];
      if (place === move.distance - 1)
        yield* [
          'only the last square of a move is taken',
          `only the last square of a move ${move.direction} is taken`,
        ];
      else if (before.board[path[move.distance - 1]!] === EMPTY)
        yield* [
          'a move would pass through another vehicle',
          `a move ${move.direction} would pass through another vehicle`,
        ];
      if (landing.every((tile) => before.board[tile] === EMPTY))
        yield 'a move would jump over another vehicle';
      return;
    }
    case 'off-the-board':
      yield 'a move would run off the board';
      yield `a move ${move.direction} would run off the board ${path.length === 0 ? 'from the edge' : 'after a free square'}`;
      if (move.distance === path.length + 1)
        yield* ['a move is one square too long', `a move ${move.direction} is one square too long`];
      if (
        move.direction === 'right' &&
        move.letter !== RED &&
        vehicle.tiles.some((tile) => LOT.row(tile) === LOT.row(before.exit))
      )
        yield 'another vehicle is asked to go through the exit';
      return;
    default:
  }
}
