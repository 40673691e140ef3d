// The scoring behind the last phase of the Ants tab.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compare } from '../../web/api/compare.js';
import { open } from '../../web/api/data.js';
import { call, Run } from '../../web/api/session.js';
import { mean, noise, makeTable } from './study-support.js';
import { assertNear } from './support.js';

function start(table, method, settings) {
  const run = new Run();
  call('startHoldout', { table: table.handle, run: run.handle, method, settings, splits: 5 });
  return { run, report: () => call('reportHoldout', { run: run.handle }) };
}

test('figures arrive split by split, and end as those of a comparison', async () => {
  const table = await open('wine');
  const { run, report } = start(table, 'gcaco', { size: '3', seed: '4' });
  assert.deepEqual([report().selections, report().verdict], [0, '']);
  while (report().classifiers[0].splits === 0) run.step();
  assert.ok(run.progress < 0.2 && report().classifiers[0].chosen.accuracy.mean > 60);
  run.finish();

  const worth = report();
  const { results } = await compare(table, { methods: ['gcaco', 'all'], size: 3, seed: 4, splits: 5 });
  for (const { id, chosen, all } of worth.classifiers) {
    const [ours, every] = results.filter(({ classifier }) => classifier === id);
    assertNear(chosen.accuracy.mean, ours.mean, 1e-9);
    assertNear(all.accuracy.sd, every.std, 1e-9);
  }
  assertNear(worth.majority.accuracy.mean, (100 * 24) / 60, 1e-9);
  assertNear(worth.majority.balancedAccuracy.mean, 100 / 3, 1e-9);
  assertNear(worth.stability, results[0].stability, 1e-12);
  assert.equal(
    worth.tallies.reduce((sum, { times }) => sum + times, 0),
    5 * 3,
  );
  const knn = worth.classifiers.find(({ id }) => id === 'knn');
  assert.deepEqual(worth.sizes.find(({ size }) => size === 3).ranked, knn.chosen.accuracy);
  assert.deepEqual(worth.sizes.at(-1), { size: 13, ranked: knn.all.accuracy, random: knn.all.accuracy });
  assert.match(worth.verdict, /3 of 13 features score/);
});

test('a selection from noise is not reported as an improvement', async () => {
  const { run, report } = start(await makeTable(noise(60, 500)), 'fisher', { size: '10' });
  run.finish();
  assertNear(mean(report().classifiers.map(({ chosen }) => chosen.accuracy.mean)), 50, 10);
  assert.match(report().verdict, /not clearly different from a random choice/);
});

test('a table without classes is rejected at the start', async () => {
  const table = await open('iris', { classColumn: 'none' });
  assert.throws(() => start(table, 'ufsaco', {}), { name: 'InputError', message: /needs a class column/ });
});
