// A new deployment under an open page, and several copies of the site on one origin.
import assert from 'node:assert/strict';
import path from 'node:path';
import { collectSiteFiles, writeSite } from '../../web/tools/site.js';
import { makeTempDirectory } from '../api/support.js';
import { test } from './fixtures.js';
import { waitForText } from './user_files.js';

const options = { reducedMotion: 'reduce', serviceWorkers: 'allow' };
let firstBuild;
let secondBuild;

// The second build renames an operation in the views and the engine, so neither works with the first build's.
test.beforeAll(async () => {
  firstBuild = await collectSiteFiles();
  secondBuild = new Map(firstBuild);
  for (const name of ['ui.wasm', 'engine.wasm']) {
    const code = firstBuild.get(name).toString('latin1');
    assert.ok(code.includes('recordGenerations'));
    secondBuild.set(name, Buffer.from(code.replaceAll('recordGenerations', 'recordGenerationZ'), 'latin1'));
  }
});

const waitForController = (app, url) =>
  app.waitUntil((expected) => navigator.serviceWorker.controller?.scriptURL === expected, `${url}keeper.js`);

async function runGenerations(app) {
  await app.navigate('tab=generations&data=zoo&method=fkm&at=end');
  await app.waitForFacts({ state: 'ended' });
}

test('an open page keeps its own build across a deployment, and a reload takes the new one', async ({
  openApp,
  serveSite,
}) => {
  const directory = makeTempDirectory();
  writeSite(firstBuild, directory);
  const url = await serveSite(directory);
  const oldTab = await openApp('data=iris&method=gcaco&at=0', { ...options, url });
  await waitForController(oldTab, url);

  writeSite(secondBuild, directory);
  const newTab = await oldTab.openTab('data=iris&method=gcaco&at=0');
  await waitForText(newTab, 'notice', /new version/);
  await newTab.page.reload();
  await runGenerations(newTab);
  await waitForText(oldTab, 'notice', /new version/);
  await runGenerations(oldTab);

  await oldTab.page.close();
  await newTab.page.reload();
  await newTab.waitUntil(async () => (await caches.keys()).length === 1);
});

test('a copy in a subdirectory of another reports no new version', async ({ openApp, serveSite }) => {
  const directory = makeTempDirectory();
  writeSite(firstBuild, directory);
  writeSite(secondBuild, path.join(directory, 'course'));
  const url = await serveSite(directory);
  const app = await openApp('data=iris&method=gcaco&at=0', { ...options, url });
  await waitForController(app, url);
  await app.page.goto(`${url}course/index.html#data=iris&method=gcaco&at=0`);
  await waitForController(app, `${url}course/`);
  await app.waitForIdle();
  assert.doesNotMatch(await app.getText(), /new version/);
  assert.equal((await app.page.evaluate(() => caches.keys())).length, 2);

  const rowCount = await app.page.evaluate(async (entry) => {
    const api = await import(entry);
    return (await api.open('iris')).rows;
  }, `${url}course/formicarium.js`);
  assert.equal(rowCount, 150);
});
