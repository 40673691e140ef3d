// The default method on people's own tables: the groups that it finds, its choice of k, stability and profiles.
import assert from 'node:assert/strict';
import path from 'node:path';
import test from 'node:test';
import { cluster, startClustering, sweepK } from '../../web/api/cluster.js';
import { open } from '../../web/api/data.js';
import * as planted from '../parity/cluster/planted_tables.js';
import { assertNear, root } from './support.js';

const openCsv = (csv, options) => open(new Blob([csv]), options);
const openUnlabelled = (csv) => openCsv(planted.removeClass(csv), { classColumn: 'none' });
const getFixturePath = (name) => path.join(root, 'tests/fixtures/cluster', name);
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

for (const [name, minAri] of [
  ['mixed.csv', 0.8],
  ['sparse-binary.csv', 0.8],
  ['ordinal.csv', 0.9],
]) {
  test(`the default method recovers the classes of ${name}`, async () => {
    const result = cluster(await open(getFixturePath(name)));
    assert.deepEqual([result.method, result.classColumn, result.k], ['glca', 'class', 3]);
    assert.ok(result.best.ari > minAri, `the index is ${result.best.ari}`);
  });
}

for (const [name, generate] of Object.entries(planted.plantedKinds)) {
  test(`it chooses the planted k, and 1 without groups: ${name}`, async () => {
    const result = cluster(await openUnlabelled(generate({ k: 3, seed: 7 })));
    assert.deepEqual([result.k, result.classColumn], [3, null]);
    const noise = cluster(await openUnlabelled(generate({ k: 1, seed: 7 })));
    assert.equal(noise.k, 1);
    assert.match(noise.notes[noise.noteKinds.indexOf('automaticK')], /^No groups were found/);
  });
}

test('one extreme value does not change the groups', async () => {
  const csv = planted.makeRing({ gap: 8 });
  const withOutlier = await openCsv(csv.replace(/\n[^,]+/, '\n-999999999'));
  for (const method of ['glca', 'lca', 'kprototypes'])
    assert.ok(cluster(withOutlier, { method, runs: 5 }).best.ari > 0.95, method);
});

test('a setting that the default method lacks names the methods that have it', async () => {
  const table = await open('iris');
  assert.throws(
    () => cluster(table, { alpha: 1.5 }),
    /glca, has no setting "alpha".*gfkm\+, gfkm, fkm, tabu or fcm/,
  );
  assert.throws(() => sweepK(table, { scale: 'none' }), /kprototypes, kmeans, fcm or gka/);
});

for (const method of ['glca', 'lca', 'kprototypes']) {
  test(`${method} repeats, explains and assigns consistently on a mixed table with missing values`, async () => {
    const table = await openCsv(planted.makeMixed({ rows: 200, missing: 0.1 }));
    const result = cluster(table, { method, seed: 3 });
    assert.deepEqual(
      startClustering(table, { method, seed: 3 }).finish().result().best.memberships,
      result.best.memberships,
    );
    assert.deepEqual(result.assign(table).labels, result.best.labels);
    const { parts, distances, computed } = result.explain(5);
    parts.forEach((row, l) => assertNear(sum(row), distances[l], 1e-9, 'a distance'));
    computed.forEach((share, l) => assertNear(share, result.best.memberships[5][l], 1e-9, 'a membership'));
    for (const { shares, quartiles } of result.distributions()) {
      assert.equal(shares.length + quartiles.length, 3);
      shares.forEach((row) => assertNear(sum(row), 1, 1e-9, 'the sum of a distribution'));
    }
    const newRow = { ...Object.fromEntries(result.best.columns.map((name) => [name, ''])), q5: 'type Z' };
    const assigned = result.assign([newRow]);
    assert.equal(assigned.unseen, 1);
    assertNear(sum(assigned.memberships[0]), 1, 1e-9, 'the sum of the memberships');
  });
}

