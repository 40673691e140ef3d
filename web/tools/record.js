// npm run record: makes the README's screenshot and animation from the built page. It needs ImageMagick.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { chromium } from '@playwright/test';
import { serveDirectory } from '../cli/server.js';
import { findBrowser } from './browsers.js';
import { root, run } from './toolchain.js';

const frameMilliseconds = 100;
/** Each plays from a link for some seconds. */
const scenes = [
  {
    link: 'tab=ants&data=spambase&method=gcaco&preset=teaching&at=4.0.1',
    stepSize: 0,
    speed: 2,
    seconds: 3.6,
  },
  { link: 'tab=ants&data=spambase&method=gcaco&preset=teaching&at=13', stepSize: 2, speed: 16, seconds: 3 },
  { link: 'tab=generations&data=soybean-four&method=gfkm&seed=155&at=6', stepSize: 0, speed: 2, seconds: 5 },
];

const { url, server } = await serveDirectory(path.join(root, 'build/site'), 0);
const browser = await chromium.launch({ executablePath: findBrowser('chromium') });
const page = await browser.newPage({ viewport: { width: 1280, height: 760 }, serviceWorkers: 'block' });

/** Advances the page's paused clock, so that the recording does not depend on the machine's speed. @param {number} milliseconds */
async function advanceClock(milliseconds) {
  await page.clock.fastForward(milliseconds);
  await page.waitForTimeout(30);
}

/** @param {string} link */
async function openLink(link) {
  await page.goto(`${url}#${link}`);
  do await advanceClock(200);
  while (!['paused', 'ended'].includes(await page.evaluate('formicarium.facts.state')));
}

/** @param {string} id @param {number} choice */
async function choose(id, choice) {
  for (const widgetId of [id, `${id}.${choice}`]) {
    await page.locator(`[data-id="${widgetId}"]`).dispatchEvent('click');
    for (let frame = 0; frame < 4; frame++) await advanceClock(20);
  }
}

await page.clock.install({ time: 0 });
await page.clock.pauseAt(1000);
await openLink('tab=generations&data=soybean-four&method=gfkm&seed=155&at=47');
await page.screenshot({ path: path.join(root, 'docs/pictures/generations.png') });

const directory = fs.mkdtempSync(path.join(os.tmpdir(), 'frames-'));
let frameCount = 0;
for (const { link, stepSize, speed, seconds } of scenes) {
  await openLink(link);
  await choose('grain', stepSize);
  await choose('speed', speed);
  await page.locator('[data-id=play]').dispatchEvent('click');
  for (let time = 0; time < 1000 * seconds; time += frameMilliseconds) {
    await advanceClock(frameMilliseconds);
    await page.screenshot({ path: path.join(directory, `${1000 + frameCount++}.png`) });
  }
}
await browser.close();
server.close();

const convertArguments = [
  '-delay',
  String(frameMilliseconds / 10),
  path.join(directory, '*.png'),
  '-resize',
  '960',
  '+dither',
  '-colors',
  '128',
];
run('convert', [...convertArguments, '-fuzz', '2%', '-layers', 'Optimize', 'docs/pictures/formicarium.gif']);
fs.rmSync(directory, { recursive: true });
