// Reading, describing and writing tables. A read is timed from the file's bytes, and its budget is 50 MB/s.
import { execFileSync } from 'node:child_process';
import {
  cluster,
  exportClusters,
  exportFeatures,
  exportTable,
  open,
  replay,
  save,
} from '../../../web/api/index.js';
import { root } from '../../../web/tools/toolchain.js';
import { measureTime } from '../measure.js';
import { generateFile, withTempFile, formatShape, formatThroughput } from '../tables.js';

function makeReadCase(kind, rows, columns, arff = false) {
  return {
    name: `read ${arff ? 'ARFF' : 'CSV'}, ${formatShape(rows, columns)} ${kind}`,
    budget: Math.round(
      ((generateFile(kind, 10, columns).size - generateFile(kind, 0, columns).size) * (rows / 10)) / 50e3,
    ),
    async ours() {
      const file = generateFile(kind, rows, columns, arff);
      const { ms } = await measureTime(async () => (await open(file)).close());
      return { ms, quality: formatThroughput(file.size, ms) };
    },
  };
}

/** `prepare(table)` is not timed, and `work` receives its result. */
function makeTableCase(label, rows, work, prepare = () => {}) {
  return {
    name: `${label}, ${formatShape(rows, 20)} decimals`,
    async ours() {
      const table = await open(generateFile('decimals', rows, 20));
      const prepared = await prepare(table);
      const { ms } = await measureTime(() => work(table, prepared));
      table.close();
      return { ms };
    },
  };
}

/** From the start of Node to its exit. */
function makeCommandCase(commandLine, rows, columns) {
  return {
    name: `formicarium ${commandLine}, ${formatShape(rows, columns)} decimals`,
    ours: () =>
      withTempFile('decimals', rows, columns, (file, cwd) =>
        measureTime(() =>
          execFileSync(
            process.execPath,
            [`${root}/web/cli/formicarium.js`, ...commandLine.replace('DATA', file).split(' ')],
            { cwd, stdio: 'ignore' },
          ),
        ),
      ),
  };
}

const runKMeans = (table) => cluster(table, { method: 'kmeans', k: 4, iterations: 5 });

export const cases = [
  makeReadCase('decimals', 100_000, 10),
  makeReadCase('decimals', 1_000_000, 10),
  makeReadCase('decimals', 200, 20_000),
  makeReadCase('decimals', 100_000, 10, true),
  makeReadCase('digits', 10_000, 500),
  makeReadCase('words', 20_000, 20),
  makeReadCase('words', 200_000, 20),
  makeReadCase('letters', 100_000, 60),
  makeReadCase('quoted words', 50_000, 20),
  makeReadCase('many categories', 200_000, 5),
  ...[10_000, 100_000].flatMap((rows) => [
    makeTableCase('summarise', rows, (table) => table.summaries()),
    makeTableCase('change the class', rows, async (table) =>
      (await table.withRoles({ classColumn: 'none' })).close(),
    ),
    makeTableCase('export CSV', rows, (table) => exportTable(table)),
    makeTableCase('export ARFF', rows, (table) => exportTable(table, { format: 'arff' })),
    makeTableCase('export clusters', rows, exportClusters, runKMeans),
    makeTableCase('export a cut-down pair', rows, (table) =>
      exportFeatures(table, { method: 'fisher', size: 5 }),
    ),
    makeTableCase('save work', rows, save, runKMeans),
    makeTableCase(
      'replay work',
      rows,
      (_, file) => replay(file),
      (table) => save(table, runKMeans(table)),
    ),
  ]),
  ...[
    [100, 10],
    [100_000, 10],
    [1_000_000, 10],
    [200, 2000],
    [200, 20_000],
  ].flatMap(([rows, columns]) => [
    makeCommandCase('inspect DATA', rows, columns),
    makeCommandCase('export table DATA --as arff --force', rows, columns),
  ]),
];
