// Seeded tables of any shape, as CSV, for the clustering tests and benchmarks.

/** Uniform numbers on [0, 1), from Park and Miller's generator. */
export function makeUniformGenerator(seed) {
  let state = (seed * 7919 + 104729) % 2147483647;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/** `centres` is one list for each cluster, and `makeCell` makes a cell from one of its entries. */
function makeClusteredCsv(centres, rows, makeCell) {
  const lines = [[...centres[0].map((_, j) => `c${j + 1}`), 'class'].join()];
  for (let row = 0; row < rows; row++) {
    const cluster = row % centres.length;
    lines.push(`${centres[cluster].map(makeCell).join()},group${cluster + 1}`);
  }
  return `${lines.join('\n')}\n`;
}

const makeMatrix = (rows, columns, makeCell) =>
  Array.from({ length: rows }, () => Array.from({ length: columns }, makeCell));

/** Rows around `k` random modes. With probability `noise`, a cell is resampled. */
export function makePlantedModes({ rows, columns, k, categories = 4, noise = 0.5, seed = 1 }) {
  const uniform = makeUniformGenerator(seed);
  const drawCategory = () => `v${Math.floor(uniform() * categories)}`;
  return makeClusteredCsv(makeMatrix(k, columns, drawCategory), rows, (entry) =>
    uniform() < noise ? drawCategory() : entry,
  );
}

/** Normal blobs of deviation 1, around `k` centres whose coordinates have deviation `spread`. */
export function makeBlobs({ rows, columns, k, spread = 3, seed = 1 }) {
  const uniform = makeUniformGenerator(seed);
  const drawNormal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  const centres = makeMatrix(k, columns, () => spread * drawNormal());
  return makeClusteredCsv(centres, rows, (entry) => (entry + drawNormal()).toFixed(4));
}
