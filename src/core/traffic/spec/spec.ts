import type { Spec } from '../../game/spec.ts';
import { traffic } from '../index.ts';
import type { TrafficFact } from '../rules/rulebook.ts';
import { LOT, type TrafficState } from '../rules/state.ts';
import { DEFAULT_BOARD } from '../syntax/board.ts';
import { eventNamed, type TrafficEvent } from '../syntax/events.ts';
import { boardFile } from '../syntax/puzzle-file.ts';
import { explainTile } from './explain-tile.ts';
import { allows, isFairBoard, otherOutcome } from './fair.ts';
import { featuresOf } from './features.ts';
import { opening, randomPhrase, simpler } from './random-play.ts';
import suite from './suite.json' with { type: 'json' };

const STAGE = '1';

const LEAVE = eventNamed('x')!;
/** After a win this is always a move, and after x most often, so a program that reads on shows it. */
const UNREAD = eventNamed('RL1')!;

/** A row of a printed board, however it is spaced. */
const ROW = /\|((?:[ \t]*[^\s|>]){6})[ \t]*([|>])/g;

export const spec: Spec<TrafficState, TrafficEvent, TrafficFact> = {
  stages: [STAGE],
  weights: [100],
  suite,
  stageOf: () => STAGE,
  allows,
  closings(last) {
    if (!isFairBoard(last.after)) return [];
    const lastPlayedAs = otherOutcome(last);
    if (lastPlayedAs !== undefined) return [{ events: [LEAVE] }, { events: [LEAVE], lastPlayedAs }];
    return [{ events: last.after.status === 'playing' ? [LEAVE, UNREAD] : [UNREAD, LEAVE] }];
  },
  features: featuresOf,
  opening,
  phrase: randomPhrase,
  simpler,
  explainTile,
  filesFor: (setup) => ({ 'board.txt': boardFile(setup || DEFAULT_BOARD) }),
  boardsIn(printed) {
    const rows = [...printed.matchAll(ROW)];
    return Array.from({ length: Math.floor(rows.length / LOT.height) }, (_, index) => {
      const own = rows.slice(index * LOT.height, (index + 1) * LOT.height);
      const squares = own.map(([, row]) => row!.replace(/\s/g, '')).join('');
      return traffic.display.frame.legible(squares + own.map(([, , border]) => border).join(''));
    });
  },
};
