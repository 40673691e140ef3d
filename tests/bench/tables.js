// Generated files of any size.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const words = ['convex', 'flat', 'brown', 'yellow', 'narrow', 'scattered', 'none', 'pendant'];

/** Each makes a cell from a random whole number and its row. */
const cellMakers = {
  decimals: (random) => ((random % 2_000_000) / 1000 - 1000).toFixed(3),
  digits: (random) => random % 10,
  words: (random) => words[random % words.length],
  letters: (random) => 'acgt'[random % 4],
  'quoted words': (random) => `"${words[random % words.length]}, dry"`,
  'many categories': (random) => `part ${random % 20_000}`,
};

export function generateFile(kind, rows, columns, arff) {
  let state = 1;
  const random = () => (state = (state * 48271) % 2147483647);
  const names = Array.from({ length: columns }, (_, i) => `x${i}`);
  const header = arff
    ? `@relation r\n${names.map((name) => `@attribute ${name} real\n`).join('')}@attribute class {a,b}\n@data`
    : `${names},class`;
  const row = () => `${names.map(() => cellMakers[kind](random()))},${'ab'[random() % 2]}\n`;
  return new Blob([`${header}\n${Array.from({ length: rows }, row).join('')}`]);
}

export const formatThroughput = (bytes, ms) =>
  `${(bytes / 1e6).toFixed(1)} MB, ${(bytes / 1e3 / ms).toFixed(0)} MB/s`;
export const formatShape = (rows, columns) =>
  `${rows.toLocaleString('en')} × ${columns.toLocaleString('en')}`;

/** Runs `work(file, folder)` on a generated CSV on the disk, and then deletes the directory. */
export async function withTempFile(kind, rows, columns, work) {
  const directory = fs.mkdtempSync(path.join(os.tmpdir(), 'formicarium-bench-'));
  const file = path.join(directory, 'table.csv');
  try {
    fs.writeFileSync(file, await generateFile(kind, rows, columns).text());
    return await work(file, directory);
  } finally {
    fs.rmSync(directory, { recursive: true });
  }
}
