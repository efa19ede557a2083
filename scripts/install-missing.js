// Lets `npm start` and `npm test` work on a fresh clone. With --browser, it also makes sure of a Chromium.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';

function run(command, timeout) {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  return spawnSync(command, { shell: true, stdio: 'inherit', env, timeout }).status === 0;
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

if (process.argv.includes('--browser')) {
  const { findChromium } = await import('./chromium.js');
  if (!findChromium()) {
    console.log("No Chrome or Chromium was found, so installing Playwright's.");
    run('npx playwright-core install --no-shell chromium', 300_000);
  }
  if (!findChromium() && process.platform === 'linux') {
    console.log("That download failed, so installing Debian's chromium.");
    const sudo = process.getuid() === 0 ? '' : 'sudo ';
    run(`${sudo}apt-get update && ${sudo}apt-get install --yes chromium`);
  }
  if (!findChromium())
    fail('The browser tests need Chrome or Chromium. Install one, or set CHROME_BIN to its path.');
}
