import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const NAMES = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
  'chrome.exe',
];

/** Installers on macOS and Windows leave the PATH alone. */
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  join(process.env.PROGRAMFILES ?? '', 'Google/Chrome/Application/chrome.exe'),
];

/** `CHROME_BIN`, or else an installed Chrome or Chromium, or else Playwright's own download. */
export function findChromium() {
  if (process.env.CHROME_BIN) return process.env.CHROME_BIN;
  const onPath = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)));
  return [...onPath, ...USUAL_PLACES, chromium.executablePath()].find((path) => existsSync(path));
}

export function launchChromium() {
  return chromium.launch({
    executablePath: findChromium(),
    args: ['--disable-background-networking', '--disable-quic'],
  });
}
