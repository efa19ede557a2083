import { bouldersTurn } from './boulders.ts';
import type { CaverunEvent } from './events.ts';
import type { CaverunTrace } from './facts.ts';
import { codeAfterStep, enterCode, lavaTurn } from './lava.ts';
import { showBoard } from './light.ts';
import { dash, step } from './player.ts';
import { place, placeRectangle, spawn, startPlay } from './setup.ts';
import { type CaverunState, NOWHERE } from './state.ts';

export function fits({ status, player }: CaverunState, { type }: CaverunEvent): boolean {
  switch (type) {
    case 'spawn':
      return player === NOWHERE;
    case 'place':
    case 'rectangle':
    case 'unknown':
    case 'start':
    case 'end-of-input':
      return status === 'setup' && player !== NOWHERE;
    default:
      return status === 'playing';
  }
}

export function reduce(state: CaverunState, event: CaverunEvent, trace?: CaverunTrace): void {
  obey(state, event, trace);
  state.lavaCode = event.type === 'step' ? codeAfterStep(state.lavaCode, event.direction) : '';
}

function obey(state: CaverunState, event: CaverunEvent, trace?: CaverunTrace): void {
  switch (event.type) {
    case 'step':
      state.breath = 'fresh';
      step(state, event.direction, trace);
      return finishRound(state, event, trace);
    case 'rest':
      state.breath = 'fresh';
      trace?.report({ rule: 'rested' }, state);
      return finishRound(state, event, trace);
    case 'dash':
      dash(state, event.first, event.second, trace);
      return finishRound(state, event, trace);
    case 'gravity':
      if (state.breath === 'spent') state.breath = 'regained by gravity';
      state.gravity = event.direction;
      trace?.report({ rule: 'gravity-changed' }, state);
      return finishRound(state, event, trace);

    case 'light':
      state.lightRadius = Math.max(event.radius, 0);
      trace?.report({ rule: 'light-set' }, state);
      return showBoard(state, trace);
    case 'shadows':
      state.shadows = !state.shadows;
      trace?.report({ rule: 'shadows-toggled' }, state);
      return showBoard(state, trace);
    case 'lava-code':
      return enterCode(state, trace);
    case 'score':
      return trace?.report({ rule: 'score-told' }, state);
    case 'statistics':
      trace?.report({ rule: 'statistics-told' }, state);
      if (state.collectible === 0) trace?.report({ rule: 'nothing-collectible' }, state);
      return;
    case 'quit':
      state.status = 'left';
      return trace?.report({ rule: 'quit' }, state);

    case 'spawn':
      return spawn(state, event.at, trace);
    case 'place':
      return place(state, event.feature, event.at, trace);
    case 'rectangle':
      return placeRectangle(state, event.from, event.to, trace);
    case 'unknown':
      return trace?.report({ rule: 'unknown-ignored' }, state);
    case 'start':
      return startPlay(state, trace);
    case 'end-of-input':
      state.status = 'left';
      trace?.report({ rule: 'setup-abandoned' }, state);
      return showBoard(state, trace);
  }
}

/** What follows the player's turn: the boulders, the lava and the board. */
function finishRound(state: CaverunState, event: CaverunEvent, trace?: CaverunTrace): void {
  if (state.status === 'playing') bouldersTurn(state, trace);
  if (state.status === 'playing') lavaTurn(state, event.type === 'gravity', trace);
  showBoard(state, trace);
  if (state.status === 'won') trace?.report({ rule: 'won' }, state);
}
