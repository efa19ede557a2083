import { andThen, isBlocked, keeping, whileSet, without } from './ways.js';

const isOff = (index) => index < 0 || index > 9;
const noWrap = (isCut) => ({ isLavaAt: (_, usual, row, col) => !isCut(isOff(row), isOff(col)) && usual() });
const alsoLives = (mode, hasLava, neighbours) => ({
  hasLavaNext: (game, usual, { lava }, around) =>
    usual() || (game.mode === mode && lava === hasLava && around === neighbours),
});
const plainPoints = (when) => ({
  worth: (game, usual, tile) => (when(game, tile) ? whileSet(game, { mode: '' }, usual) : usual()),
});

export const LAVA_BUGS = {
  'respawn-skips-lava': {
    bouldersTurn(game, usual) {
      const { lives } = game;
      usual();
      game.wasHit = game.lives < lives;
    },
    lavaTurn: (game, usual) => game.wasHit || usual(),
  },
  'lava-runs-after-loss': {
    bouldersTurn: andThen((game) => game.over === 'lost' && game.mode && game.evolve()),
  },
  'no-lava-when-out-of-breath': { dash: without('lavaTurn', (game) => game.tired) },
  'no-lava-when-blocked': { walk: without('lavaTurn', isBlocked) },
  'lava-on-win': { endRound: (game, usual) => (game.over === 'won' && game.mode && game.evolve(), usual()) },
  'lava-burns-mid-dash': { secondStep: (game, usual) => game.player.lava || usual() },
  'lava-burns-before-evolving': {
    lavaTurn: (game, usual) => (game.burn(), whileSet(game, { burn() {} }, usual)),
  },
  'lava-before-boulders': {
    endRound: (game, usual) => (game.over || game.lavaTurn(), whileSet(game, { lavaTurn() {} }, usual)),
  },
  'lava-blocks-win': { step: andThen((game) => game.over === 'won' && game.player.lava && (game.over = '')) },

  'lava-stops-scoring': { worth: (_, usual, { lava }) => (lava ? 0 : usual()) },
  'gem-ignores-mode': plainPoints((_, { entity }) => entity === 'gem'),
  'seeds-do-not-multiply': plainPoints(({ mode }) => mode === 'seeds'),

  'no-wrap-rows': noWrap((rows) => rows),
  'no-wrap-cols': noWrap((_, cols) => cols),
  'no-wrap-corners': noWrap((rows, cols) => rows && cols),
  'lava-avoids-walls': { hasLavaNext: (_, usual, { entity }) => entity !== 'wall' && usual() },
  'lava-in-place': {
    evolve: (game) =>
      game.tiles.forEach((tile) => (tile.lava = game.hasLavaNext(tile, game.lavaAround(tile)))),
  },
  'life-survives-4': alsoLives('life', true, 4),
  'life-born-with-6': alsoLives('life', false, 6),
  'seeds-survive': alsoLives('seeds', true, 2),
  'seeds-born-with-3': alsoLives('seeds', false, 3),

  'repeated-code-is-silent': { enterCode: without('say', (game, mode) => mode === game.mode) },
  'mode-never-replaced': { enterCode: keeping('mode', (game) => game.mode) },
  'code-toggles-mode': {
    enterCode(game, usual, mode) {
      const isRepeated = mode === game.mode;
      usual();
      if (isRepeated) game.mode = '';
    },
  },
  'code-evolves-at-once': { enterCode: andThen((game) => game.mode && game.evolve()) },
  'blocked-step-breaks-code': {
    walk: (game, usual, key) => (isBlocked(game, key) && (game.code = ''), usual()),
  },
  'code-misses-false-start': {
    walk: (game, usual) => (game.code.endsWith('ww') && (game.code = ''), usual()),
  },
};
