// gfkm against an independent NumPy version, and gfkm+ against the best known costs.
// tests/bench/cluster-quality.js does the same over 100 seeds of every row.
import assert from 'node:assert/strict';
import test from 'node:test';
import { cluster, race } from '../../web/api/cluster.js';
import { open } from '../../web/api/data.js';
import { assertNear } from '../api/support.js';
import { makePlantedModes } from './cluster/synthetic_data.js';
import {
  computeMeanSd,
  referenceValues,
  openReferenceTable,
  reachesBestCost,
} from './cluster/reference_values.js';

function assertOptimum(run, { best, ari, misclassified }) {
  assertNear(run.objective, best, 0.001, 'the cost');
  if (ari) assertNear(run.ari, ari, 0.0005, 'the corrected Rand index');
  if (misclassified) assert.equal(run.misclassified, misclassified);
}

for (const row of referenceValues) {
  const { id, k, best, seeds, skip } = row;

  test(`gfkm on ${id}, k = ${k}, is within sampling error of the reference`, { skip }, async (t) => {
    const runs = 3 * seeds;
    const result = cluster(await openReferenceTable(row), { method: 'gfkm', k, runs });
    const { mean, sd } = computeMeanSd(result.runs.map((run) => run.objective));
    const hits = result.runs.filter((run) => reachesBestCost(run.objective, best)).length / runs;
    t.diagnostic(
      `mean ${mean.toFixed(1)} (${sd.toFixed(1)}), ${Math.round(100 * hits)}% at the best known cost`,
    );
    // Three standard errors of the difference, and the reference's rounding.
    assertNear(mean, row.mean, 3 * Math.sqrt(sd ** 2 / runs + row.sd ** 2 / seeds) + 0.05, 'the mean cost');
    const pooled = (3 * hits + row.hits / 100) / 4;
    assertNear(
      hits,
      row.hits / 100,
      3 * Math.sqrt(pooled * (1 - pooled) * (1 / runs + 1 / seeds)),
      'the fraction of runs at the best cost',
    );
    if (row.hits > 5) assertOptimum(result.best, row);
  });

  test(`gfkm+ on ${id}, k = ${k}, reaches the best known cost`, { skip }, async () => {
    for (const run of cluster(await openReferenceTable(row), { method: 'gfkm+', k, runs: seeds / 5 }).runs) {
      if (id === 'soybean-large') assertNear(run.objective, best, 0.005 * best, 'the cost');
      else assertOptimum(run, row);
    }
  });
}

test('gfkm collapses on Mushroom and reports it, and gfkm+ finds its classes', async () => {
  const table = await open('mushroom');
  const published = cluster(table, { method: 'gfkm' });
  assertNear(published.best.ari, 0, 0.005, 'the corrected Rand index');
  assert.ok(published.noteKinds.includes('collapsed'));
  assert.ok(cluster(table, { method: 'gfkm+' }).best.ari > 0.2);
});

test('with many clusters, gfkm+ beats restarts of fkm on the same evaluation budget', async () => {
  const table = await open(
    new Blob([makePlantedModes({ rows: 400, columns: 15, k: 20, noise: 0.4, seed: 7 })]),
  );
  const lanes = [{ method: 'gfkm+' }, { method: 'fkm', restarts: true }];
  const [plus, restarts] = race(table, { lanes, budget: 2000, seeds: 3 }).lanes;
  assert.ok(Math.max(...plus.costs) < Math.min(...restarts.costs), `${plus.costs} against ${restarts.costs}`);
});
