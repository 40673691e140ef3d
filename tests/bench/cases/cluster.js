// Clustering. Our times run from the parsed table to the evaluated result in JavaScript, preparation included; the
// references are given coded or scaled rows.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { cluster, race, sweepK } from '../../../web/api/cluster.js';
import { open } from '../../../web/api/data.js';
import { root, makeTempDirectory } from '../../api/support.js';
import { setUp } from '../../../web/tools/toolchain.js';
import { makeMixed, makeSurvey, removeClass } from '../../parity/cluster/planted_tables.js';
import { makeBlobs, makePlantedModes } from '../../parity/cluster/synthetic_data.js';
import { runPython, measureTime } from '../measure.js';

const makeTextLoader = (id) => () => fs.readFileSync(path.join(root, 'assets/data', `${id}.csv`), 'utf8');
const openText = (text) => open(new Blob([text()]));

/** Two rows of every three. */
const makeTrainingLoader = (text) => () =>
  text()
    .split('\n')
    .filter((_, line) => line === 0 || line % 3 !== 0)
    .join('\n');

function makeReference(name, work, text, target) {
  const run = () => {
    const file = path.join(makeTempDirectory(), 'rows.csv');
    fs.writeFileSync(file, text());
    return runPython('bench/references/cluster.py', work, file);
  };
  return { name, target, run };
}

function makeClusterCase(name, text, options, rest = {}) {
  const ours = async () => {
    const table = await openText(text);
    const costs = [];
    // V8 optimises WebAssembly only once it has run for a while, which a quick case would otherwise never do.
    for (const startTime = performance.now(); rest.references && performance.now() - startTime < 300;)
      cluster(table, options).close();
    const { ms } = await measureTime((repeat) => {
      const result = cluster(table, { ...options, seed: 1 + repeat * (options.runs ?? 1) });
      costs.push(result.best.objective);
      result.close();
    });
    table.close();
    return { ms, quality: `median cost ${costs.sort((a, b) => a - b)[costs.length >> 1].toFixed(1)}` };
  };
  return { name: `${options.method}, ${name}`, ours, ...rest };
}

function makeLcaCase(id, k) {
  const run = () => {
    const args = ['tests/bench/references/polca.R', `assets/data/${id}.csv`, String(k), '10'];
    const output = execFileSync(path.join(setUp('polca'), 'polca/bin/Rscript'), args, {
      cwd: root,
      encoding: 'utf8',
    });
    const { ms, logLikelihood, version } = JSON.parse(output);
    return { ms, version, quality: `cost ${(-logLikelihood).toFixed(1)}` };
  };
  const options = { method: 'lca', k, prior: 0, runs: 10 };
  return makeClusterCase(`${id}, k = ${k}, 10 starts`, makeTextLoader(id), options, {
    references: [{ name: 'poLCA', target: 20, run }],
  });
}

/** Opens a new table for each repeat, since a table caches its choice of k. */
function makeChooseKCase(name, text, budget) {
  const ours = async () => {
    const { ms, result } = await measureTime(async () => cluster(await openText(text)).k);
    return { ms, quality: `k = ${result}` };
  };
  return { name: `glca choosing k, ${name}`, ours, budget };
}

function makeGfkmCase(id, budget) {
  const references = [
    makeReference('NumPy, a chromosome at a time', 'gfkm', makeTextLoader(id), 30),
    makeReference('NumPy, the population at once', 'gfkm-population', makeTextLoader(id), 30),
  ];
  return makeClusterCase(id, makeTextLoader(id), { method: 'gfkm' }, { references, budget });
}

function makeShapeCases(generate, shape, ...methods) {
  const { rows, columns, k, categories } = shape;
  const name = `${rows} × ${columns}${categories ? `, ${categories} categories` : ''}, k = ${k}`;
  return methods.map((method) => makeClusterCase(name, () => generate(shape), { method, k }));
}

const baseShape = { rows: 1500, columns: 16, k: 4 };

/**
 * Times the base shape, and reports the slowdown when each dimension is multiplied by 10.
 * `prepare(table, k)` gives the work, which returns the amount done: a search may take more steps on one table.
 */
function makeScalingCase(name, generate, prepare) {
  const small = generate === makeBlobs ? baseShape : { ...baseShape, categories: 4 };
  const measureShape = async (shape) => {
    const table = await openText(() => generate(shape));
    const work = prepare(table, shape.k);
    const samples = [0, 1, 2, 3].map(() => {
      const startTime = performance.now();
      return { amount: work(), ms: performance.now() - startTime };
    });
    table.close();
    return samples.sort((a, b) => a.ms - b.ms)[0];
  };
  const ours = async () => {
    await measureShape({ ...small, rows: 4 * small.rows }); // Warm-up run.
    const { ms, amount } = await measureShape(small);
    const growth = [];
    for (const dimension of Object.keys(small)) {
      const large = await measureShape({ ...small, [dimension]: 10 * small[dimension] });
      growth.push(`${dimension} ${(large.ms / large.amount / (ms / amount)).toFixed(1)}×`);
    }
    return { ms, quality: `at ten times the ${growth.join(', ')}` };
  };
  return {
    name: `scaling of ${name}, from ${baseShape.rows} × ${baseShape.columns}, k = ${baseShape.k}`,
    ours,
  };
}

const makeMethodScalingCase = (generate, method, settings) =>
  makeScalingCase(`${method} for each evaluation`, generate, (table, k) => () => {
    const result = cluster(table, { method, k, ...settings });
    result.close();
    return result.best.evaluations;
  });

const makeAnalysisScalingCases = (generate, method) =>
  ['indices', 'profiles', 'ambiguous', 'assign'].map((part) =>
    makeScalingCase(`${part}() after ${method}`, generate, (table, k) => {
      const result = cluster(table, { method, k, iterations: 5 });
      return () => result[part](part === 'assign' ? table : undefined) && 1;
    }),
  );

