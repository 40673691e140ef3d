import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { cluster, race, startClustering, startRace, sweepK } from '../../web/api/cluster.js';
import { open } from '../../web/api/data.js';
import { assertNear, cli, cliJson, makeTempDirectory } from './support.js';

const methods = ['gfkm+', 'gfkm', 'fkm', 'kmodes', 'tabu', 'kmeans', 'fcm', 'gka'];
const [soybean, iris, fourPoints] = await Promise.all(
  ['soybean-four', 'iris', 'four-points'].map((id) => open(id)),
);
const readFromText = (text) => open(new Blob([text]), { classColumn: 'none', header: true });
const omitRunTimes = (score) => ({ ...score, ms: 0 });
const assertRejectsWith = (action, message) => assert.throws(action, { name: 'InputError', message });

for (const method of methods) {
  test(`${method}: one seed gives one result, at once, step by step and from the command line`, () => {
    const { best, runs } = cluster(soybean, { method, seed: 7 });
    const run = startClustering(soybean, { method, seed: 7 });
    while (!run.step().done) run.status();
    assert.equal(run.progress, 1);
    assert.deepEqual(omitRunTimes(run.result().best), omitRunTimes(best));
    assert.deepEqual(
      omitRunTimes(cliJson('cluster', 'soybean-four', '--method', method, '--seed', 7).best),
      omitRunTimes(best),
    );
    assert.deepEqual(
      omitRunTimes(cluster(soybean, { method, seed: 5, runs: 3 }).runs[2]),
      omitRunTimes(runs[0]),
    );
    assert.deepEqual(
      [best.labels.length, best.memberships.length, best.memberships[0].length, best.centers.length],
      [47, 47, 4, 4],
    );
    assert.ok(runs[0].ms > 0);
  });
}

test('the default method is glca for every kind of table, and k defaults to its classes', async () => {
  for (const [id, k] of [
    ['iris', 3],
    ['zoo', 7],
    ['breast-cancer-wisconsin', 2],
  ]) {
    const result = cluster(await open(id));
    assert.deepEqual([result.method, result.k], ['glca', k], id);
  }
  assert.equal(cluster(fourPoints, { method: 'kmeans' }).k, 2);
  assert.ok(cluster(fourPoints).noteKinds.includes('automaticK'));
  assert.equal(cluster(fourPoints).best.ari, null);
});

test('the class is never an input', async () => {
  const unlabelled = await iris.withRoles({ classColumn: 'none', ignore: ['class'] });
  for (const method of ['kmeans', 'fkm'])
    assert.deepEqual(
      cluster(unlabelled, { method, k: 3 }).best.labels,
      cluster(iris, { method }).best.labels,
    );
});

test('a stepped run names its phases, and a result taken early stays as it was', () => {
  const run = startClustering(soybean, { method: 'gfkm' });
  assertRejectsWith(() => run.result(), /has not assigned any rows/);
  const phases = Array.from({ length: 7 }, () => run.step().status().phase);
  assert.deepEqual(phases, ['start', 'rank', 'select', 'improve', 'mutate', 'replace', 'rank']);
  const early = run.result();
  const arithmetic = early.explain(0);
  assert.ok(run.finish().result().best.objective < early.best.objective);
  assert.deepEqual(early.explain(0), arithmetic);
});

test('assigning the clustered rows gives back their labels and memberships', () => {
  for (const [table, method] of [
    [soybean, 'gfkm+'],
    [soybean, 'kmodes'],
    [iris, 'fkm'],
    [iris, 'kmeans'],
    [iris, 'fcm'],
  ]) {
    const result = cluster(table, { method });
    const { labels, memberships, unseen } = result.assign(table);
    assert.deepEqual(
      { labels, memberships, unseen },
      { labels: result.best.labels, memberships: result.best.memberships, unseen: 0 },
      method,
    );
  }
});

test('new rows are matched by name, and an unseen category differs from every mode', async () => {
  const table = await readFromText('p,q,r\na,x,u\na,x,u\nb,y,w\nb,y,w\n');
  const result = cluster(table, { method: 'fkm', alpha: 2, 'start-rows': [1, 3] });
  assert.deepEqual(
    result.assign([
      { r: 'new', q: 'y', p: 'b', extra: 1 },
      { p: 'new', q: 'new' },
    ]),
    {
      labels: [1, 0],
      distances: [
        [3, 1],
        [3, 3],
      ],
      memberships: [
        [0.25, 0.75],
        [0.5, 0.5],
      ],
      unseen: 4,
    },
  );
  assertRejectsWith(() => result.assign([{ p: 'a', q: 'x' }]), /"r"/);
  assertRejectsWith(() => result.assign([['a', 'x', 'u']]), /array of objects/);

  const means = cluster(fourPoints, {
    method: 'kmeans',
    scale: 'none',
    centres: [
      [1, 1],
      [2, 1],
    ],
  });
  assert.deepEqual(means.best.centers, [
    [1.5, 1],
    [4.5, 3.5],
  ]);
  // A missing y is the column's mean, 2.25.
  assert.deepEqual(
    means.assign([
      { x: 1.5, y: 3 },
      { x: 4.5, y: null },
    ]).distances,
    [
      [4, 9.25],
      [10.5625, 1.5625],
    ],
  );
  assertRejectsWith(() => means.assign([{ x: 'tall', y: 1 }]), /tall/);
});

