import { chmodSync } from 'node:fs';
import { onTestFinished, vi } from 'vitest';
import { TALLY_GAME } from './c-programs.ts';
import { folder } from './process.ts';

/** A folder with a class of tally programs in it, and a cache of its own. */
export function classroom(submissions, others = {}) {
  const inClass = Object.entries(submissions).map(([name, text]) => [`class/${name}`, text]);
  const here = folder({ 'tally.js': TALLY_GAME, ...others, ...Object.fromEntries(inClass) });
  for (const [name, text] of inClass) if (String(text).startsWith('#!')) chmodSync(here.path(name), 0o755);
  vi.stubEnv('XDG_CACHE_HOME', here.path('cache'));
  onTestFinished(() => vi.unstubAllEnvs());
  const mark = (options = '', path = 'class') => here.run(`mark ${path} --game tally.js ${options}`);
  const rows = (options = '', path) => {
    const { status, stdout, stderr } = mark(`--json ${options}`, path);
    if (status === 2 || stdout === '') throw new Error(stderr);
    const lines = stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
    return Object.fromEntries(lines.map((row) => [row.name, row]));
  };
  return { ...here, mark, rows };
}

export const marksOf = (rows) =>
  Object.fromEntries(Object.values(rows).map(({ name, mark }) => [name, mark]));
