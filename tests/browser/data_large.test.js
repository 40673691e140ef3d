// A million rows, and twenty thousand columns.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { makeTempDirectory } from '../api/support.js';
import { test } from './fixtures.js';
import { makeCsv, pickFile, waitForText, waitForTable } from './user_files.js';

function writeTempFile(name, text) {
  const filePath = path.join(makeTempDirectory(), name);
  fs.writeFileSync(filePath, text);
  return filePath;
}

/** Drops worker requests for `operation` while `window.stalled` is set, so that they never complete. */
const stallOperation = (operation) => (page) =>
  page.addInitScript((stalledOperation) => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      if (!(window.stalled && message.operation === stalledOperation)) postMessage.call(this, message);
    };
  }, operation);

async function swipe(app, from, to) {
  const input = await app.page.context().newCDPSession(app.page);
  const touch = async (type, touchPoints) => {
    await input.send('Input.dispatchTouchEvent', { type, touchPoints });
    await app.waitForFrames(2);
  };
  await touch('touchStart', [from]);
  for (const fraction of [0.25, 0.5, 0.75, 1])
    await touch('touchMove', [
      { x: from.x + fraction * (to.x - from.x), y: from.y + fraction * (to.y - from.y) },
    ]);
  await touch('touchEnd', []);
}

const waitForFactAbove = (app, fact, number) =>
  app.waitUntil(([name, threshold]) => Number(window.formicarium.facts[name]) > threshold, [fact, number]);

test('a million rows can be cancelled, read, scrolled by every input method and reloaded', async ({
  openApp,
}) => {
  const tall = writeTempFile(
    'tall.csv',
    makeCsv(['n', 'x', 'class'], 1e6, (i) => [i + 1, (i * 37) % 1000, 'ab'[i % 2]]),
  );
  const app = await openApp('tab=data', {
    before: stallOperation('describeEntry'),
    hasTouch: true,
    deviceScaleFactor: 1,
    reducedMotion: 'reduce',
  });
  await waitForTable(app, { table: 'Iris' });
  await app.page.evaluate(() => (window.stalled = true));
  await pickFile(app, tall);
  await waitForText(app, 'reading.progress', /Reading tall.csv/);
  await app.click('reading.cancel');
  await app.waitUntil(() => !document.querySelector('[data-id^=reading]'));
  await waitForTable(app, { table: 'Iris' });

  await app.page.evaluate(() => (window.stalled = false));
  await pickFile(app, tall);
  await waitForTable(app, { rows: 1e6, kept: 'tab' });
  await app.press('End');
  await waitForText(app, 'sheet.cells', /Row 1000000: 1000000; 963; b/);
  await app.type('sheet.row', '654,321');
  await waitForText(app, 'sheet.cells', /^Row 654321: 654321; 840; a/);
  await app.press('ArrowDown');
  await app.waitForFacts({ 'first row': 654322 });
  await app.page.mouse.move(600, 500);
  await app.page.mouse.wheel(0, 260);
  await app.waitForFacts({ 'first row': 654332 });
  await swipe(app, { x: 600, y: 650 }, { x: 600, y: 300 });
  await waitForFactAbove(app, 'first row', 654338);
  await app.click('sheet.down', 0.5, 0.9);
  await waitForFactAbove(app, 'first row', 880_000);

  await app.page.reload();
  await waitForTable(app, { table: 'tall.csv', rows: 1e6 });
});

test('twenty thousand columns scroll and change at once, and the page then becomes idle', async ({
  openApp,
}) => {
  const genes = Array.from({ length: 20_000 }, (_, c) => `gene${c + 1}`);
  const wide = makeCsv([...genes, 'class'], 30, (i) => [
    ...genes.map((_, c) => ((i + 3) * (c + 7)) % 97),
    'ab'[i % 2],
  ]);
  const app = await openApp('tab=data');
  await pickFile(app, writeTempFile('wide.csv', wide));
  await waitForTable(app, { columns: 20_001 });
  await app.page.mouse.move(600, 500);
  await app.page.mouse.wheel(1400, 0);
  await waitForFactAbove(app, 'first column', 9);
  await app.click('sheet.across', 0.999);
  await waitForText(app, 'column.20001', /class: categories, class/);
  await app.click('columns.all');
  await app.choose('columns.role', 'ignored');
  await waitForTable(app, { features: 0, class: 'class' });
  await app.type('sheet.find', '101-15000');
  await app.choose('columns.role', 'feature');
  await waitForTable(app, { features: 14_900, 'first column': 101, kept: 'tab' });
  assert.ok((await app.getIds()).length < 120);

  await app.page.mouse.move(600, 20);
  await app.waitForFrames(30);
  const getFrameCount = () => app.page.evaluate(() => window.formicarium.frames);
  const idleFrameCount = await getFrameCount();
  await app.waitForFrames(20);
  assert.equal(await getFrameCount(), idleFrameCount);
});

test('a long export can be cancelled', async ({ openApp }) => {
  const app = await openApp('tab=ants&data=iris&method=fisher&at=end', {
    before: stallOperation('createExport'),
  });
  await app.page.evaluate(() => (window.stalled = true));
  await app.choose('export', 'ranking.csv');
  await waitForText(app, 'export.progress', /Exporting from Iris/);
  await app.click('export.cancel');
  await app.waitUntil(() => !document.querySelector('[data-id^="export."]'));
  await app.page.evaluate(() => (window.stalled = false));
  assert.equal((await app.download(() => app.choose('export', 'ranking.csv'))).name, 'iris-ranking.csv');
});
