import type { Direction, Tile } from '../grid.ts';
import type { PositionTable } from '../position-table.ts';
import type { Move } from './events.ts';
import { directionsOf, pathOf, shiftOf } from './reducer.ts';
import { LOT, RED, type TrafficState, type Vehicle, vehiclesOf, WALL } from './state.ts';

// A position packs the first square of each vehicle into six bits, five vehicles to a word. A set of squares is
// a pair of words, three rows in each.
const BITS = 6;
const PER_WORD = 5;
const HALF = LOT.tiles.length / 2;

const lowBit = (tile: Tile): number => (tile < HALF ? 1 << tile : 0);
const highBit = (tile: Tile): number => (tile < HALF ? 0 : 1 << (tile - HALF));

/** One direction from one place: the squares entered in turn, and what each step adds to the first square. */
interface Lane {
  readonly direction: Direction;
  readonly stride: number;
  readonly low: readonly number[];
  readonly high: readonly number[];
}

interface Place {
  readonly low: number;
  readonly high: number;
  readonly lanes: readonly Lane[];
}

/** The positions of one puzzle, packed for searching. The lanes are tabulated from the reducer's own geometry. */
export class Positions {
  readonly words: number;
  private readonly vehicles: readonly Vehicle[];
  /** By vehicle, then by first square. Filled as they are met. */
  private readonly places: (Place | undefined)[][];
  private readonly walls: Place;
  private readonly winningSquare: Tile;
  private readonly position: Int32Array;

  constructor({ board, exit }: TrafficState) {
    // The red car comes first, so that a win shows in the first word.
    this.vehicles = vehiclesOf(board).sort((a, b) => +(b.letter === RED) - +(a.letter === RED));
    this.words = Math.ceil(this.vehicles.length / PER_WORD);
    this.places = this.vehicles.map(() => LOT.tiles.map(() => undefined));
    this.walls = placeOf(
      LOT.tiles.filter((tile) => board[tile] === WALL),
      [],
    );
    this.winningSquare = exit - this.vehicles[0]!.tiles.length + 1;
    this.position = new Int32Array(this.words);
  }

  pack(board: string): Int32Array {
    const position = new Int32Array(this.words);
    this.vehicles.forEach(({ letter }, index) => {
      position[(index / PER_WORD) | 0]! |= board.indexOf(letter) << (BITS * (index % PER_WORD));
    });
    return position;
  }

  isWin(table: PositionTable, index: number): boolean {
    return squareOf(table.word(index, 0), 0) === this.winningSquare;
  }

  /** Calls `visit` with each position one move away. The array is reused. */
  forEachNext(table: PositionTable, index: number, visit: (position: Int32Array) => void): void {
    const { position, vehicles } = this;
    let { low, high } = this.walls;
    for (let word = 0; word < this.words; word++) position[word] = table.word(index, word);
    for (let vehicle = 0; vehicle < vehicles.length; vehicle++) {
      const place = this.placeOf(vehicle);
      low |= place.low;
      high |= place.high;
    }
    for (let vehicle = 0; vehicle < vehicles.length; vehicle++) {
      const word = (vehicle / PER_WORD) | 0;
      const home = position[word]!;
      for (const lane of this.placeOf(vehicle).lanes) {
        const stride = lane.stride << (BITS * (vehicle % PER_WORD));
        for (
          let step = 0;
          step < lane.low.length && ((lane.low[step]! & low) | (lane.high[step]! & high)) === 0;
          step++
        ) {
          position[word] = home + stride * (step + 1);
          visit(position);
        }
      }
      position[word] = home;
    }
  }

  /** The move from one position to the next. */
  moveBetween(table: PositionTable, from: number, to: number): Move {
    const square = (index: number, vehicle: number): Tile =>
      squareOf(table.word(index, (vehicle / PER_WORD) | 0), vehicle);
    const vehicle = this.vehicles.findIndex((_, each) => square(from, each) !== square(to, each));
    const [start, end] = [square(from, vehicle), square(to, vehicle)];
    const { direction, stride } = this.places[vehicle]![start]!.lanes.find((lane) =>
      lane.low.some((_, step) => start + lane.stride * (step + 1) === end),
    )!;
    return { letter: this.vehicles[vehicle]!.letter, direction, distance: (end - start) / stride };
  }

  private placeOf(index: number): Place {
    const square = squareOf(this.position[(index / PER_WORD) | 0]!, index);
    return (this.places[index]![square] ??= placeFor(this.vehicles[index]!, square));
  }
}

/** Puzzles share their shapes of vehicle, and so their places. */
const placesByShape = new Map<string, Place>();

function placeFor(home: Vehicle, square: Tile): Place {
  const key = `${home.axis} ${home.tiles.length} ${square}`;
  if (!placesByShape.has(key)) {
    const vehicle = { ...home, tiles: home.tiles.map((tile) => tile - home.tiles[0]! + square) };
    const lanes = directionsOf(vehicle).map((direction) => {
      const path = pathOf(vehicle, direction);
      return { direction, stride: shiftOf(direction, 1), low: path.map(lowBit), high: path.map(highBit) };
    });
    placesByShape.set(key, placeOf(vehicle.tiles, lanes));
  }
  return placesByShape.get(key)!;
}

function placeOf(tiles: readonly Tile[], lanes: readonly Lane[]): Place {
  const union = (bit: (tile: Tile) => number): number => tiles.reduce((bits, tile) => bits | bit(tile), 0);
  return { low: union(lowBit), high: union(highBit), lanes };
}

function squareOf(word: number, vehicle: number): Tile {
  return (word >> (BITS * (vehicle % PER_WORD))) & (2 ** BITS - 1);
}
