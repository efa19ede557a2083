import { html, type TemplateResult } from 'lit';
import type { FullGame } from '../../../core/game/full-game.ts';
import { isOver } from '../../../core/game/status.ts';
import { capitalise, withCommas } from '../../../core/words.ts';
import type { Controls, GameView } from '../game-view.ts';
import type { IconName } from '../icons.ts';
import { plainArt } from './art.ts';
import { plainOverlay } from './overlay.ts';

const MOST_GAUGES = 5;
export const MOST_PLOTS = 3;
const MOST_BUTTONS = 200;
const LONGEST_GAUGE = 16;
const MARK_ICONS: Readonly<Record<string, IconName>> = { death: 'skull', win: 'flag' };
const OTHER_ICONS: readonly IconName[] = ['gem', 'mode', 'circle', 'square', 'triangle', 'star'];

/** The view that a game gets with no code of its own. All that the game gives is shown as text. */
export function plainView(game: FullGame): GameView {
  const otherMarks = Object.keys(game.marks).filter((mark) => !(mark in MARK_ICONS));
  return {
    game,
    art: plainArt(game),
    overlays: game.overlays?.map(plainOverlay) ?? [],
    gauges(state) {
      const status = game.status(state);
      const fields = Object.entries(state).flatMap(([field, value]: [string, unknown]) => {
        const text = Number.isInteger(value) ? withCommas(value as number) : String(value as string);
        const isShort = typeof value !== 'object' && value !== undefined && text.length <= LONGEST_GAUGE;
        return isShort && text ? [{ label: fieldName(field), value: text }] : [];
      });
      return [...fields.slice(0, MOST_GAUGES), ...(isOver(status) ? [{ label: 'Game', value: status }] : [])];
    },
    plots: (start) =>
      Object.entries(start)
        .filter(([, value]) => typeof value === 'number')
        .slice(0, MOST_PLOTS)
        .map(([field]) => ({
          label: capitalise(fieldName(field)),
          value: (state) => (state as Record<string, number>)[field],
        })),
    markIcons: {
      ...MARK_ICONS,
      ...Object.fromEntries(
        otherMarks.map((mark, index) => [mark, OTHER_ICONS[index % OTHER_ICONS.length]!]),
      ),
    },
    controls: plainControls(game),
  };
}

/** `lavaMode` as `lava mode`. */
export function fieldName(field: string): string {
  return field.replace(/(?<=[a-z])[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}

function plainControls(game: FullGame): Controls {
  const keys = new Map(Object.entries(game.keys ?? {}));
  // These four are chosen for their places, which have other letters on other keyboards.
  const hasCross = ['w', 'a', 's', 'd'].every((key) => keys.has(key));
  return {
    keys: Array.from(keys, ([key, command]) => [key === ' ' ? 'Space' : key, command]),
    example: 'Command',
    press({ key, code, shiftKey }) {
      // Shift and an arrow always move through time, even in a game that plays with the arrows.
      if (shiftKey && key.length > 1) return undefined;
      const place = hasCross && !shiftKey ? /^Key([WASD])$/.exec(code)?.[1] : undefined;
      const text = keys.get(place?.toLowerCase() ?? key);
      return text === undefined ? undefined : { type: 'play', text };
    },
    render({ state }, send) {
      const commands = isOver(game.status(state))
        ? []
        : (game.commands?.(state) ?? [...new Set(keys.values())]);
      const button = (text: string): TemplateResult =>
        html`<button @click=${() => send({ type: 'play', text })}>${text}</button>`;
      return html`<div class="buttons offered">${commands.slice(0, MOST_BUTTONS).map(button)}</div>`;
    },
  };
}
