// Playback of a clustering run.
import assert from 'node:assert/strict';
import { cliJson } from '../api/support.js';
import { makePlantedModes } from '../parity/cluster/synthetic_data.js';
import { test } from './fixtures.js';
import { makeFile, pickFile, waitForText } from './user_files.js';

const fourPoints = 'data=four-points&method=kmeans&scale=none&start-rows=1,2';
const getControlText = (app, id) => app.getControl(id).textContent();
const getLink = (app) => new URLSearchParams(new URL(app.page.url()).hash.slice(1));
const computeCliCost = (...args) => cliJson('cluster', ...args).best.objective.toFixed(3);

/** Presses `key`, and returns the facts of the step that it leads to. */
async function stepWithKey(app, key = 'ArrowRight') {
  const { at } = await app.getFacts();
  await app.page.keyboard.press(key);
  return app.waitUntil((previous) => {
    const { facts } = window.formicarium;
    return ['paused', 'ended'].includes(facts.state) && facts.at !== previous && facts;
  }, at);
}

test('the tab opens playing gfkm on Soybean, stalls, escapes, and ends as the command line does', async ({
  openApp,
}) => {
  const app = await openApp('tab=generations');
  await app.waitForFacts({ state: 'moving', rows: 47, population: 20 });
  const seed = getLink(app).get('seed');
  await app.click('end');
  await app.waitForFacts({
    state: 'ended',
    'corrected Rand': '1.00',
    'final cost': computeCliCost('soybean-four', '--method', 'gfkm', '--seed', seed),
  });
  await app.navigate('tab=generations&at=40');
  const stalled = await app.waitForFacts({ generation: 8, phase: 'Replace' });
  await app.navigate('tab=generations&at=20');
  const early = await app.waitForFacts({ generation: 4, state: 'paused' });
  assert.ok(stalled['best cost'] > 180 && early['best cost'] - stalled['best cost'] < 1);
});

test('each phase has its caption and its step in the method panel, and stepping back retraces them', async ({
  openGenerations,
}) => {
  const app = await openGenerations('at=0');
  await app.waitForFacts({ state: 'paused' });
  await app.click('how');
  const captions = [await getControlText(app, 'caption')];
  for (const phase of ['Rank', 'Select', 'Improve', 'Mutate', 'Replace', 'Rank']) {
    assert.equal((await stepWithKey(app)).phase, phase);
    assert.match(await getControlText(app, `step.${phase}`), /\(now\)/);
    captions.push(await getControlText(app, 'caption'));
  }
  assert.equal(new Set(captions).size, captions.length);
  for (const caption of captions.slice(0, -1).reverse()) {
    await stepWithKey(app, 'ArrowLeft');
    assert.equal(await getControlText(app, 'caption'), caption);
  }
  await app.choose('grain', 1);
  assert.deepEqual([(await stepWithKey(app)).generation, (await stepWithKey(app)).generation], ['1', '2']);

  await app.click('setting.selection');
  await app.click('phase.3');
  await waitForText(app, 'caption', /Selection is off/);
});

test('every method can be watched to the result that the command line gives', async ({ openGenerations }) => {
  const app = await openGenerations('data=iris&method=gfkm&at=end');
  for (const method of [
    'kmeans',
    'fcm',
    'gka',
    'kmodes',
    'fkm',
    'tabu',
    'gfkm+',
    'gfkm',
    'kprototypes',
    'lca',
    'glca',
  ]) {
    await app.navigate(`tab=generations&data=iris&method=${encodeURIComponent(method)}&k=5&seed=3&at=1`);
    await app.waitForFacts({
      at: '1.0.0',
      state: 'paused',
      'final cost': computeCliCost('iris', '--method', method, '--k', 5, '--seed', 3),
    });
    await stepWithKey(app);
    assert.match(await getControlText(app, 'caption'), /\d/, method);
    await app.click('end');
    const { cost, 'final cost': final } = await app.waitForFacts({ state: 'ended' });
    assert.ok(Math.abs(cost - final) < 0.06, method);
  }
});

test('a chromosome opens on its modes and memberships', async ({ openGenerations }) => {
  const app = await openGenerations('at=14');
  const facts = await app.waitForFacts({ phase: 'Mutate', state: 'paused' });
  await app.click('parent.1');
  await app.waitForFacts({ chromosome: 'Parent 1', 'chromosome cost': facts['best parent cost'] });
  await app.click('mode.1.1');
  await waitForText(app, 'vote', /weight \d/);
  await app.click('members.line.3');
  await app.waitForFacts({ row: 'Row 3' });
  assert.deepEqual([getLink(app).get('inspect'), getLink(app).get('row')], ['parent.1', '3']);
  await app.click('chromosome.close');
  await app.getBox('child.20');
});

