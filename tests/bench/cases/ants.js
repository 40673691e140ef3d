// The colonies and their feature graph.
import { execFileSync } from 'node:child_process';
import { open } from '../../../web/api/data.js';
import { featureGraph, select, startSelection } from '../../../web/api/select.js';
import { call } from '../../../web/api/session.js';
import { testOnly } from '../../api/support.js';
import { runPython, measureTime } from '../measure.js';
import { generateFile, formatShape } from '../tables.js';

const arcene = testOnly('paper/arcene.csv');

function makeGcacoCase(id, budget, target) {
  return {
    name: `gcaco, ${id}`,
    budget,
    async ours() {
      const table = await open(id);
      const work = () => select(table, { method: 'gcaco' });
      // The runs are so short that V8 would still be optimising while they are timed.
      for (const startTime = performance.now(); performance.now() - startTime < 1000;) work();
      const { ms, result } = await measureTime(work);
      const { walks } = startSelection(table, { method: 'gcaco' }).finish().colony();
      const mean = walks.reduce((sum, walk) => sum + walk.quality, 0) / walks.length;
      return {
        ms,
        quality: `${result.runs[0].features.length} features, mean separability ${mean.toFixed(2)}`,
      };
    },
    references: [
      {
        name: 'NumPy with igraph',
        target,
        run: () => runPython('bench/references/gcaco.py', `assets/data/${id}.csv`),
      },
    ],
  };
}

function makeGcacoPlusCase(id) {
  return {
    name: `gcaco+, ${id}`,
    async ours() {
      const table = await open(id);
      const { ms, result } = await measureTime(() => select(table));
      return { ms, quality: `${result.runs[0].features.length} features` };
    },
  };
}

/** With no warm-up, in a process of its own, whose peak memory includes Node and the file. */
function makeArceneCase(method) {
  const script = `
    import { open, select } from '${new URL('../../../web/api/index.js', import.meta.url)}';
    const { ms } = select(await open(process.argv[1]), { method: '${method}' }).runs[0];
    console.log(JSON.stringify({ ms, megabytes: (process.resourceUsage().maxRSS * 1024) / 1e6 }));`;
  return {
    name: `${method}, arcene`,
    budget: 3000,
    skip: arcene.skip,
    ours() {
      const { ms, megabytes } = JSON.parse(
        execFileSync(process.execPath, ['--input-type=module', '-e', script, arcene.file]),
      );
      return {
        ms,
        quality: `peak ${megabytes.toFixed(0)} MB; 400 MB: ${megabytes < 400 ? 'met' : '**missed**'}`,
      };
    },
  };
}

/** The graph's progress reports show when its correlations are done. Each pair's product counts once. */
function makeCorrelationCase(rows, columns) {
  const [problem, lastReport] = ['correlations', 0.6];
  return {
    name: `correlations, ${formatShape(rows, columns)}`,
    async ours() {
      const table = await open(generateFile('decimals', rows, columns));
      featureGraph(table); // Warm-up run.
      const times = [0, 1, 2].map(() => {
        call('prepareSelection', { table: table.handle, problem });
        const startTime = performance.now();
        let endTime = NaN;
        call('describeGraph', { problem, settings: { theta: '1' } }, (done) => {
          if (done <= lastReport) endTime = performance.now();
        });
        return endTime - startTime;
      });
      call('release', { handle: problem });
      const ms = times.sort((a, b) => a - b)[1];
      return { ms, quality: `${((rows * columns * (columns - 1)) / ms / 1e6).toFixed(1)} GFLOP/s` };
    },
  };
}

export const cases = [
  makeGcacoCase('sonar', 50, 50),
  makeGcacoCase('colon', 500, 15),
  ...['gcaco', 'gcaco+'].map(makeArceneCase),
  makeCorrelationCase(200, 5000),
  makeCorrelationCase(2000, 2000),
  ...['sonar', 'spambase', 'madelon-binned', 'colon'].map(makeGcacoPlusCase),
];
