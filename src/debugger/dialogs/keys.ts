import { html, type TemplateResult } from 'lit';
import { type Action, ACTIONS, keyName } from '../actions.ts';
import { FOCUS_KEYS } from '../keyboard.ts';
import type { Store } from '../store.ts';

type Entry = readonly [keys: string, meaning: string];

const BOARD_KEYS: readonly Entry[] = [
  ['Tab', 'Reach the board, the log and every button'],
  ['↑ ↓ ← →', 'On the board: select a tile. In the log: change turn'],
  ['Enter Shift+Enter', 'On the board: click a tile; drag from there'],
];

export function keysList({ gameView, game }: Store): TemplateResult {
  const actions = Object.values<Action>(ACTIONS).flatMap(({ keys, label }): Entry[] =>
    keys ? [[keys.map(keyName).join(' '), label]] : [],
  );
  const section = (title: string, entries: readonly Entry[]): TemplateResult =>
    html`<h3>${title}</h3>
      <dl class="key-list">
        ${entries.map(
          ([keys, meaning]) =>
            html`<div>
              <dt>${keys.split(' ').map((key) => html`<kbd>${key}</kbd>`)}</dt>
              <dd>${meaning}</dd>
            </div>`,
        )}
      </dl>`;
  return html`${section(`Play ${game.name}`, gameView.keys)}
  ${section('Debugger', [...actions, ...FOCUS_KEYS.map(({ key, label }) => [key, label] as const), ...BOARD_KEYS])}`;
}
