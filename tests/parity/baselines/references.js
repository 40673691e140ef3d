// Prepares the bundled data for Weka and to Python, split and scaled here rather than by the engine.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { root, makeTempDirectory } from '../../api/support.js';

export const wekaJar = process.env.WEKA_JAR ?? '/usr/share/java/weka.jar';

/** Random split number `repeat` of `rows` rows, two thirds for training. */
export function makeSplit(rows, repeat) {
  let state = 12345 + 1000003 * repeat;
  const order = Array.from({ length: rows }, (_, row) => row);
  for (let remaining = rows; remaining > 1; --remaining) {
    state = (state * 48271) % 2147483647;
    const other = state % remaining;
    [order[remaining - 1], order[other]] = [order[other], order[remaining - 1]];
  }
  const trainCount = Math.round((2 * rows) / 3);
  const ascending = (a, b) => a - b;
  return { train: order.slice(0, trainCount).sort(ascending), test: order.slice(trainCount).sort(ascending) };
}

/** The text of a bundled data set. */
export const readBundledText = (id) => fs.readFileSync(path.join(root, `assets/data/${id}.csv`), 'utf8');

/** Mean filling and softmax scaling, fitted to one feature's `values`. */
function fitSoftmaxScaler(values) {
  const known = values.filter((value) => !Number.isNaN(value));
  if (known.every((value) => value === known[0])) return () => 0.5;
  const mean = known.reduce((sum, value) => sum + value) / known.length;
  const deviation = Math.sqrt(known.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length);
  return (value) => (Number.isNaN(value) ? 0.5 : Math.fround(1 / (1 + Math.exp((mean - value) / deviation))));
}

let directory;
let fileCount = 0;

/** Writes each list of rows of a numeric CSV as an ARFF file, scaled on the first list; returns the paths. */
export function writeArffFiles(text, ...parts) {
  const [names, ...rows] = text
    .trim()
    .split('\n')
    .map((scaleRow) => scaleRow.split(','));
  const classes = [...new Set(rows.map((row) => row.at(-1)))];
  if (parts.length === 0) parts.push([...rows.keys()]);
  const scales = names
    .slice(0, -1)
    .map((_, f) => fitSoftmaxScaler(parts[0].map((row) => Number(rows[row][f]))));
  const header = [
    '@relation data',
    ...scales.map((_, f) => `@attribute f${f} numeric`),
    `@attribute class {${[...classes.keys()]}}`,
    '@data',
  ];
  const scaleRow = (cells) => [
    ...scales.map((scale, f) => scale(Number(cells[f]))),
    classes.indexOf(cells.at(-1)),
  ];
  directory ??= makeTempDirectory();
  return parts.map((part) => {
    const file = path.join(directory, `${++fileCount}.arff`);
    fs.writeFileSync(file, [...header, ...part.map((row) => scaleRow(rows[row]))].join('\n'));
    return file;
  });
}

/** Runs WekaReference.java and returns the JSON that it prints. */
export function runWeka(...args) {
  const source = path.join(root, 'tests/parity/baselines/WekaReference.java');
  const options = { encoding: 'utf8', maxBuffer: 1 << 26, stdio: ['ignore', 'pipe', 'inherit'] };
  return JSON.parse(execFileSync('java', ['-XX:+UseSerialGC', '-cp', wekaJar, source, ...args], options));
}
