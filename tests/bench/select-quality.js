// node tests/bench/select-quality.js [WORD|FILE...] [--seed S] [--splits N] [--threads N] [--methods A,B]
//
// The accuracy of gcaco+, of its ablations and of the other filters, as Markdown: on the ten data sets of
// Moradi and Rostami at their subset sizes, and then on other tables at a third of their features, 30 at most.
// A WORD keeps the tables whose name or section (paper, other) contains it. A FILE is a further table.
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import presetFile from '../../assets/studies/presets.json' with { type: 'json' };
import { compare } from '../../web/api/compare.js';
import { open } from '../../web/api/data.js';
import { startSelection } from '../../web/api/select.js';
import { testOnly } from '../api/support.js';

const { values, positionals } = parseArgs({
  options: {
    seed: { type: 'string', default: '1000' },
    splits: { type: 'string', default: '10' },
    threads: { type: 'string', default: '1' },
    methods: { type: 'string', default: 'gcaco+,gcaco,fisher,relieff,mrmr,rrfs,laplacian,ufsaco,all' },
  },
  allowPositionals: true,
});
const { methods: methodList, ...protocol } = values;
const methods = methodList.split(',');
const ablations = [
  { name: 'heuristic alone', id: 'gcaco+', preset: 'greedy' },
  { name: 'one iteration', id: 'gcaco+', iterations: 1 },
];

const printRow = (...cells) => console.log(`| ${cells.join(' | ')} |`);
const printHeader = (...cells) => [cells, cells.map(() => '---')].forEach((row) => printRow(...row));
const mean = (numbers) => numbers.reduce((sum, number) => sum + number) / numbers.length;

async function loadPaperTables() {
  const tables = [];
  for (const { paper } of presetFile.presets.find(({ id }) => id === 'filters').data) {
    if (!isSelected('paper', paper)) continue;
    const { bundled, size } = presetFile.data[paper];
    const { file, skip } = testOnly(`paper/${paper}.csv`);
    if (bundled !== paper && skip) console.log(`Left out: ${skip}.`);
    else tables.push({ name: paper, table: await open(bundled === paper ? paper : file), size });
  }
  return tables;
}

async function loadOtherTables() {
  const bundled = [
    'breast-cancer-wisconsin',
    'mushroom',
    'promoters',
    'soybean-large',
    'splice-statlog',
    'voting',
    'zoo',
  ];
  const tables = [];
  for (const source of [...bundled.filter((id) => isSelected('other', id)), ...files]) {
    const table = await open(source);
    const { features } = startSelection(table, { method: 'all' });
    tables.push({ name: path.parse(source).name, table, size: Math.min(Math.ceil(features.length / 3), 30) });
  }
  return tables;
}

/** The accuracy on each split, as the mean over the classifiers, and the mean number of features kept. */
function summariseMethod({ results }, dataset, method) {
  const rows = results.filter((row) => row.dataset === dataset && row.method === method);
  const scores = rows[0].scores.map((_, split) => mean(rows.map((row) => row.scores[split])));
  return { accuracy: mean(scores), kept: rows[0].size };
}

function printAccuracy(comparison, tables, names) {
  printHeader('Data', 'Size', 'gcaco+ keeps', ...names);
  const accuracies = tables.map(({ name, size }) => {
    const row = names.map((method) => summariseMethod(comparison, name, method).accuracy);
    printRow(
      name,
      size,
      summariseMethod(comparison, name, names[0]).kept.toFixed(1),
      ...row.map((x) => x.toFixed(1)),
    );
    return row;
  });
  printRow('Mean', '', '', ...names.map((_, i) => mean(accuracies.map((row) => row[i])).toFixed(2)));
}

/** Friedman's mean rank of each method, as the mean over the classifiers and then for each. */
function printRanks({ friedman }) {
  if (friedman.length === 0) return;
  const formatRanks = (tests) =>
    methods.map((method) => mean(tests.map((test) => test.meanRanks[method])).toFixed(2));
  printRow('Mean rank', '', '', ...formatRanks(friedman));
  for (const test of friedman) printRow(`Rank, ${test.classifier}`, '', '', ...formatRanks([test]));
}

const files = positionals.filter((word) => fs.existsSync(word));
const isSelected = (section, name) =>
  !positionals.length || positionals.some((word) => `${section} ${name}`.includes(word));

console.log(`${protocol.splits} splits from seed ${protocol.seed}; the mean accuracy of five classifiers.`);
for (const tables of [await loadPaperTables(), await loadOtherTables()].filter(({ length }) => length > 0)) {
  console.log();
  const comparison = await compare(tables, { ...protocol, methods });
  printAccuracy(comparison, tables, methods);
  printRanks(comparison);
  console.log();
  const ablated = await compare(tables, { ...protocol, methods: ablations });
  const results = [...comparison.results, ...ablated.results];
  printAccuracy({ results }, tables, [methods[0], ...ablations.map(({ name }) => name)]);
}
