// node tests/bench/cluster-agreement.js [--methods A,B] [--seeds N] [--tables N] [--first-seed S] [--no-peers] [CSV...]
//
// Prints how well clusterings agree with the classes, as Markdown: on the bundled tables and on each CSV, and then
// on planted tables, where it also counts how often glca chooses the planted k.
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { cluster } from '../../web/api/cluster.js';
import { open } from '../../web/api/data.js';
import { root, makeTempDirectory } from '../api/support.js';
import { plantedKinds, removeClass } from '../parity/cluster/planted_tables.js';
import { runPython } from './measure.js';

const { values, positionals } = parseArgs({
  options: {
    methods: { type: 'string', default: 'glca' },
    seeds: { type: 'string', default: '3' },
    tables: { type: 'string', default: '20' },
    'first-seed': { type: 'string', default: '1001' },
    'no-peers': { type: 'boolean' },
  },
  allowPositionals: true,
});
const printRow = (...cells) => console.log(`| ${cells.join(' | ')} |`);
const printHeading = (...cells) => [cells, cells.map(() => '---')].forEach((row) => printRow(...row));
const computeMean = (numbers) => numbers.reduce((a, b) => a + b, 0) / numbers.length;
const formatMeans = (rows, digits) =>
  rows[0].map((_, j) => computeMean(rows.map((row) => row[j])).toFixed(digits));
const makeRange = (first, count) => Array.from({ length: Number(count) }, (_, i) => Number(first) + i);
const methods = values.methods.split(',');
const methodHeadings = methods.map((method) => `\`${method}\``);

/** Returns each method's corrected Rand index. A method that is not genetic gets the best of ten starts. */
function measureMethods(table, seeds) {
  const entries = methods.map((method) => [method, method.startsWith('g') ? 1 : 10]);
  const measure = (method, runs, seed) =>
    cluster(table, { method, runs, seed: 1 + (seed - 1) * runs }).best.ari;
  return entries.map(([method, runs]) => computeMean(seeds.map((seed) => measure(method, runs, seed))));
}

/** Returns the index of scikit-learn's k-means on indicators, for each file. */
const measureReference = (files) =>
  values['no-peers'] ? files.map(() => NaN) : runPython('bench/references/indicators.py', ...files);

const bundledIds = [
  'soybean-four',
  'soybean-large',
  'voting',
  'zoo',
  'mushroom',
  'breast-cancer-wisconsin',
  'promoters',
  'splice-statlog',
  'iris',
  'wine',
  'wdbc',
];
const files = [...bundledIds.map((id) => path.join(root, 'assets/data', `${id}.csv`)), ...positionals];
const referenceIndices = measureReference(files);
const results = [];
printHeading('Data', ...methodHeadings, 'Indicators');
for (const [index, file] of files.entries()) {
  results.push([...measureMethods(await open(file), makeRange(1, values.seeds)), referenceIndices[index]]);
  printRow(path.basename(file, '.csv'), ...formatMeans(results.slice(-1), 2));
}
printRow('Mean', ...formatMeans(results, 3));

const seeds = makeRange(values['first-seed'], values.tables);
const chooseK = async (csv) => cluster(await open(new Blob([removeClass(csv)]), { classColumn: 'none' })).k;
console.log(`\n${seeds.length} tables of each kind with k from 2 to 5, and as many without groups.\n`);
printHeading('Planted', ...methodHeadings, 'Indicators', 'k found', '1 without groups');
for (const [name, generate] of Object.entries(plantedKinds)) {
  const directory = makeTempDirectory();
  const plantedFiles = seeds.map((seed) => path.join(directory, `${seed}.csv`));
  const indices = [];
  let foundCount = 0;
  let oneCount = 0;
  for (const [index, seed] of seeds.entries()) {
    const k = 2 + (index % 4);
    const csv = generate({ k, seed });
    fs.writeFileSync(plantedFiles[index], csv);
    indices.push(measureMethods(await open(plantedFiles[index]), [1]));
    foundCount += (await chooseK(csv)) === k;
    oneCount += (await chooseK(generate({ k: 1, seed }))) === 1;
  }
  printRow(
    name,
    ...formatMeans(indices, 2),
    computeMean(measureReference(plantedFiles)).toFixed(2),
    foundCount,
    oneCount,
  );
}
