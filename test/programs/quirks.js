// What `plain-caverun.js` can be told to do differently.

/** The other side of each open ruling. `check` must pass all of these. */
export const OPEN_RULINGS = [
  'lava-occupies',
  'swapped-corners-work',
  'gravity-keeps-cooldown',
  'gravity-skips-lava',
  'nothing-collectible-is-100',
  'boulder-message-wins',
  'code-ignores-other-commands',
  'code-counts-dash-letters',
  'stray-L-complains',
  'shadow-hides-lava',
  'end-of-input-complains',
  'divides-first',
];

/** Seen in public programs, and missed by all of the assignment's examples. */
export const KNOWN_BUGS = [
  'no-fall-when-out-of-breath',
  'fall-on-win',
  'repeated-code-is-silent',
  // The public programs block a respawn only while a mode is on. Lava cannot reach the spawn tile unless one
  // is, so no input can show that. These are its nearest kin that one can.
  'spawn-lava-needs-life-mode',
  'spawn-lava-needs-lava-death',
  'lava-death-ignores-spawn-boulder',
  'mode-ignores-spawn-boulder',
  'winning-board-is-lit',
];

export const OTHER_BUGS = `
  spawn-allows-10 spawn-allows-negative-col spawn-asks-once place-allows-10 occupied-ignores-gem
  occupied-ignores-exit lava-on-player lava-on-entity exit-on-player rectangle-is-partial
  rectangle-skips-last-col rectangle-ignores-player rectangle-ignores-walls rectangle-allows-10
  rectangle-checks-corners-only rectangle-ignores-exit spawn-keeps-dirt spawn-scores
  wraps-right wraps-up locked-exit-is-open boulder-is-walkable gem-scores-twice
  completion-rounds-up completion-truncates completion-counts-spawn completion-by-points
  maximum-ignores-mode statistics-skip-lava-tiles statistics-is-a-round score-is-a-round
  only-first-exit-opens exits-start-locked exits-open-at-first-gem exits-open-after-round
  dash-goes-on-after-block dash-cancelled-by-second dash-goes-on-after-win dash-skips-first-dirt
  blocked-dash-is-free out-of-breath-stays rest-keeps-cooldown blocked-step-keeps-cooldown
  score-clears-cooldown light-clears-cooldown shadows-clear-cooldown respawn-clears-cooldown
  fall-between-dash-steps no-fall-when-blocked no-fall-on-rest no-fall-after-blocked-dash
  stack-falls-one-by-one boulder-falls-all-the-way boulder-crushes-gem boulder-enters-open-exit
  lava-holds-boulder player-holds-boulder fall-on-light fall-on-shadows fall-on-code
  boulders-stop-after-hit order-ignores-up order-ignores-left order-ignores-right last-row-is-floor
  gravity-waits-a-round same-gravity-is-silent respawn-resets-gravity respawn-resets-score
  respawn-resets-light respawn-resets-mode respawn-resets-code blocked-before-last-life
  blocked-respawn-keeps-life last-board-at-spawn losing-board-is-lit respawn-skips-lava
  lava-runs-after-loss no-lava-when-out-of-breath no-lava-when-blocked lava-on-win lava-burns-mid-dash
  lava-burns-before-evolving lava-before-boulders lava-blocks-win lava-stops-scoring gem-ignores-mode
  seeds-do-not-multiply no-wrap-rows no-wrap-cols no-wrap-corners lava-avoids-walls lava-in-place
  life-survives-4 life-born-with-6 seeds-survive seeds-born-with-3 mode-never-replaced code-toggles-mode
  code-evolves-at-once blocked-step-breaks-code code-misses-false-start
  light-excludes-edge light-is-square negative-light-stays-on light-capped-at-9 dark-hides-lava
  shadows-replace-light gems-are-clear exits-are-opaque lava-is-opaque lava-makes-clear
  one-corner-blocks corners-never-block corners-must-touch own-tile-is-clear shadows-never-off
  shadows-lag-boulders
`
  .trim()
  .split(/\s+/);