/** Times `work` on a bundled table, and on a clustering of it. */
function makeAnalysisCase(name, id, work) {
  const ours = async () => {
    const table = await open(id);
    const result = cluster(table, { method: id === 'spambase' ? 'kmeans' : 'fkm', k: 8 });
    return { ms: (await measureTime(() => work(table, result))).ms };
  };
  return { name: `${name}, ${id}`, ours };
}

const spambase = makeTrainingLoader(makeTextLoader('spambase'));
const eightBlobs = () => makeBlobs({ rows: 3000, columns: 57, k: 8 });
const largeSurvey = () => makeSurvey({ rows: 50000, k: 5 });
const mixedTable = () => makeMixed({ rows: 1000 });
const explainAll = (table, result) => [
  result.indices(),
  result.profiles(),
  result.ambiguous(),
  result.assign(table),
];

export const cases = [
  makeClusterCase(
    'mushroom, 10 starts',
    makeTextLoader('mushroom'),
    { method: 'kmodes', runs: 10 },
    { references: [makeReference('kmodes', 'kmodes', makeTextLoader('mushroom'), 200)] },
  ),
  makeLcaCase('voting', 3),
  makeLcaCase('breast-cancer-wisconsin', 2),
  makeClusterCase(
    '1000 × 11, 10 starts',
    mixedTable,
    { method: 'kprototypes', runs: 10 },
    { references: [makeReference('kmodes', 'kprototypes', mixedTable, 200)] },
  ),
  makeClusterCase(
    'a survey of 50000 × 20, k = 5',
    largeSurvey,
    { method: 'glca' },
    { references: [makeReference('k-means on indicators, 10 starts', 'indicators', largeSurvey, 2)] },
  ),
  makeChooseKCase('a survey of 600 × 20', () => removeClass(makeSurvey({})), 3000),
  ...['arrhythmia', 'colon', 'madelon-binned', 'mushroom', 'spambase', 'splice-statlog'].map((id) =>
    makeClusterCase(`${id}, k = 8`, makeTextLoader(id), { method: 'glca', k: 8 }, { budget: 1000 }),
  ),
  makeGfkmCase('voting', 10),
  makeGfkmCase('mushroom'),
  makeClusterCase(
    "spambase's training part, k = 8, 10 starts",
    spambase,
    { method: 'kmeans', k: 8, runs: 10 },
    { references: [makeReference('scikit-learn', 'kmeans', spambase, 2)] },
  ),
  makeClusterCase(
    '3000 × 57 in 8 blobs, 100 iterations',
    eightBlobs,
    { method: 'fcm', k: 8, tolerance: 0, iterations: 100 },
    { references: [makeReference('scikit-fuzzy', 'fcm', eightBlobs, 5)] },
  ),
  makeClusterCase('mushroom', makeTextLoader('mushroom'), { method: 'gfkm+' }, { budget: 1000 }),
  makeClusterCase('soybean-large', makeTextLoader('soybean-large'), { method: 'gfkm+' }, { budget: 3000 }),
  ...makeShapeCases(
    makePlantedModes,
    { rows: 100000, columns: 50, k: 5 },
    'kmodes',
    'fkm',
    'gfkm',
    'tabu',
    'gfkm+',
  ),
  ...makeShapeCases(makePlantedModes, { rows: 100, columns: 2000, k: 4 }, 'fkm', 'gfkm', 'gfkm+'),
  ...makeShapeCases(makePlantedModes, { rows: 10000, columns: 20, k: 5, categories: 1000 }, 'fkm', 'gfkm'),
  ...makeShapeCases(makePlantedModes, { rows: 10000, columns: 20, k: 100 }, 'kmodes', 'fkm'),
  ...makeShapeCases(makeBlobs, { rows: 100000, columns: 10, k: 8 }, 'kmeans', 'fcm'),
  ...makeShapeCases(makeBlobs, { rows: 200, columns: 5000, k: 4 }, 'kmeans', 'fcm'),
  ...makeShapeCases(makeBlobs, { rows: 10000, columns: 10, k: 100 }, 'kmeans', 'fcm'),
  ...makeShapeCases(makeBlobs, { rows: 10000, columns: 10, k: 8 }, 'gka'),
  makeMethodScalingCase(makePlantedModes, 'kmodes'),
  makeMethodScalingCase(makePlantedModes, 'fkm'),
  makeMethodScalingCase(makePlantedModes, 'gfkm'),
  makeMethodScalingCase(makePlantedModes, 'gfkm+', { generations: 2 }),
  makeMethodScalingCase(makePlantedModes, 'tabu', { moves: 50 }),
  makeMethodScalingCase(makePlantedModes, 'lca'),
  makeMethodScalingCase(makeBlobs, 'kprototypes'),
  makeMethodScalingCase(makeBlobs, 'kmeans'),
  makeMethodScalingCase(makeBlobs, 'fcm', { tolerance: 0, iterations: 20 }),
  makeMethodScalingCase(makeBlobs, 'gka', { generations: 3 }),
  ...makeAnalysisScalingCases(makePlantedModes, 'fkm'),
  ...makeAnalysisScalingCases(makeBlobs, 'kmeans'),
  makeAnalysisCase('indices, profiles, ambiguous rows and assignment', 'mushroom', explainAll),
  makeAnalysisCase('indices, profiles, ambiguous rows and assignment', 'spambase', explainAll),
  makeAnalysisCase('sweep of k from 2 to 10', 'wdbc', (table) => sweepK(table, { method: 'kmeans' })),
  makeAnalysisCase('race over 100 seeds', 'soybean-four', (table) => race(table)),
];
