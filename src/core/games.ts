import { caverun } from './caverun/index.ts';
import type { Game } from './game.ts';
import { traffic } from './traffic/index.ts';

/** Every game, in the order in which they are asked to recognise a plain file. */
export const GAMES: readonly Game[] = [traffic, caverun];
