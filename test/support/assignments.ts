import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, vi } from 'vitest';
import { folder } from './process.ts';
import { ROOT } from './recordings.ts';

const ORCHARD_FOLDER = join(ROOT, 'test/assignments/orchard');
export const ORCHARD = readFileSync(join(ORCHARD_FOLDER, 'model.c'), 'utf8');
/** It differs from the model only in what the rules leave open, and asserts all that they let it assume. */
export const OTHER_ORCHARD = readFileSync(join(ORCHARD_FOLDER, 'model-2.c'), 'utf8');

// An assignment is learnt once for all the tests of a file.
const cache = mkdtempSync(join(tmpdir(), 'caverun-test-cache-'));
afterAll(() => rmSync(cache, { recursive: true }));

export function edited(source, ...edits) {
  return edits.reduce((text, [from, to]) => (expect(text).toContain(from), text.replace(from, to)), source);
}

/** A folder that shares that cache. */
export function lecturersFolder(files = {}) {
  vi.stubEnv('XDG_CACHE_HOME', cache);
  const here = folder(files);
  const json = (args) => {
    const { stdout, stderr } = here.run(`${args} --json`);
    expect(stdout, stderr).not.toBe('');
    return stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
  };
  return {
    ...here,
    check: (args) => json(`check ${args}`)[0],
    marks: (args) => Object.fromEntries(json(`mark ${args}`).map(({ name, mark }) => [name, mark])),
    namesIn: (path, ending = '') =>
      readdirSync(here.path(path), { recursive: true, encoding: 'utf8' }).filter((name) =>
        name.endsWith(ending),
      ),
  };
}

/** The same, with the model and examples of Orchard in `orchard`. */
export function withOrchard(files = {}) {
  const here = lecturersFolder({ 'orchard/model.c': ORCHARD, ...files });
  cpSync(join(ORCHARD_FOLDER, 'examples'), here.path('orchard/examples'), { recursive: true });
  return here;
}
