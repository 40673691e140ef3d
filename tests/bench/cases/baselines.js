// The classifiers and ReliefF against their references, and how every classifier and selector scales.
import fs from 'node:fs';
import { classify } from '../../../web/api/classify.js';
import { open } from '../../../web/api/data.js';
import { select, startSelection } from '../../../web/api/select.js';
import { installPackages } from '../../../web/tools/browsers.js';
import {
  writeArffFiles,
  readBundledText,
  makeSplit,
  runWeka,
  wekaJar,
} from '../../parity/baselines/references.js';
import { runPython, measureTime } from '../measure.js';

const classifiers = ['forest', 'svm', 'tree', 'knn', 'nb'];
const formatPercent = (accuracy) => `${accuracy.toFixed(1)}%`;
const formatTopFive = (ranking) => `best: ${ranking.slice(0, 5).join(', ')}`;

const hasWeka = fs.existsSync(wekaJar) || installPackages(['weka', 'default-jdk-headless']);
const noWeka = {
  name: 'Weka as a reference',
  skip: 'install it with `apt-get install weka default-jdk-headless`, or set WEKA_JAR',
};

/** Weka after a warm-up, if it is installed. */
function makeWekaReferences(method, files, describe) {
  const run = () => {
    const { ms, version, answers } = runWeka('time', method, ...files());
    return { ms, version, quality: describe(answers[0]) };
  };
  return hasWeka ? [{ name: 'Weka', target: 2, run }] : [];
}

/** Fitting and predicting alone, since the references are given scaled rows. */
async function timeClassifier(table, options) {
  const times = [];
  const { result } = await measureTime(() => {
    const fitted = classify(table, options);
    times.push(fitted.fitMs + fitted.predictMs);
    return fitted;
  });
  const warmTimes = times.slice(1).sort((a, b) => a - b);
  return { ms: warmTimes[warmTimes.length >> 1], quality: formatPercent(result.accuracy) };
}

function makeSpambaseCase(method) {
  const { train, test } = makeSplit(4601, 0);
  const files = () => writeArffFiles(readBundledText('spambase'), train, test);
  return {
    name: `${method}, spambase: fit and predict`,
    ours: async () => timeClassifier(await open('spambase'), { method, train, test }),
    references: [
      {
        name: 'scikit-learn',
        target: 2,
        run: () => runPython('bench/references/baselines.py', method, ...files()),
      },
      ...makeWekaReferences(method, files, formatPercent),
    ],
  };
}

function makeReliefCase(id) {
  const files = () => writeArffFiles(readBundledText(id));
  return {
    name: `relieff, ${id}`,
    async ours() {
      const table = await open(id);
      const options = { method: 'relieff', size: 5 };
      const { ms, result } = await measureTime(() => select(table, options));
      const { features } = startSelection(table, options);
      return { ms, quality: formatTopFive(result.runs[0].features.map((name) => features.indexOf(name))) };
    },
    references: [
      {
        name: 'skrebate',
        target: 50,
        run: () => runPython('bench/references/baselines.py', 'relieff', ...files()),
      },
      ...makeWekaReferences('relieff', files, (weights) =>
        formatTopFive([...weights.keys()].sort((a, b) => weights[b] - weights[a])),
      ),
    ],
  };
}

/** Overlapping classes, whose centres differ in every fourth feature. */
function generateCsv({ rows, features, classes }) {
  let state = 1;
  const uniform = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const centres = Array.from({ length: classes }, () =>
    Array.from({ length: features }, (_, f) => (f % 4 === 0 ? 1.5 * uniform() : 0)),
  );
  const lines = Array.from({ length: rows }, (_, row) => {
    const cells = centres[row % classes].map((centre) =>
      (centre + uniform() + uniform() + uniform()).toFixed(4),
    );
    return `${cells},c${row % classes}`;
  });
  return [`${centres[0].map((_, f) => `f${f}`)},class`, ...lines].join('\n');
}

const baseShape = { rows: 1000, features: 100, classes: 3 };
const tables = new Map();

/** The base table, with the dimension `dimension` multiplied by 10. */
function getScaledTable(dimension) {
  const shape = { ...baseShape, ...(dimension && { [dimension]: 10 * baseShape[dimension] }) };
  if (!tables.has(dimension)) tables.set(dimension, open(new Blob([generateCsv(shape)])));
  return tables.get(dimension);
}

/** Times `work(table)` on the base table, and reports the slowdown when each dimension is multiplied by 10. */
function makeScalingCase(name, work) {
  const measureShape = async (dimension) => {
    const table = await getScaledTable(dimension);
    const times = [work(table)];
    while (times.length < 5 && times[0] * times.length < 300) times.push(work(table));
    return Math.min(...times);
  };
  async function ours() {
    await measureShape(); // Warm-up run.
    const ms = await measureShape();
    const growth = [];
    for (const dimension in baseShape)
      growth.push(`${dimension} ${((await measureShape(dimension)) / ms).toFixed(1)}×`);
    return { ms, quality: `at ten times the ${growth.join(', ')}` };
  }
  return {
    name: `scaling of ${name}, from ${baseShape.rows} × ${baseShape.features}, ${baseShape.classes} classes`,
    ours,
  };
}

const makeClassifierScalingCase = (method) =>
  makeScalingCase(method, (table) => {
    const { fitMs, predictMs } = classify(table, { method });
    return fitMs + predictMs;
  });

const makeSelectorScalingCase = (method, iterations) =>
  makeScalingCase(
    iterations ? `${method} for ${iterations} iteration` : method,
    (table) => select(table, { method, size: 10, iterations }).runs[0].ms,
  );

const filters = [
  'gcaco+',
  'gcaco',
  'ufsaco',
  'fisher',
  'laplacian',
  'rrfs',
  'mrmr',
  'relieff',
  'random',
  'all',
];

export const cases = [
  ...(hasWeka ? [] : [noWeka]),
  ...['sonar', 'colon'].map(makeReliefCase),
  ...classifiers.map(makeSpambaseCase),
  ...classifiers.map(makeClassifierScalingCase),
  ...filters.map((method) => makeSelectorScalingCase(method)),
  ...['hgafs', 'acofs', 'psofs'].map((method) => makeSelectorScalingCase(method, 1)),
];
