import type { Game } from '../game.ts';
import { describeFact, describeState, describeTile } from './describe.ts';
import { splitEcho } from './echo.ts';
import type { CaverunEvent } from './events.ts';
import { explainBoard, explainTile } from './explain.ts';
import type { CaverunFact } from './facts.ts';
import { CAVE } from './layer.ts';
import { greet, print, PROMPT } from './messages.ts';
import { overlays } from './overlays.ts';
import { FRAME, picture, truth } from './picture.ts';
import { CaverunReader, eventNamed, recognise } from './reader.ts';
import { fits, reduce } from './reducer.ts';
import { MARKS, RULES } from './rules.ts';
import { solve } from './solver.ts';
import { type CaverunState, initialState } from './state.ts';

export const caverun: Game<CaverunState, CaverunEvent, CaverunFact> = {
  id: 'caverun',
  name: 'Caverun',
  size: CAVE.size,

  start: initialState,
  status: (state) => state.status,
  fits,
  reduce,

  reader: (state) => new CaverunReader(state),
  eventNamed,
  recognise: (lines) => recognise(lines, initialState()),
  plainFile: 'Caverun commands that begin with a starting position such as "4 4"',
  spellSetup: () => '',
  splitEcho,

  greet,
  print,
  prompt: PROMPT,
  picture,
  truth,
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
};
