import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

// Runs `main.cjs` from the bytecode that the build cached. Compiling it takes as long as the rest of a short
// game, and Node 20 has no compile cache of its own.

const main = join(import.meta.dirname, 'main.cjs');

/** Bytecode suits only the Node that made it. Any other compiles as usual. */
export const cache = `${main}.${process.version}-${process.platform}-${process.arch}.cache`;

export const script = new Script(`(function (exports, require) {${readFileSync(main, 'utf8')}\n})`, {
  filename: main,
  cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
});

// The files that are loaded later require this one, which must not then run again.
const entry = (require.cache[main] = { exports: {}, loaded: true } as NodeJS.Module);
script.runInThisContext()(entry.exports, require);
