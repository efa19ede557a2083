import { nothing, svg, type SVGTemplateResult } from 'lit';
import { nameOfCharacter } from '../../../core/defaults/explainer.ts';
import type { FullGame } from '../../../core/game/full-game.ts';
import type { TileLook } from '../../../core/game/looks.ts';
import type { Grid } from '../../../core/grid.ts';
import { charactersOf } from '../../../core/words.ts';
import { differingTiles } from '../../../events/recording/compare.ts';
import type { Art } from '../game-view.ts';
import { byKind, glyph, outline, stamped } from '../shapes.ts';
import styles from './board.css?inline';

const FLOOR = '#222733';
/** What these characters nearly always are. Any other is given a colour of its own. */
const USUAL: Readonly<Record<string, string>> = {
  ' ': '#181b24',
  '.': FLOOR,
  _: FLOOR,
  '#': '#66738a',
  '@': '#b7791f',
};
const COLOURS = [
  '#2f6fc4',
  '#b5446e',
  '#2a8a62',
  '#8455c7',
  '#c05a21',
  '#1b8595',
  '#a23c3c',
  '#6e7f22',
  '#4f5bd5',
  '#9c3fa3',
  '#8a6a3c',
];

export function plainArt(game: FullGame): Art {
  const lookOf = (character: string): TileLook | undefined =>
    Object.hasOwn(game.tiles ?? {}, character) ? game.tiles![character] : undefined;

  function drawTile(character: string): SVGTemplateResult {
    const { art = character, colour = colourOf(character, lookOf(character)) } = lookOf(character) ?? {};
    const figure =
      typeof art === 'string'
        ? lettering(art, colour === FLOOR && art.trim() in USUAL ? 'character faint' : 'character')
        : art.map(
            ({ path, fill = 'none', stroke }) =>
              svg`<path class="shape" d=${path} fill=${fill} stroke=${stroke ?? nothing} />`,
          );
    return svg`<rect x="1" y="1" width="38" height="38" rx="3" fill=${colour} />${figure}`;
  }

  return {
    styles,
    nameOf: (character) => nameOfCharacter(game, character),
    draw: ({ grid, characters, glyphs }) =>
      svg`${byKind(characters, (character, tiles) => {
        const id = `tile-${Array.from(character, (each) => each.codePointAt(0)).join('-')}`;
        return stamped(grid, tiles, id, glyphs ? terminalCell(grid, character) : drawTile(character));
      })}`,
    drawHint({ before, after }) {
      const changed = differingTiles(game, game.display.picture(before), game.display.picture(after));
      return svg`${changed.map((tile) => ['hint-halo', 'hint-tile'].map((kind) => outline(game.gridOf(before), tile, kind)))}`;
    },
  };
}

/** Art and emoji bring their own colours, so they stand on the floor. */
function colourOf(character: string, look: TileLook | undefined): string {
  if (look?.art || /\p{Emoji_Presentation}|\uFE0F/u.test(character)) return FLOOR;
  // Cells that differ only in a digit, or in what stands on them, are one kind of ground.
  const ground = character
    .split('\n')[0]!
    .replace(/(?<=\D)\d|\d(?=\D)/g, '')
    .trim();
  const code = Array.from(ground).reduce((sum, each) => sum + each.codePointAt(0)!, 0);
  return USUAL[ground || ' '] ?? COLOURS[code % COLOURS.length]!;
}

const isOneCharacter = (text: string): boolean => charactersOf(text).length === 1;

/** A cell of several characters keeps its lines and columns, as a terminal has them. */
function lettering(text: string, kind: string): SVGTemplateResult {
  if (isOneCharacter(text)) return svg`<text class=${kind} x="20" y="20">${text}</text>`;
  const lines = text.split('\n');
  const size = Math.min(20, 56 / charactersOf(lines[0]!).length, 32 / lines.length);
  const middleOf = (line: number): number => 20 + 1.08 * size * (line - (lines.length - 1) / 2);
  return svg`${lines.map((line, index) => svg`<text class="${kind} cell" style="font-size: ${size}px" x="20" y=${middleOf(index)}>${line}</text>`)}`;
}

function terminalCell(grid: Grid, text: string): SVGTemplateResult {
  return isOneCharacter(text)
    ? glyph(grid, 0, text, '')
    : svg`${glyph(grid, 0, '', '')}${lettering(text, 'glyph')}`;
}
