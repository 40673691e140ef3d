// Our classifiers against Weka's, on the same ten splits. baselines/make_classifiers.js makes the fixture.
import fs from 'node:fs';
import test from 'node:test';
import { classify } from '../../web/api/classify.js';
import { open } from '../../web/api/data.js';
import { assertNear } from '../api/support.js';
import { makeSplit } from './baselines/references.js';

const fixture = JSON.parse(
  fs.readFileSync(new URL('../fixtures/baselines/classifiers.json', import.meta.url)),
);
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

for (const [id, byMethod] of Object.entries(fixture.accuracy)) {
  const table = await open(id);
  for (const [method, referenceResult] of Object.entries(byMethod)) {
    test(`${method} on ${id} is as accurate as Weka's`, (t) => {
      const ours = referenceResult.map(
        (_, repeat) => classify(table, { method, ...makeSplit(table.rows, repeat) }).accuracy,
      );
      const equal = ours.filter(
        (accuracy, repeat) => Math.abs(accuracy - referenceResult[repeat]) < 0.001,
      ).length;
      t.diagnostic(
        `${mean(ours).toFixed(2)} against ${mean(referenceResult).toFixed(2)}, equal on ${equal} splits`,
      );
      assertNear(mean(ours), mean(referenceResult), method === 'forest' ? 1.5 : 1, 'mean accuracy');
    });
  }
}
