// All that derives from a user's table is deleted with it: in storage, in exports, in other tabs and after Back.
import assert from 'node:assert/strict';
import { App, launchChromium } from './app.js';
import { reducedMotion, test } from './fixtures.js';
import { makeCsv, exportFile, makeFile, pickFile, waitForText, waitForTable } from './user_files.js';
import { dumpStorage } from './storage.js';

const marker = /zqmarker/i;
const fileName = 'zqmarker-name.csv';
const markedTable = makeCsv(['zqmarker heading', 'size', 'class'], 40, (i) => [
  i % 2 ? 'zqmarker-a' : 'zqmarker-b',
  ['s', 'm', 'l'][i % 3],
  i % 2 ? 'zqmarker-x' : 'zqmarker-y',
]);

async function openMarkedTable(app) {
  await pickFile(app, makeFile(fileName, markedTable));
  await waitForTable(app, { table: fileName, kept: 'tab' });
}

async function runLink(app, link) {
  await app.navigate(`${link}&at=end`);
  await app.waitForFacts({ state: link.includes('study') ? 'finished' : 'ended' });
}

async function exportLog(app) {
  await app.click('tab.lessons');
  return String((await app.download(() => app.click('log.save'))).bytes);
}

test('after Close, no storage, export, tab or worker has anything of the table', async ({ openApp }) => {
  const app = await openApp('data=iris&method=fisher&at=end', reducedMotion);
  await app.waitForFacts({ state: 'ended' });
  await openMarkedTable(app);
  await runLink(app, 'tab=ants&data=own&method=fisher&size=1');
  await runLink(app, 'tab=generations&data=own&method=kmodes&k=2');
  await runLink(app, 'tab=compare&study=selection&data=iris,own&methods=fisher&classifiers=tree&splits=2');
  await app.click('tab.data');
  await app.waitForIdle();

  await app.page.reload();
  await app.click('tab.compare');
  await app.waitForFacts({ state: 'finished', study: 'selection' });
  assert.match(await exportLog(app), /Iris[^]*zqmarker-name.*zqmarker heading/);
  assert.doesNotMatch(JSON.stringify(await dumpStorage(app.page)), marker);
  await runLink(app, 'tab=generations&data=own&method=kmodes&k=2');

  await app.click('tab.data');
  await app.click('own.close');
  await waitForTable(app, { table: 'Iris' });
  assert.doesNotMatch(await app.getText(), marker);
  const workerNames = await app.page.evaluate(() => Object.keys(window.formicarium.workerMemory));
  assert.deepEqual(
    workerNames.filter((name) => name.startsWith('run')),
    [],
  );
  for (const isReloaded of [false, true]) {
    if (isReloaded) await app.page.reload();
    const log = await exportLog(app);
    assert.match(log, /Iris/);
    assert.doesNotMatch(log + (await app.getText()), marker);
    const { records, other } = await dumpStorage(app.page);
    assert.deepEqual(records, []);
    assert.doesNotMatch(other, marker);
  }
});

test('after Close, the other tabs of the app and their exports have nothing of the table', async ({
  openApp,
}) => {
  const app = await openApp('tab=data', reducedMotion);
  await openMarkedTable(app);
  await runLink(app, 'tab=ants&data=own&method=fisher&size=1');
  await runLink(app, 'tab=generations&data=own&method=kmodes&k=2');
  await runLink(app, 'tab=compare&study=selection&data=iris,own&methods=fisher&classifiers=tree&splits=2');
  await app.click('tab.data');
  await app.click('own.close');
  await waitForTable(app, { table: 'Iris' });
  await app.click('tab.compare');
  await app.waitForFacts({ state: 'finished' });
  assert.doesNotMatch(await app.getText(), marker);
  for (const format of ['html', 'csv', 'markdown', 'latex', 'scores', 'splits'])
    assert.doesNotMatch(String((await exportFile(app, format)).bytes), marker);
  for (const tab of ['ants', 'generations']) {
    await app.click(`tab.${tab}`);
    await app.waitForFacts({ state: 'paused' });
    assert.doesNotMatch(await app.getText(), marker);
    assert.doesNotMatch(String((await exportFile(app, 'work.json')).bytes), marker);
  }
});

test('the back/forward cache does not restore a table with Keep off', async ({ siteUrl, addTeardown }) => {
  const browser = await launchChromium({ ignoreDefaultArgs: ['--disable-back-forward-cache'] });
  addTeardown(() => browser.close());
  const app = await App.open(browser, `${siteUrl}#tab=data`);
  await openMarkedTable(app);
  await app.waitForIdle();
  await app.page.evaluate(() =>
    addEventListener('pagehide', ({ persisted }) => (sessionStorage.wasCached ??= persisted)),
  );
  await app.page.goto(`${siteUrl}keeper.js`);
  const reloaded = app.page.waitForEvent('load');
  await app.page.evaluate(() => history.back());
  await reloaded;
  await waitForTable(app, { table: 'Iris' });
  assert.equal(await app.page.evaluate(() => sessionStorage.wasCached), 'true');
  assert.deepEqual((await dumpStorage(app.page)).records, []);
});

test('a second tab follows Keep and Close, and cannot store the table again', async ({ openApp }) => {
  const countRequests = () => {
    window.persistCount = 0;
    StorageManager.prototype.persist = async () => ++window.persistCount > 0;
  };
  const first = await openApp('tab=data', { before: (page) => page.addInitScript(countRequests) });
  await openMarkedTable(first);
  const countBefore = await first.page.evaluate(() => window.persistCount);
  await first.click('own.keep');
  await waitForTable(first, { kept: 'computer' });
  assert.ok((await first.page.evaluate(() => window.persistCount)) > countBefore);

  const openTab = async (initScript) => {
    const tab = await first.openTab(
      'tab=data&data=own',
      (page) => initScript && page.addInitScript(initScript),
    );
    await waitForTable(tab, { table: fileName, kept: 'computer' });
    return tab;
  };
  const second = await openTab();
  // As a frozen tab may, this one misses every message.
  const disconnected = await openTab(() =>
    Object.defineProperty(BroadcastChannel.prototype, 'onmessage', { set() {} }),
  );
  await first.click('own.keep');
  await waitForTable(second, { kept: 'tab' });
  await first.click('own.close');
  await waitForTable(second, { table: 'Iris' });
  await disconnected.type('sheet.find', 'size');
  await disconnected.choose('columns.role', 'ignored');
  await waitForTable(disconnected, { features: 1, kept: 'failed' });
  assert.deepEqual((await dumpStorage(first.page)).records, []);
});

test('invalid files do not prevent the others from opening, and an edited result gets a warning', async ({
  openApp,
}) => {
  const app = await openApp('tab=data', reducedMotion);
  await pickFile(app, [
    makeFile('first.json', '{'),
    makeFile(fileName, markedTable),
    makeFile('third.json', '{'),
  ]);
  await waitForText(app, 'reading.message', /Could not read first.json.*Could not read third.json/);
  await waitForTable(app, { table: fileName });

  await runLink(app, 'tab=ants&data=own&method=fisher&size=1');
  const { bytes } = await exportFile(app, 'work.json');
  const edited = JSON.parse(bytes);
  edited.result.runs[0].features = ['size'];
  const files = [makeFile('intact.json', bytes), makeFile('edited.json', JSON.stringify(edited))];
  await app.page.setInputFiles('[type=file]', files);
  await waitForText(app, 'verification.message', /edited.json is not what its settings give.*"size"/);
  await app.waitForIdle();
  assert.doesNotMatch(await app.getText(), /intact.json/);
});
