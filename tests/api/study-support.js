// Tables and checks that the tests of studies share.
import { open } from '../../web/api/data.js';

/** A function that gives the same uniform numbers for the same seed. */
export function uniform(seed) {
  let state = seed * 7919 + 12345;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/** Rows of noise, each with its class last: a and b in turn. */
export function noise(rows, columns, seed = 1) {
  const random = uniform(seed);
  return Array.from({ length: rows }, (_, row) => [
    ...Array.from({ length: columns }, () => random().toFixed(4)),
    'ab'[row % 2],
  ]);
}

export function formatCsv(rows, names = rows[0].slice(1).map((_, i) => `x${i}`)) {
  const quoted = (cell) => (/^[\w.-]*$/.test(cell) ? cell : `"${String(cell).replaceAll('"', '""')}"`);
  return [[...names, 'class'], ...rows].map((row) => `${row.map(quoted)}\n`).join('');
}

export const makeTable = (rows, names, options) => open(new Blob([formatCsv(rows, names)]), options);

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** A comparison's results without the times, which are all that may differ between runs. */
export const omitTimings = ({ results, friedman }) => ({
  results: results.map((row) => ({ ...row, ms: 0 })),
  friedman,
});
