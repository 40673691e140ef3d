// Seeded tables like those that people bring, as CSV with the planted group in a last column, `class`.
// With k = 1 a table has no groups.
import { makeUniformGenerator } from './synthetic_data.js';

const agreementScale = ['Strongly disagree', 'Disagree', 'Neutral', 'Agree', 'Strongly agree'];
const makeList = (length, makeItem) => Array.from({ length }, (_, index) => makeItem(index));

function makeRandom(seed) {
  const uniform = makeUniformGenerator(seed);
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  const integer = (count) => Math.floor(uniform() * count);
  const weighted = (weights) => {
    let remainder = uniform() * weights.reduce((a, b) => a + b);
    return weights.findIndex((weight) => (remainder -= weight) <= 0);
  };
  makeList(5, uniform); // Successive seeds start with similar numbers.
  return { uniform, normal, integer, weighted };
}

/** Each of `columns` maps a group to a cell. Group g is `sizeRatio` ** (g / (k - 1)) times as large as group 0. */
function makeCsv(random, columns, { rows, k, sizeRatio = 1, missing = 0 }) {
  const weights = makeList(k, (group) => sizeRatio ** (group / Math.max(k - 1, 1)));
  const lines = makeList(rows, () => {
    const group = random.weighted(weights);
    const cells = columns.map((drawCell) => (random.uniform() < missing ? '?' : drawCell(group)));
    return `${cells.join()},group${group + 1}`;
  });
  return `${[[...columns.map((_, j) => `q${j + 1}`), 'class'].join(), ...lines].join('\n')}\n`;
}

const toAgreement = (latent) => agreementScale[Math.max(0, Math.min(4, Math.round(latent + 2)))];

/** Five-point questions. The groups differ in 60% of them. */
export function makeSurvey({ rows = 600, columns = 20, k = 4, seed = 1, ...rest }) {
  const random = makeRandom(seed);
  const questions = makeList(columns, (j) => {
    const overall = 0.4 * random.normal();
    const means = makeList(k, () => overall + (j < 0.6 * columns ? 1.1 * (random.integer(3) - 1) : 0));
    return (group) => toAgreement(means[group] + random.normal());
  });
  return makeCsv(random, questions, { rows, k, missing: 0.02, ...rest });
}

/** Items that a group buys with probability 0.45 if they are among its eight, and 0.04 otherwise. */
export function makeBaskets({ rows = 600, k = 4, seed = 1, ...rest }) {
  const random = makeRandom(seed);
  const items = makeList(
    Math.max(40, 8 * k + 8),
    (j) => (group) => Number(random.uniform() < (Math.floor(j / 8) === group ? 0.45 : 0.04)),
  );
  return makeCsv(random, items, { rows, k, ...rest });
}

/** Four measurements and four categories that tell the groups apart, beside skewed, uniform and categorical noise. */
export function makeMixed({ rows = 500, k = 3, seed = 1, ...rest }) {
  const random = makeRandom(seed);
  const measurements = makeList(4, (j) => {
    const means = makeList(k, () => 1.3 * random.normal());
    return (group) => (10 ** (j - 1) * (8 + means[group] + random.normal())).toPrecision(4);
  });
  const categories = makeList(4, (j) => {
    const modes = makeList(k, (group) => (j === 0 ? group % 5 : random.integer(5)));
    return (group) => `type ${'ABCDE'[random.uniform() < 0.6 ? modes[group] : random.integer(5)]}`;
  });
  const noise = [
    () => Math.exp(8 + 1.5 * random.normal()).toFixed(2),
    () => (18 + 60 * random.uniform()).toFixed(0),
    () => `region ${'ABCDEF'[random.integer(6)]}`,
  ];
  return makeCsv(random, [...measurements, ...categories, ...noise], { rows, k, ...rest });
}

/** Normal groups whose means lie on a circle in the first two columns, `gap` deviations from their neighbours. */
export function makeRing({ rows = 300, columns = 2, k = 3, gap = 5, seed = 1, ...rest }) {
  const random = makeRandom(seed);
  const phase = 2 * Math.PI * random.uniform();
  const radius = k > 1 ? gap / 2 / Math.sin(Math.PI / k) : 0;
  const axes = makeList(columns, (j) => (group) => {
    const mean = j < 2 ? radius * Math.sin(phase + (2 * Math.PI * group) / k + (j * Math.PI) / 2) : 0;
    return (mean + random.normal()).toFixed(3);
  });
  return makeCsv(random, axes, { rows, k, ...rest });
}

/** A survey whose answers all follow one normal trait. */
export function makeContinuum({ rows = 600, columns = 12, seed = 1 }) {
  const random = makeRandom(seed);
  let trait = 0;
  const questions = makeList(columns, (j) => () => {
    if (j === 0) trait = random.normal();
    return toAgreement(0.9 * trait + 0.8 * random.normal());
  });
  return makeCsv(random, questions, { rows, k: 1 });
}

/** The kinds of table that the tests and benchmarks use. Each takes `{ k, seed }`. */
export const plantedKinds = {
  survey: makeSurvey,
  baskets: makeBaskets,
  mixed: makeMixed,
  'unequal survey': (shape) => makeSurvey({ ...shape, sizeRatio: 6 }),
  'two measurements': makeRing,
};

/** Removes the last column. */
export const removeClass = (csv) => csv.replace(/,[^,\n]*$/gm, '');
