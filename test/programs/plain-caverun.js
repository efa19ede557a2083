// Caverun written the plain way, from the rules alone and sharing nothing with `src`. With no quirks it is the
// oracle that our rules are compared with. With quirks it is a program for `caverun check` to catch.

const GLYPHS = {
  empty: '   ',
  dirt: ' . ',
  wall: '|||',
  boulder: '(O)',
  gem: '*^*',
  locked: '[X]',
  open: '[ ]',
};
const MOVES = { w: [-1, 0], a: [0, -1], s: [1, 0], d: [0, 1] };
const GRAVITY_NAMES = { w: 'UP', a: 'LEFT', s: 'DOWN', d: 'RIGHT' };
const RULE = '+---+---+---+---+---+---+---+---+---+---+\n';
const PLACES = Array.from({ length: 100 }, (_, index) => [Math.floor(index / 10), index % 10]);

/** Plays one command a line, and returns all that was printed. */
export function play(input, quirks = []) {
  const is = (quirk) => quirks.includes(quirk);
  const lines = input
    .split('\n')
    .filter(Boolean)
    .map((line) => line.split(' '));
  const cave = Array.from({ length: 10 }, () =>
    Array.from({ length: 10 }, () => ({ entity: 'dirt', lava: false })),
  );
  const tiles = cave.flat();
  const count = (entity) => tiles.filter((tile) => tile.entity === entity).length;
  const onBoard = (r, c) => r >= 0 && r < 10 && c >= 0 && c < 10;
  let out = '';
  const say = (text) => (out += `${text}\n`);
  let [row, col, spawnRow, spawnCol] = [0, 0, 0, 0];
  let [lives, score, gravity, tired, mode, radius, shadows, over, code] = [
    3,
    0,
    's',
    false,
    '',
    0,
    false,
    '',
    '',
  ];
  let [collectible, worthAtStart, staleOpaque] = [0, 0, undefined];

  function isOpaque(r, c) {
    const { entity, lava } = cave[r][c];
    if (staleOpaque) return staleOpaque[r * 10 + c];
    if (lava && (is('lava-is-opaque') || is('lava-makes-clear'))) return is('lava-is-opaque');
    if (entity === 'gem') return !is('gems-are-clear');
    return entity === 'wall' || entity === 'boulder' || (is('exits-are-opaque') && entity === 'locked');
  }

  // Plain geometry, in half tiles: which side of the ray each corner of an opaque tile is on.
  function inShadow(r, c) {
    if (isOpaque(row, col) && !is('own-tile-is-clear')) return true;
    const [dy, dx] = [r - row, c - col];
    const touched = { left: [], right: [] };
    for (const [y, x] of PLACES) {
      if ((y === r && x === c) || (y === row && x === col) || !isOpaque(y, x)) continue;
      const along = (y - row) * dy + (x - col) * dx;
      if (along <= 0 || along >= dy * dy + dx * dx) continue;
      const corners = [-1, 1].flatMap((v) => [-1, 1].map((h) => [2 * (y - row) + v, 2 * (x - col) + h]));
      const sides = corners.map(([cy, cx]) => Math.sign(cy * dx - cx * dy));
      if (sides.includes(1) && sides.includes(-1)) return true;
      if (sides.includes(0))
        touched[sides.includes(1) ? 'left' : 'right'].push(String(corners[sides.indexOf(0)]));
    }
    if (is('one-corner-blocks')) return touched.left.length + touched.right.length > 0;
    if (is('corners-must-touch')) return touched.left.some((corner) => touched.right.includes(corner));
    return !is('corners-never-block') && touched.left.length > 0 && touched.right.length > 0;
  }

  function isDark(r, c) {
    if (radius <= 0 || (shadows && is('shadows-replace-light'))) return false;
    if (is('light-is-square')) return Math.max(Math.abs(r - row), Math.abs(c - col)) > radius;
    return (r - row) ** 2 + (c - col) ** 2 + (is('light-excludes-edge') ? 1 : 0) > radius ** 2;
  }

  function board() {
    const lit =
      (over === 'won' && is('winning-board-is-lit')) || (over === 'lost' && is('losing-board-is-lit'));
    const glyph = ({ entity, lava }, r, c) => {
      if (r === row && c === col) return '^_^';
      const [dark, shadowed] = [!lit && isDark(r, c), !lit && shadows && inShadow(r, c)];
      if (lava && !(dark && is('dark-hides-lava')) && !(shadowed && is('shadow-hides-lava'))) return '^^^';
      return dark || shadowed ? ' X ' : GLYPHS[entity];
    };
    out += `${RULE}| Lives: ${lives}    C A V E R U N             |\n${RULE}`;
    cave.forEach((line, r) => (out += `|${line.map((tile, c) => glyph(tile, r, c)).join('|')}|\n${RULE}`));
    out += '\n';
    staleOpaque = undefined;
  }

  function isOccupied(r, c, key) {
    const { entity, lava } = cave[r][c];
    const ignores = (what) => is(`${key === 'W' ? 'rectangle' : 'occupied'}-ignores-${what}`);
    if (r === row && c === col) {
      return !(
        ignores('player') ||
        (key === 'l' && is('lava-on-player')) ||
        (key === 'e' && is('exit-on-player'))
      );
    }
    if (lava && is('lava-occupies')) return true;
    if (key === 'l' && is('lava-on-entity')) return false;
    return entity !== 'dirt' && !ignores({ gem: 'gem', locked: 'exit', wall: 'walls' }[entity]);
  }

  function place(key, r, c) {
    if (is('place-allows-10') && r === 10) return;
    if (!onBoard(r, c)) say('Invalid location: position is not on map!');
    else if (isOccupied(r, c, key)) say('Invalid location: tile is occupied!');
    else if (key === 'l') cave[r][c].lava = true;
    else cave[r][c].entity = { w: 'wall', b: 'boulder', g: 'gem', e: 'locked' }[key];
  }

  function rectangle(top, left, bottom, right) {
    if (is('swapped-corners-work')) {
      [top, left, bottom, right] = [
        Math.min(top, bottom),
        Math.min(left, right),
        Math.max(top, bottom),
        Math.max(left, right),
      ];
    }
    if (is('rectangle-allows-10') && right === 10) right = 9;
    const area = PLACES.filter(([r, c]) => r >= top && r <= bottom && c >= left && c <= right);
    const isCorner = ([r, c]) => (r === top || r === bottom) && (c === left || c === right);
    const checked = area.filter((each) => !is('rectangle-checks-corners-only') || isCorner(each));
    const taken = checked.filter(([r, c]) => isOccupied(r, c, 'W'));
    const fits = onBoard(top, left) && onBoard(bottom, right) && area.length > 0 && taken.length === 0;
    if (!fits) say('Invalid location: feature cannot be placed here!');
    if (!fits && !is('rectangle-is-partial')) return;
    for (const [r, c] of area.filter((each) => !taken.includes(each))) {
      if (!(is('rectangle-skips-last-col') && c === 9)) cave[r][c].entity = 'wall';
    }
  }

  function openExits() {
    const exits = tiles.filter((tile) => tile.entity === 'locked');
    if (count('gem') > 0 && !(is('exits-open-at-first-gem') && score >= 20)) return;
    for (const exit of is('only-first-exit-opens') ? exits.slice(0, 1) : exits) exit.entity = 'open';
  }

  function ahead(key, r = row, c = col) {
    [r, c] = [r + MOVES[key][0], c + MOVES[key][1]];
    if (is('wraps-right') && c === 10) c = 0;
    if (is('wraps-up') && r === -1) r = 9;
    const blockers = ['wall', is('boulder-is-walkable') || 'boulder', is('locked-exit-is-open') || 'locked'];
    return onBoard(r, c) && !blockers.includes(cave[r][c].entity) ? [r, c] : undefined;
  }

  function step(key, skipsDirt = false) {
    const next = ahead(key);
    if (!next) return false;
    [row, col] = next;
    const tile = cave[row][col];
    const { entity } = tile;
    if (entity === 'open' && !(tile.lava && is('lava-blocks-win'))) over = 'won';
    if ((entity !== 'dirt' && entity !== 'gem') || (skipsDirt && entity === 'dirt')) return true;
    const plain =
      !mode ||
      (entity === 'gem' && is('gem-ignores-mode')) ||
      (mode === 'seeds' && is('seeds-do-not-multiply'));
    if (!(tile.lava && is('lava-stops-scoring'))) score += (entity === 'gem' ? 20 : 1) * (plain ? 1 : 10);
    tile.entity = entity === 'gem' && is('gem-scores-twice') ? 'dirt' : 'empty';
    if (entity === 'gem' && !is('exits-open-after-round')) openExits();
    return true;
  }

  function loseLife(cause) {
    const spawn = cave[spawnRow][spawnCol];
    const excused = is('spawn-lava-needs-life-mode')
      ? mode !== 'life'
      : is('spawn-lava-needs-lava-death') && cause !== 'lava';
    const lava = spawn.lava && !excused;
    const boulder =
      spawn.entity === 'boulder' &&
      !(mode && is('mode-ignores-spawn-boulder')) &&
      !(cause === 'lava' && is('lava-death-ignores-spawn-boulder'));
    lives--;
    over = 'lost';
    if (lives === 0 && !(is('blocked-before-last-life') && (lava || boulder)))
      say(`Game Lost! You scored ${score} points!`);
    else if (lava && !(boulder && is('boulder-message-wins')))
      say(`Respawn blocked! You're toast! Final score: ${score} points.`);
    else if (boulder) say(`Respawn blocked! Game over. Final score: ${score} points.`);
    else over = '';
    if (over && lives > 0 && is('blocked-respawn-keeps-life')) lives++;
    if (!over || is('last-board-at-spawn')) [row, col] = [spawnRow, spawnCol];
    if (over) return;
    say('Respawning!');
    if (is('respawn-clears-cooldown')) tired = false;
    if (is('respawn-resets-gravity')) gravity = 's';
    if (is('respawn-resets-score')) score = 0;
    if (is('respawn-resets-light')) radius = 0;
    if (is('respawn-resets-mode')) mode = '';
    if (is('respawn-resets-code')) code = '';
  }

  /** Says whether a boulder hit the player. */
  function boulders(pull = gravity) {
    if (is('shadows-lag-boulders')) staleOpaque = PLACES.map(([r, c]) => isOpaque(r, c));
    const [dr, dc] = MOVES[pull];
    const backwards =
      is('stack-falls-one-by-one') || is(`order-ignores-${GRAVITY_NAMES[pull].toLowerCase()}`);
    const order = PLACES.filter(([r, c]) => cave[r][c].entity === 'boulder');
    order.sort((a, b) => ((b[0] - a[0]) * dr + (b[1] - a[1]) * dc) * (backwards ? -1 : 1));
    const isFree = (r, c) => {
      if (!onBoard(r, c) || (is('last-row-is-floor') && r === 9)) return false;
      if (
        (is('lava-holds-boulder') && cave[r][c].lava) ||
        (is('player-holds-boulder') && r === row && c === col)
      )
        return false;
      return ['empty', is('boulder-crushes-gem') && 'gem', is('boulder-enters-open-exit') && 'open'].includes(
        cave[r][c].entity,
      );
    };
    for (let [r, c] of order) {
      for (
        let falls = is('boulder-falls-all-the-way') ? 9 : 1;
        falls > 0 && isFree(r + dr, c + dc);
        falls--
      ) {
        cave[r][c].entity = 'empty';
        cave[(r += dr)][(c += dc)].entity = 'boulder';
      }
      if (is('boulders-stop-after-hit') && r === row && c === col) break;
    }
    const hit = cave[row][col].entity === 'boulder';
    if (hit) loseLife('boulder');
    return hit;
  }

  function evolve() {
    const old = is('lava-in-place') ? cave : cave.map((line) => line.map((tile) => ({ ...tile })));
    for (const [r, c] of PLACES) {
      let around = 0;
      for (const [y, x] of [-1, 0, 1].flatMap((dr) => [-1, 0, 1].map((dc) => [r + dr, c + dc]))) {
        const [offRows, offCols] = [!onBoard(y, 0), !onBoard(0, x)];
        const ignored =
          (offRows && is('no-wrap-rows')) ||
          (offCols && is('no-wrap-cols')) ||
          (offRows && offCols && is('no-wrap-corners'));
        if ((y !== r || x !== c) && !ignored && old[(y + 10) % 10][(x + 10) % 10].lava) around++;
      }
      const born = mode === 'life' ? [3, is('life-born-with-6') && 6] : [2, is('seeds-born-with-3') && 3];
      const survives = mode === 'life' ? [2, 3, is('life-survives-4') && 4] : [is('seeds-survive') && 2];
      cave[r][c].lava =
        (old[r][c].lava ? survives : born).includes(around) &&
        !(is('lava-avoids-walls') && cave[r][c].entity === 'wall');
    }
  }

  function lava() {
    const burns = () => !over && cave[row][col].lava && loseLife('lava');
    if (is('lava-burns-before-evolving')) burns();
    if (mode) evolve();
    if (!is('lava-burns-before-evolving')) burns();
  }

  function endRound({ falls = true, flows = true, pull = gravity } = {}) {
    if (!over && is('lava-before-boulders')) lava();
    const hit = (!over || (over === 'won' && is('fall-on-win'))) && falls && boulders(pull);
    const runs =
      !over || (over === 'won' && is('lava-on-win')) || (over === 'lost' && is('lava-runs-after-loss'));
    if (runs && flows && !is('lava-before-boulders') && !(hit && is('respawn-skips-lava'))) lava();
    if (is('exits-open-after-round')) openExits();
    board();
    if (over === 'won') say(`You Win! Final Score: ${score} point(s)!`);
  }

  function dash(first, second) {
    if (tired) {
      say("You're out of breath! Skipping dash move...");
      tired = is('out-of-breath-stays');
      return endRound({ falls: !is('no-fall-when-out-of-breath'), flows: !is('no-lava-when-out-of-breath') });
    }
    const cancelled = is('dash-cancelled-by-second') && ahead(first) && !ahead(second, ...ahead(first));
    const moved = !cancelled && step(first, is('dash-skips-first-dirt'));
    tired = moved || !is('blocked-dash-is-free');
    if (moved && !over && is('fall-between-dash-steps')) boulders();
    const burnt = moved && !over && is('lava-burns-mid-dash') && cave[row][col].lava;
    const goesOn =
      (moved || is('dash-goes-on-after-block')) &&
      (!over || (over === 'won' && is('dash-goes-on-after-win')));
    if (goesOn && !burnt) step(second);
    return endRound({ falls: moved || !is('no-fall-after-blocked-dash') });
  }

  function statistics() {
    const visible = (entity) =>
      tiles.filter((tile) => tile.entity === entity && !(tile.lava && is('statistics-skip-lava-tiles')))
        .length;
    const [dirt, gems] = [visible('dirt'), visible('gem')];
    const whole = is('completion-by-points') ? worthAtStart : collectible;
    const part = whole - dirt - gems * (is('completion-by-points') ? 20 : 1);
    const exact =
      whole === 0
        ? +is('nothing-collectible-is-100') * 100
        : is('divides-first')
          ? (part / whole) * 100
          : (100 * part) / whole;
    const isTie = Number.isInteger(exact * 4) && !Number.isInteger(exact * 2);
    const down =
      is('completion-truncates') ||
      (isTie && !is('completion-rounds-up') && Math.floor(exact * 10) % 2 === 0);
    say('========= Map Statistics =========\nTiles Remaining by Type:');
    say(
      `  - DIRT:      ${dirt}\n  - GEMS:      ${gems}\n  - BOULDERS:  ${visible('boulder')}\nCompletion Status:`,
    );
    say(`  - Collectible Completion: ${(down ? Math.floor(exact * 10) / 10 : exact).toFixed(1)}%`);
    say(
      `  - Maximum Points Remaining: ${(dirt + 20 * gems) * (mode && !is('maximum-ignores-mode') ? 10 : 1)}`,
    );
    say('==================================');
  }

  function lavaCode(typed) {
    const wanted = { wdsa: 'life', wasd: 'seeds' }[typed.slice(-4)];
    if (!wanted) return is('stray-L-complains') && say('Unknown code!');
    if (!(wanted === mode && is('repeated-code-is-silent')))
      say(`${wanted === 'life' ? 'Game Of Lava' : 'Lava Seeds'}: Activated`);
    if (wanted === mode && is('code-toggles-mode')) mode = '';
    else if (!(mode && is('mode-never-replaced'))) mode = wanted;
    if (is('code-evolves-at-once')) evolve();
    return is('fall-on-code') && boulders();
  }

  function command(key, argument) {
    const typed = code;
    if (!is('code-ignores-other-commands')) code = '';
    if (key in MOVES) {
      const moved = step(key);
      const restarts = is('code-misses-false-start') && key === 'w' && typed === 'w';
      code = restarts || (!moved && is('blocked-step-breaks-code')) ? '' : typed + key;
      tired &&= !moved && is('blocked-step-keeps-cooldown');
      endRound({ falls: moved || !is('no-fall-when-blocked'), flows: moved || !is('no-lava-when-blocked') });
    } else if (/^[WASD]{2}$/.test(key)) {
      if (is('code-counts-dash-letters')) code = typed + key.toLowerCase();
      dash(...key.toLowerCase().split(''));
    } else if (key === 'r') {
      tired &&= is('rest-keeps-cooldown');
      endRound({ falls: !is('no-fall-on-rest') });
    } else if (key === 'g') {
      const old = gravity;
      gravity = argument;
      tired &&= is('gravity-keeps-cooldown');
      if (!(old === gravity && is('same-gravity-is-silent')))
        say(`Gravity now pulls ${GRAVITY_NAMES[gravity]}!`);
      endRound({ flows: !is('gravity-skips-lava'), pull: is('gravity-waits-a-round') ? old : gravity });
    } else if (key === 'p') {
      say(`You have ${score} point(s)!`);
      tired &&= !is('score-clears-cooldown');
      if (is('score-is-a-round')) boulders();
    } else if (key === 'm') {
      statistics();
      if (is('statistics-is-a-round')) boulders();
    } else if (key === 'i') {
      if (!(argument < 0 && is('negative-light-stays-on')))
        radius = Math.min(argument, is('light-capped-at-9') ? 9 : Infinity);
      say(`Illumination Mode: ${argument > 0 ? 'Activated' : 'Deactivated'}`);
      tired &&= !is('light-clears-cooldown');
      if (is('fall-on-light')) boulders();
      board();
    } else if (key === 'u') {
      shadows = !shadows || is('shadows-never-off');
      say(`Shadow Mode: ${shadows ? 'Activated' : 'Deactivated'}`);
      tired &&= !is('shadows-clear-cooldown');
      if (is('fall-on-shadows')) boulders();
      board();
    } else if (key === 'L') {
      lavaCode(typed);
    } else if (key === 'q') {
      say('--- Quitting Game ---');
      over = 'quit';
    }
  }

  say('Welcome to CS Caverun!\n\n--- Game Setup Phase ---');
  for (let tries = 0; ; tries++) {
    out += "Enter the player's starting position: ";
    if (lines.length === 0) return out;
    [row, col] = lines.shift().map(Number);
    if (is('spawn-allows-10') && row === 10) row = 9;
    if (is('spawn-allows-negative-col') && col < 0) col = 0;
    if (is('spawn-asks-once') && tries > 0 && !onBoard(row, col)) [row, col] = [0, 0];
    if (onBoard(row, col)) break;
    say(`Position ${row} ${col} is invalid!`);
  }
  [spawnRow, spawnCol] = [row, col];
  board();
  say('Enter map features:');
  while (lines.length > 0 && lines[0][0] !== 's') {
    const [key, ...numbers] = lines.shift();
    if (key === 'W') rectangle(...numbers.map(Number));
    else place(key, ...numbers.map(Number));
  }
  const starts = lines.shift();
  if (!starts && is('end-of-input-complains')) return `${out}Unexpected end of input\n`;
  if (starts && !is('exits-start-locked')) openExits();
  board();
  if (!starts) return out;
  if (!is('spawn-keeps-dirt')) cave[row][col].entity = 'empty';
  if (is('spawn-scores')) score = 1;
  collectible = count('dirt') + count('gem') + (is('completion-counts-spawn') ? 1 : 0);
  worthAtStart = count('dirt') + 20 * count('gem');
  say('--- Gameplay Phase ---');
  while (lines.length > 0 && !over) command(...lines.shift());
  return over || !is('end-of-input-complains') ? out : `${out}Unexpected end of input\n`;
}
