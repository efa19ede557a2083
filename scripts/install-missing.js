// Lets `npm start` and `npm test` work on a fresh clone. With --tools, it also makes sure of the programs that tests run.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';

function run(command, options) {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  return spawnSync(command, { shell: true, stdio: 'inherit', env, ...options }).status === 0;
}

function fail(message) {
  console.error(message);
  process.exit(1);
}

const changed = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

// npm writes its own copy of the lock file last, when an install is complete.
if (changed('node_modules/.package-lock.json') < changed('package-lock.json')) {
  console.log('Installing the dependencies.');
  if (!run('npm ci --include=dev --ignore-scripts')) fail('Could not install the dependencies.');
}

if (process.argv.includes('--tools')) {
  const { findChromium } = await import('./chromium.js');
  const works = (command) => () => run(command, { stdio: 'ignore' });
  const sanitizes = (compiler) =>
    works(
      `out=$(mktemp) && echo 'int main(void) {}' | ${compiler} -fsanitize=address,undefined -xc - -o "$out" && rm "$out"`,
    );

  /** Each program, by the Debian packages that bring it. */
  const TOOLS = {
    chromium: findChromium,
    'firefox-esr': () => process.env.FIREFOX_BIN || works('command -v firefox-esr || command -v firefox')(),
    'librsvg2-bin': works('command -v rsvg-convert'),
    'gcc libc6-dev': sanitizes('cc'),
    'clang libclang-rt-dev': sanitizes('clang'),
    gdb: works('command -v gdb'),
    valgrind: works('command -v valgrind'),
    bubblewrap: works('command -v bwrap'),
  };
  const missing = () =>
    Object.keys(TOOLS)
      .filter((packages) => !TOOLS[packages]())
      .join(' ');

  if (missing() && works('command -v apt-get')()) {
    console.log(`Installing ${missing()}.`);
    const sudo = process.getuid() === 0 ? '' : 'sudo ';
    run(`${sudo}apt-get update && ${sudo}apt-get install --yes ${missing()}`);
  }
  if (!findChromium()) run('npx playwright-core install --no-shell chromium', { timeout: 300_000 });
  if (missing())
    fail(`The tests need what Debian calls ${missing()}. CHROME_BIN and FIREFOX_BIN may name the browsers.`);
}
