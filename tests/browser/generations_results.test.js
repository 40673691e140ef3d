// Understand, Race and Choose k, and what the Generations tab exports.
import assert from 'node:assert/strict';
import { cluster, race, sweepK } from '../../web/api/cluster.js';
import { open } from '../../web/api/data.js';
import { test } from './fixtures.js';
import { parseCsv, exportFile, waitForText } from './user_files.js';

const [voting, iris] = [await open('voting'), await open('iris')];

test('Understand gives profiles, a sortable table, ambiguous rows and their arithmetic', async ({
  openGenerations,
}) => {
  const app = await openGenerations('data=voting&method=fkm&at=0');
  const result = cluster(voting, { method: 'fkm' });
  const [{ row }] = result.ambiguous(1);
  await app.click('view.understand');
  await app.waitForFacts({ 'most ambiguous': `Row ${row + 1}`, misclassified: result.best.misclassified });
  const { sizes, columns, ranking } = result.columnProfiles();
  const { column, category } = columns[ranking[0][0]].traits[0];
  await waitForText(app, 'profile.1', new RegExp(`${sizes[0]} rows`));
  await waitForText(app, 'trait', new RegExp(`${column} = ${category}`));

  await app.click('ambiguous.1');
  await app.waitForFacts({ 'row distances': result.explain(row).distances.join(', ') });

  const memberships = result.best.memberships.map(([, second]) => second);
  await app.click('table.rows');
  await app.click('members.sort.4');
  await waitForText(
    app,
    'members.line.1',
    new RegExp(`^Row ${memberships.indexOf(Math.max(...memberships)) + 1}: cluster 2`),
  );
  await app.click('members.sort.4');
  await waitForText(
    app,
    'members.line.1',
    new RegExp(`^Row ${memberships.indexOf(Math.min(...memberships)) + 1}: cluster 1`),
  );
});

test('Race counts the same hits as the API, and its lanes and budget are in the link', async ({
  openGenerations,
}) => {
  const app = await openGenerations('method=gfkm&k=3&view=race');
  const [once, restarts, published, plus] = race(await open('soybean-four'), { k: 3 }).lanes;
  await app.waitForFacts({
    state: 'ended',
    seeds: 100,
    budget: 305,
    'hits fkm': once.hits,
    'hits restarts': restarts.hits,
    'hits gfkm': published.hits,
    'hits gfkm+': plus.hits,
  });
  await app.click('race.next');
  await app.waitForFacts({ 'cost fkm': once.costs[1].toFixed(1) });

  await app.choose('setting.budget', 100);
  await app.choose('setting.lanes', 'means');
  const facts = await app.waitForFacts({ state: 'ended', budget: 100 });
  assert.ok('hits gka' in facts);
  await app.page.reload();
  await app.waitUntil(() => window.formicarium?.facts.state === 'ended');
  assert.deepEqual(await app.getFacts(), facts);
});

test('Choose k suggests what the API does, and a click runs that k', async ({ openGenerations }) => {
  const app = await openGenerations('data=iris&method=fcm&view=sweep');
  const { points, suggested } = sweepK(iris, { method: 'fcm', runs: 5 });
  await app.waitForFacts({ state: 'ended', 'ks done': 9, 'suggested k': suggested });
  const ids = await app.getIds();
  for (const chart of ['cost', 'silhouette', 'partition', 'xie-beni', 'ari', 'nmi'])
    assert.ok(ids.includes(`sweep.${chart}`), chart);
  await app.click('sweep.k.6');
  await app.waitForFacts({ view: 'understand', 'final cost': points[4].objective.toFixed(3) });
});

test('figures are saved as images, and the run as a table', async ({ openGenerations }) => {
  const app = await openGenerations('data=voting&method=gfkm&seed=4&at=9');
  await app.waitForFacts({ state: 'paused' });
  for (const figure of ['population', 'cost']) {
    const { name, bytes } = await exportFile(app, figure);
    assert.match(name, /\.png$/);
    assert.ok(bytes.readUInt32BE(16) >= 2000 && bytes.length > 30_000, figure);
  }
  const [header, ...lines] = parseCsv(await exportFile(app, 'clusters.csv'));
  assert.deepEqual(
    lines.map((cells) => cells[header.indexOf('cluster')] - 1),
    cluster(voting, { method: 'gfkm', seed: 4 }).best.labels,
  );
});

test('on a phone, every view is reachable', async ({ openGenerations }) => {
  const app = await openGenerations('at=14', { viewport: { width: 390, height: 844 }, hasTouch: true });
  await app.click('child.20');
  await app.click('table.rows');
  await app.click('members.line.2');
  await waitForText(app, 'row.name', /Row 2/);
  await app.click('pane.stage');
  for (const [view, id] of [
    ['understand', 'profile.1'],
    ['race', 'tally'],
    ['sweep', 'sweep.cost'],
  ]) {
    await app.click(`view.${view}`);
    const { x, width } = await app.getBox(id);
    assert.ok(x >= 0 && x + width <= 390, id);
  }
});