test('a result explains itself', () => {
  const result = cluster(soybean, { method: 'gfkm+' });
  assert.deepEqual(
    result
      .profiles()
      .map(({ size }) => size)
      .sort(),
    [10, 10, 10, 17],
  );
  const [{ row, cluster: own, runnerUp, margin }] = result.ambiguous(1);
  const shares = result.best.memberships[row];
  assertNear(margin, shares[own] - shares[runnerUp], 1e-12);
  const { parts, distances, computed } = result.explain(row);
  assert.deepEqual(
    parts.map((part) => part.reduce((a, b) => a + b)),
    distances,
  );
  assert.deepEqual(computed, shares);
  for (const { weights, mode } of result.votes(own)) assert.equal(weights[mode], Math.max(...weights));
  assertRejectsWith(() => result.explain(47), /no row 47/);
  result.close();
  assertRejectsWith(() => result.indices(), /has been closed/);
});

test('a sweep scores each k as a run of its own would, and stops at the largest possible', () => {
  const { points, suggested } = sweepK(iris, { method: 'kmeans', from: 2, to: 5, runs: 3 });
  for (const point of points) {
    const alone = cluster(iris, { method: 'kmeans', k: point.k, runs: 3 });
    assert.deepEqual(
      [point.objective, point.ari, point.silhouette],
      [alone.best.objective, alone.best.ari, alone.indices().silhouette],
    );
  }
  assert.equal(suggested, 2);
  assert.deepEqual(
    sweepK(fourPoints).points.map(({ k }) => k),
    [2, 3, 4],
  );
});

test('the race gives each lane the work of one gfkm run, and shows the trap', () => {
  const { lanes, budget, lowest } = race(soybean);
  const [once, restarts, published, plus] = lanes;
  assert.equal(budget, cluster(soybean, { method: 'gfkm' }).best.evaluations);
  for (const lane of lanes) {
    assert.ok(lane.traces.flat().every(({ evaluations }) => evaluations <= budget));
    assert.equal(lane.hits, lane.costs.filter((cost) => cost < lowest + 1e-8).length);
  }
  assert.deepEqual(
    published.costs,
    cluster(soybean, { method: 'gfkm', runs: 100 }).runs.map((run) => run.objective),
  );
  assert.ok(restarts.costs.every((cost, seed) => cost <= once.costs[seed]));
  assertNear(lowest, 166.436, 0.001);
  assert.ok(once.hits < 25 && published.hits > 45 && published.hits < restarts.hits && plus.hits >= 95);
});

test('a race in progress reports only the seeds that every lane has run', () => {
  const run = startRace(soybean, { seeds: 3 });
  while (!run.step().done) {
    const { lanes, seedsDone } = run.result();
    assert.ok(lanes.every(({ costs }) => costs.length === seedsDone));
  }
});

test('a race of unlike costs is rejected', () => {
  assertRejectsWith(
    () => race(iris, { lanes: [{ method: 'kmeans' }, { method: 'fkm' }] }),
    /do not minimise the same cost/,
  );
  assertRejectsWith(() => race(soybean, { budget: 5 }), /20 evaluations or more/);
});

test('the command prints readable tables', () => {
  const { stdout } = cli('cluster', 'soybean-four', '--method', 'gfkm+', '--runs', 2);
  assert.match(stdout, /^gfkm\+ on 47 rows, k = 4\./);
  assert.match(stdout, /2 +166\.436 +1\.000 +1\.000 +0 /);
  assert.match(cli('cluster', 'iris', '--method', 'kmeans', '--sweep', '2-4').stdout, /highest at k = 2/);
  assert.match(cli('cluster', 'wine', '--sweep', '2-3').stdout, /BIC is lowest at k = 3/);
  const { stability, verdict, classColumn } = cliJson('cluster', 'soybean-four', '--stability');
  assert.deepEqual([stability.length, verdict.code, classColumn], [4, 'real', 'class']);
  assert.match(
    cli('cluster', 'iris', '--race', '--runs', 3, '--method', 'kmeans:restarts,gka').stdout,
    /k-means, restarted +3 /,
  );
  const file = path.join(makeTempDirectory(), 'new.csv');
  fs.writeFileSync(file, 'y,x\n4,6\n0,0\n');
  assert.deepEqual(
    cliJson('cluster', 'four-points', '--method', 'kmeans', '--start-rows', '1,2', '--assign', file).assigned
      .labels,
    [1, 0],
  );
});

test('bad input exits 2 with one message', () => {
  for (const [flags, message] of [
    [['--k', 6], /largest possible k is 4/],
    [['--k', 'two'], /two/],
    [['--method', 'fkm', '--alpha', 0.5], /0\.5/],
    [['--method', 'gcaco'], /no clustering method called "gcaco"/],
    [['--method', 'kmeans', '--mutation', 0.1], /kmeans has no setting "mutation"/],
    [['--scale', 'none'], /glca, has no setting "scale".*kmeans/],
    [['--runs', 0], /runs must be/],
    [['--sweep', 3], /range of k/],
    [['--sweep', '2-3', '--race'], /not both/],
  ]) {
    const { status, stdout, stderr } = cli('cluster', 'four-points', ...flags);
    assert.deepEqual([status, stdout, stderr.trim().split('\n').length], [2, '', 1], stderr);
    assert.match(stderr, message);
  }
});
