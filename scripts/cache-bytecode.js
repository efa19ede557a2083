// Plays a short game, so that all it needs is compiled, and saves the bytecode for src/cli/launcher.ts.
import { execFileSync } from 'node:child_process';

const SAVE_ON_EXIT = `const { script, cache } = require('./dist/cli/caverun.cjs');
  process.on('exit', () => require('node:fs').writeFileSync(cache, script.createCachedData()));`;

const input = '4 4 w 0 0 W 1 1 2 2 b 3 5 g 4 6 e 9 9 l 7 7 s u i3 DD p m ga r wdsaL d q';
execFileSync(process.execPath, ['--eval', SAVE_ON_EXIT], { input });
