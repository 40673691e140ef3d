import assert from 'node:assert/strict';
import { reducedMotion, test } from './fixtures.js';

test('a copied link reopens the same step', async ({ openApp }) => {
  const permissions = ['clipboard-read', 'clipboard-write'];
  const first = await openApp('data=sonar&method=gcaco&at=0', { ...reducedMotion, permissions });
  await first.type('setting.seed.value', 7);
  await first.click('setting.q0', 0.3);
  await first.click('timeline', 0.5);
  for (const id of ['phase.4', 'ant.next', 'forward']) await first.click(id);
  const facts = await first.waitForFacts({ ant: 2, state: 'paused' });
  await first.click('copy-link');
  const url = await first.page.evaluate(() => navigator.clipboard.readText());
  assert.match(url, /#v=\d+\.\d+\.\d+&tab=ants&data=sonar&method=gcaco&q0=0\.\d+&seed=7&at=/);

  const second = await openApp('', { url });
  assert.deepEqual(await second.waitForFacts({ state: 'paused', features: facts.features }), facts);
  assert.equal(
    await second.getControl('caption').textContent(),
    await first.getControl('caption').textContent(),
  );
});

test('Back undoes a change of setting, data set or tab, but not a step', async ({ openApp }) => {
  const app = await openApp('data=iris&method=gcaco&at=0', reducedMotion);
  await app.waitForFacts({ pairs: 6 });
  await app.choose('data', 'wine');
  await app.waitForFacts({ pairs: 78 });
  await app.click('forward');
  await app.click('forward');
  await app.click('tab.lessons');
  await app.page.goBack();
  await app.waitForFacts({ pairs: 78, phase: 'Group' });
  await app.page.goBack();
  await app.waitForFacts({ pairs: 6 });
});

test('a reload keeps the settings of an inactive tab', async ({ openApp }) => {
  const app = await openApp('data=iris&method=mrmr&at=0', reducedMotion);
  await app.waitForFacts({ pairs: 6 });
  await app.click('tab.lessons');
  await app.page.reload();
  await app.click('tab.ants');
  await app.waitForFacts({ pairs: 6 });
  assert.match(app.page.url(), /method=mrmr/);
});

test('a broken link opens, applies its valid keys and reports the others', async ({ openApp }) => {
  const app = await openApp(
    'v=0.0.1&tab=ants&data=wine&method=gcaco&rho=9&ants=5&colour=<b>%25s&at=x',
    reducedMotion,
  );
  await app.waitForFacts({ pairs: 78 });
  const notice = await app.getControl('notice').textContent();
  assert.match(notice, /made with version 0\.0\.1.*the run may differ/);
  assert.match(notice, /ignored: at=x, colour=<b>%s and rho=9\.$/);
  assert.equal(await app.getControl('setting.ants.value').inputValue(), '5');

  await app.navigate('tab=nowhere&data=nothing&method=kmeans&at=99999.999.999');
  await app.waitForFacts({ pairs: '1,596', state: 'ended' });
  assert.match(await app.getControl('notice').textContent(), /data=nothing, method=kmeans and tab=nowhere/);
});

test('a link to a user’s table says that the file is needed', async ({ openApp }) => {
  const app = await openApp('data=own&method=relieff', reducedMotion);
  assert.match(await app.getControl('notice').textContent(), /own file.*which a link never holds/);
});

test('?embed shows only the main view and the playback controls', async ({ openApp, siteUrl }) => {
  const app = await openApp('data=iris&method=gcaco&at=1', {
    url: `${siteUrl}?embed`,
    viewport: { width: 700, height: 500 },
  });
  await app.waitForFacts({ phase: 'Prune' });
  const ids = await app.getIds();
  assert.ok(ids.includes('graph') && ids.includes('play'));
  assert.deepEqual(
    ids.filter((id) => /^(tab|setting|data|details|pane)/.test(id)),
    [],
  );
});

test('with answers hidden, each step’s caption and numbers are shown only on request', async ({
  openApp,
}) => {
  const app = await openApp('data=iris&method=gcaco&hide=answers&at=0', reducedMotion);
  await app.waitForFacts({ state: 'paused' });
  assert.doesNotMatch(await app.getText(), /petal_length/);
  await app.click('answer');
  assert.match(await app.getControl('caption').textContent(), /petal_length/);
  await app.click('forward');
  await app.getBox('answer');
  assert.match(app.page.url(), /hide=answers/);
});

test('the log lists this tab’s runs, survives a reload and exports as CSV', async ({ openApp }) => {
  const app = await openApp('data=iris&method=fisher&size=2&at=end', reducedMotion);
  await app.waitForFacts({ state: 'ended' });
  await app.navigate('data=iris&method=gcaco&seed=4&at=end');
  await app.waitForFacts({ state: 'ended', round: 50 });
  await app.click('tab.lessons');
  await app.page.reload();
  const { bytes } = await app.download(() => app.click('log.save'));
  const [header, ...rows] = bytes
    .toString()
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(','));
  const getColumn = (name) => rows.map((row) => row[header.indexOf(name)]);
  assert.deepEqual(getColumn('method'), ['fisher', 'gcaco']);
  assert.deepEqual(getColumn('seed'), ['', '4']);
  assert.match(getColumn('features')[0], /petal_length; petal_width|petal_width; petal_length/);
});
