// A table survives a reload, is never transmitted, and does not outlive its tab unless the user asks.
import assert from 'node:assert/strict';
import { test } from './fixtures.js';
import { exportFile, makeFile, pickFile, makePlantsCsv, waitForText, waitForTable } from './user_files.js';
import { dumpStorage } from './storage.js';

const secrets = /plant-1|fern|secret|height/;

async function openSecretTable(openApp, options) {
  const app = await openApp('tab=data', options);
  await pickFile(app, makeFile('secret.csv', makePlantsCsv()));
  await waitForTable(app, { table: 'secret.csv', kept: 'tab' });
  return app;
}

/** Advances the clock of the pages that load from now on. */
const advanceClock = (page, hours) =>
  page.addInitScript((offsetHours) => {
    const { now } = Date;
    Date.now = () => now() + offsetHours * 3600e3;
  }, hours);

/** Opens `data=own` in another tab of the same context, with its clock advanced by `hours`. */
async function openLaterTab(app, hours = 0) {
  const tab = await app.openTab('tab=data&data=own', (page) => advanceClock(page, hours));
  return { tab, table: (await waitForTable(tab, {})).table };
}

const getRecords = async (app) => (await dumpStorage(app.page)).records;

test('a reload restores each tab, and nothing is sent or written to the URL', async ({
  openApp,
  siteUrl,
}) => {
  const requests = [];
  const app = await openSecretTable(openApp, {
    before: (page) => page.context().on('request', (request) => requests.push(request)),
  });
  await app.navigate('tab=ants&data=own&method=fisher&size=1&at=end');
  await app.waitForFacts({ features: 'height' });
  await exportFile(app, 'work.json');
  await app.click('tab.data');
  await app.page.setInputFiles(
    '[type=file]',
    makeFile('second.csv', makePlantsCsv().replace('height', 'length')),
  );
  await waitForTable(app, { table: 'second.csv', kept: 'tab' });
  await app.navigate('tab=ants&data=own&method=fisher&size=1&at=end');
  await app.click('data');
  await app.click((await app.getIds()).find((id) => id.startsWith('data.own')));
  await waitForText(app, 'data', /secret.csv/);
  await app.navigate('tab=ants&data=own&method=fisher&size=1&at=end');
  await app.waitForFacts({ features: 'height', state: 'ended' });

  await app.page.reload();
  await app.waitForFacts({ features: 'height', state: 'ended' });
  await app.click('tab.generations');
  await waitForText(app, 'data', /second.csv/);
  assert.doesNotMatch(app.page.url(), secrets);
  for (const request of requests) {
    assert.equal(request.method(), 'GET');
    assert.ok(request.url().startsWith(siteUrl) || request.url().startsWith('blob:'), request.url());
    assert.doesNotMatch(request.url(), secrets);
  }
});

test('a new tab cannot read the table, and deletes its record after it expires', async ({ openApp }) => {
  const app = await openSecretTable(openApp);
  await app.waitForIdle();
  const { tab, table } = await openLaterTab(app);
  assert.equal(table, 'Iris');
  await waitForText(tab, 'notice', /own file/);
  const stored = await getRecords(tab);
  assert.equal(stored.length, 3); // The table's record, its contents and the derived data.
  assert.doesNotMatch(stored.join(), secrets);
  assert.doesNotMatch(stored.join(), /"key":/);
  assert.equal(await tab.page.evaluate(() => localStorage.length + document.cookie.length), 0);

  await app.page.close();
  assert.deepEqual(await getRecords((await openLaterTab(tab, 13)).tab), []);
});

test('a tab that was closed and restored, with its session storage, has lost the table', async ({
  openApp,
  siteUrl,
}) => {
  const app = await openSecretTable(openApp);
  await app.page.goto('about:blank');
  await advanceClock(app.page, 0.05);
  await app.page.goto(`${siteUrl}#tab=data&data=own`);
  await waitForTable(app, { table: 'Iris' });
  assert.deepEqual(await getRecords(app), []);
});

test('a kept table outlives the tab, until it is released or closed', async ({ openApp }) => {
  const app = await openSecretTable(openApp);
  await app.click('own.keep');
  await waitForTable(app, { kept: 'computer' });
  await app.page.close();
  const { tab, table } = await openLaterTab(app, 1000);
  assert.equal(table, 'secret.csv');
  await tab.click('own.keep');
  await waitForTable(tab, { kept: 'tab' });
  assert.equal((await openLaterTab(app)).table, 'Iris');

  await tab.page.bringToFront();
  await tab.click('own.close');
  await waitForTable(tab, { table: 'Iris' });
  assert.deepEqual(await getRecords(tab), []);
});

test('a browser without storage still opens the table, and says what a reload will do', async ({
  openApp,
}) => {
  const disableIndexedDb = () => (IDBFactory.prototype.open = () => window.missing.open());
  const app = await openApp('tab=data', { before: (page) => page.addInitScript(disableIndexedDb) });
  await pickFile(app, makeFile('secret.csv', makePlantsCsv()));
  await waitForTable(app, { table: 'secret.csv', kept: 'failed' });
  assert.match(await app.getText(), /a reload will close it/);
});
