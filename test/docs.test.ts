import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { RULES } from '../src/core/caverun/rules/rulebook.ts';
import { CAVERUN, folder } from './support/process.ts';
import { ROOT } from './support/recordings.ts';

const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
].map((path) => ({ path, text: readFileSync(join(ROOT, path), 'utf8') }));

const BLOCK = /^```(console|js)\n([^]*?)^```/gm;

/** A project that has the package installed, and the parts of a clone that examples name. */
function project() {
  const here = folder();
  for (const part of ['recordings', 'examples', 'test/programs'])
    cpSync(join(ROOT, part), here.path(part), { recursive: true });
  here.write('package.json', '{"type":"module"}');
  mkdirSync(here.path('node_modules/.bin'), { recursive: true });
  symlinkSync(ROOT, here.path('node_modules/caverun'));
  symlinkSync(join(ROOT, 'node_modules/rxjs'), here.path('node_modules/rxjs'));
  symlinkSync(CAVERUN, here.path('node_modules/.bin/caverun'));
  const PATH = `${here.path('node_modules/.bin')}:${process.env.PATH}`;
  const env = { ...process.env, PATH, XDG_CACHE_HOME: here.path('cache') };
  const shell = (command) =>
    spawnSync('sh', ['-c', `exec 2>&1; ${command}`], { cwd: here.cwd, env, encoding: 'utf8' }).stdout;
  return { write: here.write, shell };
}

/** Commands after `$`, each followed by some of what it prints. `…` stands for more. */
function expectSession({ shell }, session) {
  for (const example of session.split(/^\$ /m).slice(1)) {
    const [command, ...shown] = example.trimEnd().split('\n');
    const printed = shell(command);
    const lines = printed.split('\n').map((line) => line.trimEnd());
    const isPrinted = (line) =>
      line.endsWith('…')
        ? lines.some((each) => each.startsWith(line.slice(0, -1).trimEnd()))
        : lines.includes(line);
    expect(
      shown.filter((line) => !isPrinted(line)),
      `${command}\n${printed}`,
    ).toEqual([]);
  }
}

/** A first line of `// NAME.js` makes it that file. Otherwise it is run, and a comment after `console.log` is what it prints. */
function expectScript({ write, shell }, code) {
  const [, name] = /^\/\/ (\S+\.js)\n/.exec(code) ?? [];
  write(name ?? 'example.js', code);
  const promised = [...code.matchAll(/console\.log.* \/\/ (.*\n)/g)].map(([, line]) => line).join('');
  expect(shell(`node ${name ?? 'example.js'}`), code).toBe(promised);
}

test.each(PAGES.filter(({ text }) => text.search(BLOCK) >= 0))(
  'the examples in $path do what it shows',
  ({ text }) => {
    const here = project();
    for (const [, language, code] of text.matchAll(BLOCK))
      (language === 'js' ? expectScript : expectSession)(here, code);
    expect.hasAssertions();
  },
);

test.each(PAGES)('the links in $path lead somewhere', ({ path, text }) => {
  const targets = [...text.matchAll(/\]\((?!https?:)([^)#]+)/g)].map(([, target]) => target);
  expect(targets.filter((target) => !existsSync(join(ROOT, dirname(path), target)))).toEqual([]);
});

test('the rules page lists every open ruling that the trace reports', () => {
  const { text } = PAGES.find(({ path }) => path === 'docs/caverun-rules.md');
  expect(Object.keys(RULES).filter((name) => RULES[name].open && !text.includes(`\`${name}\``))).toEqual([]);
});
