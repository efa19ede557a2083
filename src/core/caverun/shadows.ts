import type { Tile } from '../grid.ts';
import { CAVE, Layer } from './layer.ts';
import { type Contact, contactsOfRay } from './rays.ts';
import type { CaverunState } from './state.ts';

/** The ray table turned inside out: for each tile, the targets whose rays meet it in each way. */
type Targets = Readonly<Record<Contact['kind'], Layer[]>>;

const targetsByLight: Targets[] = [];

export function opaqueTiles({ walls, boulders, gems }: CaverunState): Layer {
  return walls.or(boulders).or(gems);
}

/** The tiles hidden from a light: their ray crosses an opaque tile, or grazes one on each side. */
export function shadowed(light: Tile, opaque: Layer): Layer {
  if (opaque.has(light)) return Layer.all;
  const { through, left, right } = (targetsByLight[light] ??= targetsFrom(light));
  return opaque.gather(through).or(opaque.gather(left).and(opaque.gather(right)));
}

/** One ray, with its verdict from `shadowed` and the opaque tiles that it meets. */
export interface Ray {
  readonly light: Tile;
  readonly target: Tile;
  readonly hidden: boolean;
  /** The first opaque tile that the ray passes through, which is the light's own if that is opaque. */
  readonly stop: Tile | undefined;
  readonly grazes: readonly Contact[];
}

export function castRay(light: Tile, target: Tile, opaque: Layer): Ray {
  const contacts = contactsOfRay(light, target).filter(({ tile }) => opaque.has(tile));
  return {
    light,
    target,
    hidden: shadowed(light, opaque).has(target),
    stop: opaque.has(light) ? light : contacts.find(({ kind }) => kind === 'through')?.tile,
    grazes: contacts.filter(({ kind }) => kind !== 'through'),
  };
}

function targetsFrom(light: Tile): Targets {
  const blank = (): Layer[] => CAVE.tiles.map(() => Layer.none);
  const targets = { through: blank(), left: blank(), right: blank() };
  for (const target of CAVE.tiles) {
    for (const { tile, kind } of contactsOfRay(light, target)) {
      targets[kind][tile] = targets[kind][tile]!.with(target);
    }
  }
  return targets;
}
