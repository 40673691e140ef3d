// lca against poLCA, and kprototypes against the kmodes package. cluster/make_mixture_fixtures.py makes the fixture.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { cluster } from '../../web/api/cluster.js';
import { open } from '../../web/api/data.js';
import { assertNear, root } from '../api/support.js';

const references = JSON.parse(fs.readFileSync(path.join(root, 'tests/fixtures/cluster/mixtures.json')));

for (const { id, k, logLikelihood, bic } of references.lca) {
  test(`lca without its prior reaches poLCA's log-likelihood and BIC on ${id}, k = ${k}`, async () => {
    const { best } = cluster(await open(id), { method: 'lca', k, prior: 0, runs: 20 });
    // poLCA's best of 50 starts is a local optimum for three classes on Voting, where ours is higher.
    if (k === 3)
      assert.ok(-best.objective > logLikelihood - 0.01, `the log-likelihood is ${-best.objective}`);
    else assertNear(-best.objective, logLikelihood, 0.01, 'the log-likelihood');
    assertNear(
      best.bic - 2 * best.objective,
      bic + 2 * logLikelihood,
      1e-4,
      "the BIC's charge for parameters",
    );
  });
}

for (const { file, k, scale, cost } of references.kprototypes) {
  test(`kprototypes reaches the kmodes package's cost with k = ${k}, scale ${scale}`, async () => {
    const table = await open(path.join(root, file));
    const { objective } = cluster(table, { method: 'kprototypes', k, scale, runs: 50 }).best;
    // With the planted k both find the same optimum. Otherwise ours may find a lower one.
    if (k === 3) assertNear(objective, cost, 1e-6 * cost, 'the cost');
    assert.ok(objective <= cost * (1 + 1e-6), `${objective} exceeds ${cost}`);
  });
}
