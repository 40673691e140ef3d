// Whole studies. The presets run on two threads, and are timed from their files to their results.
import { compare } from '../../../web/api/compare.js';
import { noise, makeTable } from '../../api/study-support.js';
import { measureTime } from '../measure.js';

/** Once, since a user gets no warm-up either. */
function makePresetCase(id, budget, quality) {
  return {
    name: `compare --preset ${id}, two threads`,
    budget,
    async ours() {
      const startTime = performance.now();
      const comparison = await compare([], { preset: id, threads: 2 });
      return { ms: performance.now() - startTime, quality: quality(comparison) };
    },
  };
}

/** A cheap selector and classifier, so that splitting, scaling and aggregation are what is timed. */
function makeOverheadCase(rows, columns) {
  return {
    name: `compare fisher with nb, ten splits of ${rows.toLocaleString('en')} × ${columns.toLocaleString('en')}`,
    async ours() {
      const table = await makeTable(noise(rows, columns));
      const { ms, result } = await measureTime(() =>
        compare(table, { methods: ['fisher'], classifiers: ['nb'], size: 5 }),
      );
      return { ms, quality: `${result.results[0].mean.toFixed(1)}% on noise` };
    },
  };
}

export const cases = [
  makePresetCase(
    'clustering',
    2000,
    ({ results }) => `lowest objective ${results[2].bestObjective.toFixed(3)} on Soybean`,
  ),
  makePresetCase(
    'filters',
    90_000,
    ({ otherTests }) => `mean rank of gcaco+ ${otherTests.overall.meanRanks['gcaco+']}`,
  ),
  makeOverheadCase(10_000, 10),
  makeOverheadCase(100_000, 10),
  makeOverheadCase(100, 1000),
  makeOverheadCase(100, 10_000),
];
