import type { Game } from '../game.ts';
import { start } from './board.ts';
import { eventNamed, READER, type TrafficEvent } from './events.ts';
import { describeFact, FRAME, greet, picture, print, PROMPT } from './messages.ts';
import { describeState, describeTile, explainBoard, explainTile, overlays } from './overlays.ts';
import { BoardReader, recognise, spellSetup } from './puzzle-file.ts';
import { reduce } from './reducer.ts';
import { MARKS, RULES, type TrafficFact } from './rules.ts';
import { movesLeftIn, solve } from './solver.ts';
import { LOT, type TrafficState } from './state.ts';

export const traffic: Game<TrafficState, TrafficEvent, TrafficFact> = {
  id: 'traffic',
  name: 'Traffic',
  size: LOT.size,

  start,
  status: (state) => state.status,
  fits: (state) => state.status === 'playing',
  reduce,

  reader: () => READER,
  eventNamed,
  recognise,
  plainFile: 'a Traffic board of 6 by 6',
  spellSetup,
  puzzleReader: () => new BoardReader(),

  greet,
  print,
  prompt: PROMPT,
  picture,
  truth: picture,
  frame: FRAME,

  rules: RULES,
  marks: MARKS,
  describeFact,
  describeState,
  describeTile,
  overlays,
  explainBoard,
  explainTile,

  solve,
  movesLeftIn,
};