test('the four points show their matrices at each half-step, as worked by hand', async ({
  openGenerations,
}) => {
  const app = await openGenerations('at=0');
  await app.choose('data', 'four-points');
  await app.waitForFacts({ centres: '(1, 1) and (2, 1)', 'distances D': '25, 18' });
  assert.match(await getControlText(app, 'distances'), /Cluster 1: 0 1 13 25\. Cluster 2: 1 0 8 18/);
  assert.equal((await stepWithKey(app))['cluster 2'], 'B, C and D');
  assert.match(await getControlText(app, 'memberships'), /Cluster 1: 1 0 0 0\. Cluster 2: 0 1 1 1/);
  assert.equal((await stepWithKey(app)).centres, '(1, 1) and (3.67, 2.67)');
  await app.click('end');
  await app.waitForFacts({ centres: '(1.5, 1) and (4.5, 3.5)', 'cluster 1': 'A and B', cost: '1.500' });
});

test('a dragged centre and picked rows each start the run again, and an empty cluster is explained', async ({
  openGenerations,
}) => {
  const app = await openGenerations(`${fourPoints}&at=0`);
  const getCentre = async (id) => {
    const { x, y, width, height } = await app.getBox(id);
    return [x + width / 2, y + height / 2];
  };
  const [[left, base], [next]] = [await getCentre('centre.1'), await getCentre('centre.2')];
  const toPixels = (x, y) => [left + (x - 1) * (next - left), base - (y - 1) * (next - left)];
  await app.page.mouse.move(...toPixels(2, 1));
  await app.page.mouse.down();
  await app.waitForFrames();
  await app.page.mouse.move(...toPixels(4, 2), { steps: 3 });
  await app.waitForFrames();
  await app.page.mouse.up();
  await app.waitUntil(() => location.hash.includes('centres='));
  const [x, y] = getLink(app).get('centres').split(';')[1].split(',');
  assert.ok(Math.hypot(x - 4, y - 2) < 0.05, `${x}, ${y}`);
  await app.waitForFacts({ 'final cost': '1.500', at: '0.0.0' });

  await app.click('pick-rows');
  for (const point of [toPixels(5, 4), toPixels(4, 3)]) {
    await app.page.mouse.click(...point);
    await app.waitForFrames(4);
  }
  await app.waitForFacts({ centres: '(5, 4) and (4, 3)' });

  await app.navigate('tab=generations&data=four-points&method=kmeans&start-rows=1,1&at=2');
  await waitForText(app, 'caption', /Cluster 2 had no rows of its own/);
});

test('when gfkm collapses on Mushroom, the page says why and one click runs gfkm+', async ({
  openGenerations,
}) => {
  const app = await openGenerations('data=mushroom&method=gfkm&at=end');
  await app.waitForFacts({ state: 'ended', 'corrected Rand': '0.00' });
  assert.match(await getControlText(app, 'collapse'), /Random memberships average out/);
  await app.click('use-gfkm+');
  await app.waitForFacts({ 'final cost': '60126.058' });
  assert.ok(!(await app.getIds()).includes('collapse'));
});

test('hidden answers stay hidden, in the main view too, until they are requested', async ({
  openGenerations,
}) => {
  const app = await openGenerations(`${fourPoints}&at=1&hide=answers`);
  await app.waitForFacts({ state: 'paused' });
  assert.doesNotMatch(await app.getText(), /26|13 25/);
  await app.click('answer');
  await waitForText(app, 'distances', /0 1 13 25/);
  await app.click('view.race');
  await app.waitForFacts({ view: 'race', state: 'ended' });
  assert.doesNotMatch(await app.getText(), /reached/);
  await app.click('answer');
  await waitForText(app, 'caption', /was reached by/);
});

test('a run that is replaced shows nothing more, and an error states the valid range', async ({
  openGenerations,
}) => {
  const app = await openGenerations('data=mushroom&method=gfkm%2B&k=12&at=end');
  await app.waitForFacts({ rows: '8,124', state: 'working' });
  await app.navigate('tab=generations&data=four-points&method=kmodes&k=6');
  await waitForText(app, 'failure', /largest possible k is 4/);
  await app.type('setting.k.value', 2);
  await app.waitForFacts({ rows: 4, k: 2 });
  await app.waitForIdle();
  assert.equal((await app.getFacts()).rows, '4');
});

test('100,000 × 50 categories cluster with progress, and Stop keeps the best so far', async ({
  openGenerations,
}) => {
  const app = await openGenerations('at=0');
  await pickFile(app, makeFile('tall.csv', makePlantedModes({ rows: 100_000, columns: 50, k: 5 })));
  await app.waitForFacts({ table: 'tall.csv' });
  await app.click('tab.generations');
  await app.waitForFacts({ rows: '100,000', k: 5 });
  assert.equal(getLink(app).get('method'), 'glca');
  // The default searches a sample, and ends too soon to be stopped.
  await app.waitUntil(() => window.formicarium.facts['final cost']);
  await app.choose('method', 'gfkm+');
  await waitForText(app, 'computed', /^([7-9]|[1-9]\d)% computed/);
  await app.click('stop');
  await app.waitForIdle();
  const stoppedAt = await getControlText(app, 'computed');
  assert.equal(await getControlText(app, 'stop'), 'Resume');
  await app.click('view.understand');
  await app.waitForFacts({ state: 'paused', 'corrected Rand': '1.00' });
  assert.equal(await getControlText(app, 'computed'), stoppedAt);
  await app.click('stop');
  await app.waitUntil(
    (previous) => document.querySelector('[data-id=computed]')?.textContent !== previous,
    stoppedAt,
  );
});
