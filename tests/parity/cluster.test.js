// Our clustering against scikit-learn, scikit-fuzzy and kmodes. cluster/make_fixtures.py makes the fixture.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import test from 'node:test';
import { cluster, startClustering } from '../../web/api/cluster.js';
import { open } from '../../web/api/data.js';
import { assertNear } from '../api/support.js';

const references = JSON.parse(
  fs.readFileSync(new URL('../fixtures/cluster/references.json', import.meta.url)),
);

const assertClose = (actual, expected, tolerance, label) =>
  assertNear(actual, expected, tolerance * Math.max(Math.abs(expected), 1), label);

function assertSameIndices(result, reference) {
  assert.equal(result.best.labels.join(''), reference.labels);
  assertNear(result.best.ari, reference.ari, 1e-12, 'the corrected Rand index');
  assertNear(result.best.nmi, reference.nmi, 1e-12, 'the mutual information');
  assertNear(result.indices().silhouette, reference.silhouette, 1e-6, 'the silhouette');
}

function assertSameFit(result, reference, tolerance) {
  assertSameIndices(result, reference);
  assertClose(result.best.objective, reference.objective, 1e-6, 'the objective');
  reference.firstCentre.forEach((mean, j) =>
    assertClose(result.best.centers[0][j], mean, tolerance, 'a mean'),
  );
}

for (const reference of references.kmeans) {
  const { id, scale, rows } = reference;
  test(`kmeans agrees with scikit-learn on ${id}, k = ${rows.length}, scale ${scale}`, async () => {
    assertSameFit(cluster(await open(id), { method: 'kmeans', scale, 'start-rows': rows }), reference, 1e-6);
  });
}

for (const reference of references.fcm) {
  const { id, scale, rows, alpha } = reference;
  test(`fcm agrees with scikit-fuzzy on ${id}, α = ${alpha}`, async () => {
    const result = cluster(await open(id), { method: 'fcm', scale, alpha, 'start-rows': rows });
    assertSameFit(result, reference, 1e-4);
    reference.firstMemberships.forEach((memberships, row) =>
      memberships.forEach((expected, l) =>
        assertNear(result.best.memberships[row][l], expected, 1e-4, 'a membership'),
      ),
    );
    for (const index of ['partitionCoefficient', 'xieBeni'])
      assertClose(result.indices()[index], reference[index], 1e-4, index);
  });
}

for (const { id, k, cost } of references.kmodes) {
  test(`kmodes reaches the kmodes package's best cost on ${id}`, async (t) => {
    const table = await open(id);
    const bestOfTen = (seed) => cluster(table, { method: 'kmodes', k, runs: 10, seed }).best.objective;
    const costs = [1, 11, 21, 31, 41].map(bestOfTen);
    t.diagnostic(`the best of 10 starts, five times: ${costs}; the package's: ${cost}`);
    assert.ok(Math.min(...costs) <= cost);
  });
}

for (const reference of references.categorical) {
  test(`the indices of a categorical partition agree with scikit-learn on ${reference.id}`, async () => {
    const firstAssignment = startClustering(await open(reference.id), {
      method: 'kmodes',
      'start-rows': reference.rows,
    })
      .step()
      .step();
    assertSameIndices(firstAssignment.result(), reference);
  });
}