test('a large table is searched on a sample and fitted whole', async () => {
  const result = cluster(await openCsv(planted.makeBaskets({ rows: 8000, k: 3 })));
  assert.ok(result.noteKinds.includes('sampled'));
  assert.equal(sum(result.best.sizes), 8000);
  assert.ok(result.best.ari > 0.9);
});

test('the verdict tells real groups, too many clusters, a continuum and noise apart', async () => {
  const testStability = async (csv, options) =>
    cluster(await openCsv(csv), options).stability({ resamples: 8 });
  const real = await testStability(planted.makeSurvey({ k: 3, seed: 7 }));
  assert.equal(real.verdict, 'real');
  assert.ok(real.jaccard.length === 3 && real.jaccard.every((index) => index > 0.85));
  assert.equal(
    (await testStability(planted.makeRing({ gap: 8 }), { method: 'kmeans', k: 5 })).verdict,
    'doubtful',
  );
  assert.equal((await testStability(planted.makeContinuum({}), { k: 3 })).verdict, 'continuum');
  for (const method of ['glca', 'kmodes', 'kmeans'])
    assert.equal(
      (await testStability(planted.makeSurvey({ k: 1 }), { method, k: 4 })).verdict,
      'none',
      method,
    );
});

test('a sweep gives the criterion beside that of shuffled columns, and can suggest 1', async () => {
  const sweep = sweepK(await openCsv(planted.makeBaskets({ k: 3, rows: 300 })), { to: 4 });
  assert.deepEqual([sweep.criterion, sweep.suggested], ['bic', 3]);
  for (const { criterion, nullCriterion } of sweep.points)
    assert.ok(criterion < sweep.oneClusterCriterion && sweep.oneClusterCriterion < nullCriterion);
  assert.equal(sweepK(await openCsv(planted.makeBaskets({ k: 1, rows: 300 })), { to: 3 }).suggested, 1);
  const [point] = sweepK(await open('wine'), { method: 'kmeans', from: 3, to: 3 }).points;
  assert.equal(point.criterion, point.silhouette);
  assert.ok(point.nullCriterion < point.criterion / 2);
});

test('column profiles rank the columns that tell the groups apart first', async () => {
  const { columns } = cluster(await open(getFixturePath('mixed.csv'))).columnProfiles();
  assert.deepEqual(
    columns
      .slice(0, 2)
      .map(({ column }) => column)
      .sort(),
    ['m1', 'm2'],
  );
});

test('a multi-select question with a limited number of choices is no evidence of groups', async () => {
  let state = 1;
  const drawInteger = (count) => Math.floor(((state = (state * 48271) % 2147483647) / 2147483647) * count);
  const options = ['Cat', 'Dog', 'Fish', 'Bird', 'Horse'];
  const drawOptions = (pool, maxCount) =>
    [
      ...new Set(Array.from({ length: 1 + drawInteger(maxCount) }, () => pool[drawInteger(pool.length)])),
    ].join(';');
  const openSurvey = (drawRow) =>
    openCsv(['a,b,c,d,pets', ...Array.from({ length: 600 }, (_, row) => drawRow(row).join(','))].join('\n'), {
      multiSelect: ['pets'],
    });
  const drawAnswers = (offset) => Array.from({ length: 4 }, () => 'vwxyz'[offset + drawInteger(3)]);

  for (const maxCount of [2, 3]) {
    const noise = await openSurvey(() => [...drawAnswers(0), drawOptions(options, maxCount)]);
    assert.equal(cluster(noise).k, 1);
    assert.equal(cluster(noise, { k: 4 }).stability({ resamples: 2 }).verdict, 'none');
    assert.equal(sweepK(noise, { from: 1, to: 5 }).suggested, 1);
  }
  const twoGroups = await openSurvey((row) => [...drawAnswers(2 * (row % 2)), drawOptions(options, 2)]);
  assert.equal(cluster(twoGroups).k, 2);
});
