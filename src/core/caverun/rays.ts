import type { Tile } from '../grid.ts';
import { CAVE } from './layer.ts';

/** A side of a ray, for someone who looks along it from the light. */
export type Side = 'left' | 'right';

/** A tile that a ray passes through, or whose corner it touches. */
export interface Contact {
  readonly tile: Tile;
  readonly kind: 'through' | Side;
}

/** What a ray meets depends only on its offset, so `tile` here is relative to the light. */
const contactsByOffset = new Map<number, readonly Contact[]>();

/** What the ray between the centres of two tiles meets on its way, nearest first. The two are left out. */
export function contactsOfRay(light: Tile, target: Tile): Contact[] {
  const down = CAVE.row(target) - CAVE.row(light);
  const right = CAVE.col(target) - CAVE.col(light);
  const offset = down * 2 * CAVE.size + right;
  if (!contactsByOffset.has(offset)) contactsByOffset.set(offset, traceRay(down, right));
  return contactsByOffset.get(offset)!.map(({ tile, kind }) => ({ tile: light + tile, kind }));
}

/**
 * Exact in integers. `across` is how far a tile's centre lies to one side of the ray, in units that put the
 * tile's nearest corner on the ray when it equals `reach`.
 */
function traceRay(down: number, right: number): Contact[] {
  const reach = Math.abs(down) + Math.abs(right);
  const contacts: Contact[] = [];
  for (let rows = 0; rows <= Math.abs(down); rows++) {
    for (let cols = 0; cols <= Math.abs(right); cols++) {
      const [row, col] = [rows * Math.sign(down), cols * Math.sign(right)];
      const across = 2 * (down * col - right * row);
      if (rows + cols === 0 || rows + cols === reach || Math.abs(across) > reach) continue;
      const kind = Math.abs(across) < reach ? 'through' : across > 0 ? 'left' : 'right';
      contacts.push({ tile: row * CAVE.size + col, kind });
    }
  }
  return contacts;
}
