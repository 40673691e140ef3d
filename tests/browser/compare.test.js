import assert from 'node:assert/strict';
import { compare } from '../../web/api/compare.js';
import { assertNear } from '../api/support.js';
import { test } from './fixtures.js';
import { exportFile, makeFile, pickFile, makePlantsCsv, waitForTable } from './user_files.js';

const smallStudyLink = 'tab=compare&study=selection&data=wine&methods=fisher,all&classifiers=nb&size=3';

test('the tab opens on the published figures without fetching their data, and one click runs a preset', async ({
  openApp,
}) => {
  const fetched = [];
  const app = await openApp('tab=compare', {
    before: (page) => page.on('request', (request) => fetched.push(request.url())),
  });
  await app.waitForFacts({ state: 'ready', study: 'filters' });
  assert.match(await app.getText(), /Wine\. .*GCACO: not run yet; published: 94\.6/);
  assert.ok(!fetched.some((url) => url.includes('madelon')));

  await app.choose('study', 'clustering');
  await app.waitForFacts({ state: 'ready', study: 'clustering' });
  await app.type('setting.runs.value', 10);
  await app.click('run');
  const facts = await app.waitForFacts({ state: 'finished', failed: 0, total: 12 });
  assert.equal(facts['Genetic fuzzy k-modes+: Best objective'], '166.4');
  assert.match(await app.getText(), /Soybean here is a stand-in/);
  await app.press('PageDown');
  assert.match((await app.waitForFacts({ section: 'Voting, k = 2' })).verdict, /1659\.4/);
});

test("the page's figures are the API's; its controls are in the link; and it exports", async ({
  openApp,
}) => {
  const app = await openApp(smallStudyLink);
  await app.waitForFacts({ state: 'ready', total: 20 });
  await app.choose('methods', 'random');
  await app.press('Escape');
  await app.type('setting.splits.value', 4);
  await app.waitForFacts({ state: 'ready', total: 12 });
  await app.click('run');
  const facts = await app.waitForFacts({ state: 'finished' });
  const comparison = await compare('wine', {
    methods: ['fisher', 'all', 'random'],
    classifiers: ['nb'],
    size: 3,
    splits: 4,
  });
  assertNear(Number(facts['Wine: Fisher score']), comparison.results[0].mean, 0.051);

  const [best, second] = comparison.results.toSorted((a, b) => b.mean - a.mean);
  assertNear(Number(facts['leader mean']), best.mean, 0.051);
  assertNear(Number(facts['leader sd']), best.std, 0.051);
  assertNear(Number(facts['runner-up p']), second.p, 0.001);

  await app.click('export');
  const splits = await app.download(() => app.click('export.splits'));
  assert.equal(splits.bytes.toString(), await comparison.export('splits'));
  await app.click('export');
  assert.match((await app.download(() => app.click('export.html'))).bytes.toString(), /<svg.*splits = 4/s);

  const image = await exportFile(app, 'block.1.figure');
  assert.ok(image.bytes.readUInt32BE(16) >= 2400, 'the width of the PNG');

  const copy = await openApp(new URL(app.page.url()).hash.slice(1));
  assert.deepEqual(await copy.waitForFacts({ state: 'finished' }), facts);
});

test('Stop keeps the finished jobs, a reload keeps them too, and Resume continues from them', async ({
  openApp,
}) => {
  const app = await openApp(
    'tab=compare&study=selection&data=spambase&methods=relieff&classifiers=forest&splits=200&at=end',
  );
  await app.waitUntil(() => window.formicarium.facts.done > 0);
  await app.click('run');
  const stopped = await app.waitForFacts({ state: 'stopped' });
  // The URL is updated after a delay, and until then a reload would start the study again.
  await app.waitUntil(() => !location.hash.includes('at=end'));
  await app.page.reload();
  assert.deepEqual(
    await app.waitUntil(() => window.formicarium?.facts?.state && window.formicarium.facts),
    stopped,
  );
  assert.equal(await app.page.evaluate(() => localStorage.length), 0);
  await app.click('run');
  await app.waitUntil((done) => window.formicarium.facts.done > Number(done), stopped.done);

  // The page responds while the workers are busy, and none of the old study's results reaches the new one.
  await app.navigate(`${smallStudyLink}&at=end`);
  assert.deepEqual(
    Object.keys(await app.waitForFacts({ state: 'finished', total: 20 })).filter((name) =>
      name.includes(':'),
    ),
    ['Wine: All features', 'Wine: Fisher score'],
  );
});

test('a failed cell shows its reason while the rest finish, and a study without methods says so', async ({
  openApp,
}) => {
  const app = await openApp(
    'tab=compare&study=clusterings&data=soybean-four,zoo&methods=kmodes&k=50&runs=3&at=end',
  );
  await app.waitForFacts({ state: 'finished', failed: 1, 'k-modes: Best objective': 'failed' });
  assert.match(await app.getText(), /k-modes failed on Soybean .*47/);
  await app.click('methods');
  await app.click('methods.none');
  assert.match((await app.waitForFacts({ state: 'refused' })).error, /at least one method/);
});

test('a sweep is plotted, on a phone too, and a broken link says what it ignored', async ({ openApp }) => {
  const app = await openApp(`${smallStudyLink}&sweep=size&values=1,2,4&splits=-3&at=end`, {
    viewport: { width: 390, height: 844 },
  });
  await app.waitForFacts({ state: 'finished', total: 40 });
  assert.ok((await app.getIds()).includes('block.1.figure'));
  assert.match(await app.getText(), /ignored: splits=-3/);
});

test('a link can hide the conclusion and the tests until they are requested', async ({ openApp }) => {
  const app = await openApp(
    `${smallStudyLink.replace('wine', 'wine,iris,zoo,voting,sonar')}&splits=3&at=end&hide=answers`,
  );
  const { verdict } = await app.waitForFacts({ state: 'finished' });
  const hidden = await app.getText();
  assert.ok(!hidden.includes(verdict));
  assert.doesNotMatch(hidden, /Friedman|Cannot be told/);
  await app.click('answer');
  assert.ok((await app.getText()).includes(verdict));
  assert.match(await app.getText(), /Critical difference[^]*Friedman χ²/);
});

test("the user's table goes from the Data tab into a study, and a reload keeps just that one", async ({
  openApp,
}) => {
  const app = await openApp('tab=data');
  await pickFile(app, makeFile('plants.csv', makePlantsCsv()));
  await waitForTable(app, { table: 'plants.csv', kept: 'tab' });
  await app.click('data.compare');
  await app.waitForFacts({ state: 'ready', study: 'selection', 'plants.csv: Fisher score': '' });
  await pickFile(app, makeFile('other.csv', makePlantsCsv().replace('height', 'length')));
  await waitForTable(app, { table: 'other.csv', kept: 'tab' });
  await app.click('tab.compare');
  await app.type('setting.splits.value', 2);
  await app.click('run');
  const facts = await app.waitForFacts({ state: 'finished', total: 14, failed: 0 });
  assert.doesNotMatch(app.page.url(), /plants/);
  await app.page.reload();
  assert.deepEqual(
    await app.waitUntil(() => window.formicarium?.facts?.state && window.formicarium.facts),
    facts,
  );
  assert.doesNotMatch(await app.page.evaluate(() => JSON.stringify(sessionStorage)), /fern|height/);
});
