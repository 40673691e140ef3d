// Finds the browsers that the tests use, and installs them where it can.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const browsers = {
  chromium: {
    names: [
      'chromium',
      'chromium-browser',
      'google-chrome',
      '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    ],
    packages: ['chromium', 'fonts-noto-core', 'fonts-wqy-microhei'],
  },
  firefox: {
    names: ['firefox-esr', 'firefox'],
    packages: ['firefox-esr', 'xvfb', 'xauth', 'libgl1-mesa-dri', 'libegl1', 'libgl1', 'libpci3'],
  },
};

/**
 * The first of `names` that is a program on PATH.
 * @param {...string} names
 */
export function findProgram(...names) {
  const directories = (process.env.PATH ?? '').split(path.delimiter);
  return names
    .flatMap((name) => directories.map((directory) => path.resolve(directory, name)))
    .find((file) => fs.existsSync(file));
}

/**
 * The browser's path, from the variable CHROMIUM or FIREFOX, or else from PATH.
 * @param {keyof typeof browsers} browser
 */
export const findBrowser = (browser) =>
  process.env[browser.toUpperCase()] ?? findProgram(...browsers[browser].names);

/**
 * Installs Debian's packages, if this is Debian and we are root. False if they could not be installed.
 * @param {string[]} packages
 */
export function installPackages(packages) {
  if (process.getuid?.() !== 0 || !findProgram('apt-get')) return false;
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  const steps = [['update'], ['install', '--yes', '--no-install-recommends', ...packages]];
  return steps.every(
    (args) => spawnSync('apt-get', ['-qq', ...args], { stdio: 'inherit', env }).status === 0,
  );
}

/**
 * Returns true if the browser is installed, or could be installed.
 * @param {keyof typeof browsers} browser
 */
export const ensureBrowser = (browser) =>
  Boolean(findBrowser(browser) ?? (installPackages(browsers[browser].packages) && findBrowser(browser)));
