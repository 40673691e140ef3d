import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { open } from '../../web/api/data.js';
import { featureGraph, startSelection } from '../../web/api/select.js';
import { assertNear } from '../api/support.js';

const graphs = JSON.parse(fs.readFileSync(new URL('../fixtures/select/graphs.json', import.meta.url)));

for (const [name, igraph] of Object.entries(graphs)) {
  test(`${name}: NumPy's edges, and modularity within 0.01 of igraph's or better`, async () => {
    const { edges, modularity } = featureGraph(await open(name));
    // A pair within rounding error of the threshold may fall on either side.
    assertNear(edges, igraph.edges, igraph.edges * 1e-4, 'the number of edges');
    assert.ok(modularity >= igraph.modularity - 0.01, `${modularity} against ${igraph.modularity}`);
  });
}

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** The ants' mean quality in the first iteration and in the last, and its deviation in the first. */
function measureImprovement(table, options) {
  const run = startSelection(table, options).nextIteration().nextIteration();
  const getQualities = () => run.colony().walks.map((walk) => walk.quality);
  const start = getQualities();
  const first = mean(start);
  run.finish();
  const last = mean(getQualities());
  run.close();
  return [first, last, Math.sqrt(mean(start.map((quality) => (quality - first) ** 2)))];
}

test('the teaching preset at least doubles the mean separability on spambase, for most seeds', async () => {
  const table = await open('spambase');
  const runs = Array.from({ length: 20 }, (_, i) =>
    measureImprovement(table, { method: 'gcaco', preset: 'teaching', seed: i + 1 }),
  );
  const doubled = runs.filter(([first, last]) => last >= 2 * first).length;
  assert.ok(doubled >= 14, `${doubled} of 20 seeds doubled`);
});

test('the colony of gcaco+ improves its mean quality', async () => {
  for (const name of ['wine', 'wdbc', 'ionosphere', 'sonar', 'spambase', 'arrhythmia', 'colon']) {
    const [first, last, standardDeviation] = measureImprovement(await open(name), { method: 'gcaco+' });
    assert.ok(last > first + standardDeviation / 2, `${name}: from ${first} to ${last}`);
  }
});
