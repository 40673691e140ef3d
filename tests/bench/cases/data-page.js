// Files and studies through the real page in Chromium, with how long they block the main thread.
import { expect } from '@playwright/test';
import { serveDirectory } from '../../../web/cli/server.js';
import { ensureBrowser } from '../../../web/tools/browsers.js';
import { root } from '../../../web/tools/toolchain.js';
import { App, launchChromium } from '../../browser/app.js';
import { exportFile, waitForTable } from '../../browser/user_files.js';
import { traceMainThread } from '../main-thread.js';
import { withTempFile, formatShape } from '../tables.js';

/** Times `work(app)` on a fresh page at `link`, after `prepare(app)`. */
async function measureInPage(link, work, prepare = () => {}) {
  await ensureBrowser('chromium');
  const { url, server } = await serveDirectory(`${root}/build/site`, 0);
  const browser = await launchChromium();
  try {
    const app = await App.open(browser, `${url}#${link}`);
    await prepare(app);
    await app.waitForIdle();
    const { result, frame, task } = await traceMainThread(app, async () => {
      const startTime = performance.now();
      await work(app);
      return performance.now() - startTime;
    });
    const memory = await app.page.evaluate(
      () => Math.max(...Object.values(window.formicarium.workerMemory)) / 1e6,
    );
    const quality = `frames ${frame.cpu.toFixed(1)} ms at the 99th percentile; longest task ${task.cpu.toFixed(0)} ms; largest worker ${memory.toFixed(0)} MB`;
    return { ms: result, quality };
  } finally {
    await browser.close();
    server.close();
  }
}

async function scroll(app) {
  await app.page.mouse.move(600, 400);
  for (let turn = 0; turn < 100; turn++) {
    await app.page.mouse.wheel(200, 900);
    await app.waitForFrames(1);
  }
}

function makeFileCases(rows, columns) {
  const makeImporter = (file) => async (app) => {
    await app.page.setInputFiles('[type=file]', file);
    await waitForTable(app, { rows });
  };
  const makeCase = (label, run) => ({
    name: `page: ${label}, ${formatShape(rows, columns)} decimals`,
    ours: () => withTempFile('decimals', rows, columns, (file) => run(makeImporter(file))),
  });
  return [
    makeCase('open and show', (open) => measureInPage('tab=data', open)),
    makeCase('100 turns of the wheel', (open) => measureInPage('tab=data', scroll, open)),
    makeCase('export CSV', (open) => measureInPage('tab=data', (app) => exportFile(app, 'table.csv'), open)),
  ];
}

async function runStudy(app) {
  await app.click('run');
  await expect
    .poll(async () => (await app.getFacts()).state, { timeout: 0, intervals: [100] })
    .toBe('finished');
}

const makePresetCase = (id, budget) => ({
  name: `page: the ${id} preset, from Run to Finished`,
  budget,
  ours: () => measureInPage(`tab=compare&study=${id}`, runStudy),
});

export const cases = [
  ...makeFileCases(100_000, 10),
  ...makeFileCases(1_000_000, 10),
  ...makeFileCases(200, 20_000),
  makePresetCase('clustering', 2000),
  makePresetCase('filters', 90_000),
];
