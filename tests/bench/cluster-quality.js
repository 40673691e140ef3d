// node tests/bench/cluster-quality.js [WORD...] [--seeds N] [--set ID=VALUE]...
//
// The costs that gfkm and gfkm+ reach, as Markdown: against the best known costs, and then on other tables against
// restarts of fkm that are given the same processor time. A WORD keeps the tables whose name contains it, and
// --set changes a setting of gfkm+.
import { parseArgs } from 'node:util';
import { cluster, race } from '../../web/api/cluster.js';
import { open } from '../../web/api/data.js';
import { makePlantedModes } from '../parity/cluster/synthetic_data.js';
import {
  computeMeanSd,
  referenceValues,
  openReferenceTable,
  reachesBestCost,
} from '../parity/cluster/reference_values.js';

const { values, positionals } = parseArgs({
  options: { seeds: { type: 'string' }, set: { type: 'string', multiple: true, default: [] } },
  allowPositionals: true,
});
const plusOptions = { method: 'gfkm+', ...Object.fromEntries(values.set.map((pair) => pair.split('='))) };
const isSelected = ({ id, k }) =>
  !positionals.length || positionals.some((word) => `${id}, ${k}`.includes(word));
const printRow = (...cells) => console.log(`| ${cells.join(' | ')} |`);
const printHeader = (...cells) => [cells, cells.map(() => '---')].forEach((row) => printRow(...row));
const getCpuMs = () => process.cpuUsage().user / 1000;

function measureCosts(table, options) {
  const startTime = getCpuMs();
  const result = cluster(table, options);
  result.close();
  return {
    costs: result.runs.map((run) => run.objective),
    ms: (getCpuMs() - startTime) / result.runs.length,
  };
}

function summariseCosts(costs, best) {
  const { mean, sd } = computeMeanSd(costs);
  return [
    `${mean.toFixed(1)} (${sd.toFixed(1)})`,
    `${costs.filter((cost) => reachesBestCost(cost, best)).length}`,
  ];
}

/** For each seed, the lowest cost that restarts of fkm reach in about `ms`; and the time that they really took. */
function measureRestarts(table, k, ms, seeds) {
  const measureRace = (budget, count) => {
    const startTime = getCpuMs();
    const { costs } = race(table, { k, lanes: [{ method: 'fkm', restarts: true }], budget, seeds: count })
      .lanes[0];
    return { costs, ms: (getCpuMs() - startTime) / count };
  };
  // A race is cut off by evaluations, so trials find the number that fills the time.
  let budget = 300;
  for (let trial = 0; trial < 3; trial++)
    budget = Math.ceil((budget * ms) / Math.max(measureRace(budget, 1).ms, 1));
  return measureRace(budget, seeds);
}

const runs = Number(values.seeds ?? 100);
console.log(`${runs} seeds.\n`);
printHeader(
  'Data, k',
  'Best known F',
  'Reference gfkm',
  'gfkm mean (sd)',
  'At best',
  'gfkm+ mean (sd)',
  'At best',
  'Worst excess',
  'ms',
);
for (const row of referenceValues.filter(isSelected).filter(({ skip }) => !skip)) {
  const { id, k, best } = row;
  const table = await openReferenceTable(row);
  const published = measureCosts(table, { method: 'gfkm', k, runs });
  const { costs, ms } = measureCosts(table, { ...plusOptions, k, runs });
  const excess = `${Math.max(0, 100 * (Math.max(...costs) / best - 1)).toFixed(2)}%`;
  const reference = `${row.mean.toFixed(1)} (${row.sd.toFixed(1)})`;
  printRow(
    `${id}, ${k}`,
    best.toFixed(3),
    reference,
    ...summariseCosts(published.costs, best),
    ...summariseCosts(costs, best),
    excess,
    ms.toFixed(0),
  );
}

const otherTables = [
  { id: 'splice-statlog', k: 3 },
  { id: 'car', k: 4 },
  { id: 'promoters', k: 5 },
  { id: 'voting', k: 12 },
  { id: 'mushroom', k: 8 },
  { id: 'sonar', k: 6 },
  { id: 'planted 2000 × 30', k: 10, shape: { rows: 2000, columns: 30, noise: 0.6 } },
  { id: 'planted 1000 × 20', k: 30, shape: { rows: 1000, columns: 20, categories: 3, noise: 0.4 } },
  { id: 'planted 150 × 200', k: 6, shape: { rows: 150, columns: 200, noise: 0.85, seed: 2 } },
  { id: 'planted 1500 × 14, binary', k: 16, shape: { rows: 1500, columns: 14, categories: 2, seed: 3 } },
  {
    id: 'planted 800 × 10, 30 categories',
    k: 25,
    shape: { rows: 800, columns: 10, categories: 30, seed: 4 },
  },
];
const otherRuns = Number(values.seeds ?? 10);
console.log(`\n${otherRuns} seeds.\n`);
printHeader(
  'Data, k',
  'Lowest F found',
  'gfkm+ mean (sd)',
  'At lowest',
  'fkm restarts mean (sd)',
  'At lowest',
  'gfkm+ ms',
  'Restarts ms',
);
for (const { id, k, shape } of otherTables.filter(isSelected)) {
  const table = await open(shape ? new Blob([makePlantedModes({ ...shape, k })]) : id);
  const { costs, ms } = measureCosts(table, { ...plusOptions, k, runs: otherRuns });
  const restarts = measureRestarts(table, k, ms, otherRuns);
  const lowest = Math.min(...costs, ...restarts.costs);
  printRow(
    `${id}, ${k}`,
    lowest.toFixed(3),
    ...summariseCosts(costs, lowest),
    ...summariseCosts(restarts.costs, lowest),
    ms.toFixed(0),
    restarts.ms.toFixed(0),
  );
}
