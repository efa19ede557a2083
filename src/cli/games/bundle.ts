import { statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BuildFailure, BuildOptions, Plugin } from 'esbuild';
import { InputError } from '../../core/input-error.ts';
import { GAME_GLOBAL, GAME_SCRIPT } from '../../events/formats/page.ts';
import { attempt, errorCode } from '../../system/file-errors.ts';

const INLINE_MAP = '//# sourceMappingURL=data:application/json;base64,';

/** A game imports the Caverun that runs it, so it needs no install of its own. */
const OWN_PACKAGE: Plugin = {
  name: 'caverun',
  setup: (build) =>
    build.onResolve({ filter: /^caverun$/ }, () => ({
      path: join(import.meta.dirname, '../lib/index.js'),
      sideEffects: false,
    })),
};

/** A game's module and all that it imports, as one ES module whose errors name the author's own lines. */
export function bundleForNode(path: string): Promise<string> {
  return bundle(path, {
    platform: 'node',
    format: 'esm',
    sourcemap: 'inline',
    sourcesContent: false,
    sourceRoot: pathToFileURL(`${process.cwd()}/`).href,
  });
}

/**
 * The same as a classic script that sets `GAME_GLOBAL`. It holds none of the author's comments and no path of
 * this machine: its source map has only the files' names and lines.
 */
export async function bundleForPage(path: string): Promise<string> {
  const script = await bundle(path, {
    platform: 'browser',
    format: 'iife',
    globalName: GAME_GLOBAL,
    minifyWhitespace: true,
    sourcemap: 'inline',
  });
  const at = script.lastIndexOf(INLINE_MAP);
  const json = Buffer.from(script.slice(at + INLINE_MAP.length), 'base64').toString();
  const { sources, mappings } = JSON.parse(json) as { sources: string[]; mappings: string };
  const map = { version: 3, names: [], sources: sources.map((source) => basename(source)), mappings };
  return `${script.slice(0, at)}var ${GAME_SCRIPT.map}=${JSON.stringify(map)};\n//# sourceURL=${GAME_SCRIPT.address}`;
}

async function bundle(path: string, options: BuildOptions): Promise<string> {
  attempt('read', path, () => statSync(path));
  try {
    const { build } = await import('esbuild');
    const shared = { entryPoints: [resolve(path)], bundle: true, write: false, plugins: [OWN_PACKAGE] };
    const { outputFiles } = await build({ ...shared, ...options, target: 'es2022', logLevel: 'silent' });
    return outputFiles![0]!.text;
  } catch (error) {
    if (errorCode(error) === 'ERR_MODULE_NOT_FOUND')
      throw new InputError("a game's module needs esbuild, which comes with an install by npm");
    const [first] = (error as Partial<BuildFailure>).errors ?? [];
    if (!first) throw error;
    throw new InputError(first.text, first.location?.line, first.location?.file ?? path);
  }
}
