// Our filters against Weka's ReliefF, and against SciPy and scikit-learn for the others.
// baselines/make_filters.js makes the fixture.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import test from 'node:test';
import { open } from '../../web/api/data.js';
import { startSelection } from '../../web/api/select.js';
import { assertNear } from '../api/support.js';

const fixture = JSON.parse(fs.readFileSync(new URL('../fixtures/baselines/filters.json', import.meta.url)));

// In these tables a few rows' tenth and eleventh neighbours tie, so rounding decides which ReliefF takes.
const casesWithTies = ['relieff on ionosphere', 'relieff on arrhythmia'];

for (const [id, byMethod] of Object.entries(fixture)) {
  const table = await open(id);
  for (const [method, pairs] of Object.entries(byMethod)) {
    test(`${method} on ${id} gives the reference's scores`, (t) => {
      const run = startSelection(table, { method, size: table.features });
      const { features, scores } = run.finish().result();
      const names = pairs.map(([feature]) => run.features[feature]);
      if (method === 'mrmr') assert.deepEqual(features.slice(0, names.length), names);
      const differences = pairs.map(([, score], i) => Math.abs(scores[features.indexOf(names[i])] - score));
      t.diagnostic(`largest difference ${Math.max(...differences).toExponential(1)}`);
      assertNear(
        Math.max(...differences),
        0,
        casesWithTies.includes(`${method} on ${id}`) ? 5e-4 : 1e-5,
        'the largest difference',
      );
    });
  }
}
