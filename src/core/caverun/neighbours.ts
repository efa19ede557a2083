import type { Tile } from '../grid.ts';
import { Layer } from './layer.ts';

/**
 * For every tile at once, how many of the eight around it are in a layer. The board wraps at its edges.
 * The counts are held in binary, one layer for each digit, and summed as an adder circuit would.
 */
export class Neighbours {
  private readonly ones: Layer;
  private readonly twos: Layer;
  private readonly fours: Layer;
  private readonly eights: Layer;

  constructor(layer: Layer) {
    const left = layer.rolled('left');
    const right = layer.rolled('right');
    // A tile's neighbours are the two beside it, a run of three above and a run of three below.
    const besideOnes = Layer.odd(left, right, Layer.none);
    const besideTwos = left.and(right);
    const runOnes = Layer.odd(left, layer, right);
    const runTwos = Layer.most(left, layer, right);
    const aboveOnes = runOnes.rolled('down');
    const aboveTwos = runTwos.rolled('down');
    const belowOnes = runOnes.rolled('up');
    const belowTwos = runTwos.rolled('up');

    const carriedTwos = Layer.most(besideOnes, aboveOnes, belowOnes);
    const summedTwos = Layer.odd(besideTwos, aboveTwos, belowTwos);
    const summedFours = Layer.most(besideTwos, aboveTwos, belowTwos);
    const carriedFours = carriedTwos.and(summedTwos);
    this.ones = Layer.odd(besideOnes, aboveOnes, belowOnes);
    this.twos = Layer.odd(carriedTwos, summedTwos, Layer.none);
    this.fours = Layer.odd(carriedFours, summedFours, Layer.none);
    this.eights = carriedFours.and(summedFours);
  }

  /** The tiles that count as neighbours of this one. */
  static around(tile: Tile): Layer {
    return new Neighbours(Layer.of([tile])).exactly(1);
  }

  at(tile: Tile): number {
    const { ones, twos, fours, eights } = this;
    return +ones.has(tile) + 2 * +twos.has(tile) + 4 * +fours.has(tile) + 8 * +eights.has(tile);
  }

  /** The tiles with just this many neighbours. */
  exactly(count: 1 | 2 | 3): Layer {
    const { ones, twos, fours } = this;
    return (count === 1 ? ones.minus(twos) : count === 2 ? twos.minus(ones) : twos.and(ones)).minus(fours);
  }
}
