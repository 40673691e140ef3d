// The answers to docs/worksheet.md, question by question, from the runs that its links open.
import { cluster, compare, open, race, startClustering, startSelection } from '../api/index.js';

/** @typedef {(seed: number) => Promise<string[]>} Part */

/** @param {number[]} values */
const computeSum = (values) => values.reduce((total, value) => total + value, 0);

/** @param {(string | number)[][]} centres */
const formatCentres = (centres) =>
  centres.map((centre) => `(${centre.map((x) => Number(Number(x).toFixed(2))).join(', ')})`).join(' and ');

/**
 * Steps a clustering to the end of the next phase of this name.
 * @param {import('../api/cluster.js').ClusterRun} run
 * @param {string} phase
 */
function stepThroughPhase(run, phase) {
  for (;;) {
    const status = run.step().status();
    if (status.phaseComplete && status.phase.toLowerCase() === phase) return status;
  }
}

/** @type {Part} */
async function answerKMeans(seed) {
  const run = startClustering(await open('four-points'), {
    method: 'kmeans',
    scale: 'none',
    start: 'random',
    seed,
  });
  stepThroughPhase(run, 'assign');
  const assigned = run.result().best;
  stepThroughPhase(run, 'update');
  const moved = run.result().best;
  const { centers, objective } = run.finish().result().best;
  return [
    `From ${formatCentres(assigned.centers)}, A to D join clusters ${assigned.labels.map((label) => label + 1).join(', ')}. The cost is ${assigned.objective.toPrecision(4)}.`,
    `${formatCentres(moved.centers)}.`,
    `${formatCentres(centers)}, at a cost of ${objective.toPrecision(4)}. Each step picks the best labels for the centres, or the best centres for the labels.`,
  ];
}

/** @type {Part} */
async function answerLocalOptima(seed) {
  const { runs, best } = cluster(await open('soybean-four'), { method: 'fkm', seed, runs: 5 });
  const [first, ...others] = runs.map(
    (run) =>
      `seed ${run.seed}: cost ${run.objective.toFixed(1)}, corrected Rand ${run.ari?.toFixed(2)}, ${run.misclassified} misclassified`,
  );
  return [
    `For ${first}.`,
    `For ${others.join('; ')}. Seed ${best.seed} has the lowest cost.`,
    'Take the lowest cost. It often agrees best with the classes, but need not.',
  ];
}

/** @type {Part} */
async function answerEvolution(seed) {
  const table = await open('soybean-four');
  const run = startClustering(table, { method: 'gfkm', seed });
  const { parents, children } = stepThroughPhase(run, 'select');
  const fitnesses = parents.map(({ fitness }) => fitness);
  const drawn = new Set(children.filter(({ elite }) => !elite).map(({ parent }) => parent));
  const unselected = cluster(table, { method: 'gfkm', seed, selection: 'off' }).best;
  const { lanes } = race(table, { seed });
  return [
    `${((100 * Math.max(...fitnesses)) / computeSum(fitnesses)).toFixed(1)}%.`,
    `${drawn.size} different parents.`,
    `${run.finish().result().best.objective.toFixed(1)} with selection, and ${unselected.objective.toFixed(1)} without. Over many seeds it does not help on this table: it costs variety.`,
    `${lanes.map(({ label, hits }) => `${label}: ${hits}`).join('; ')}. The genetic method does far more work than one run.`,
  ];
}

/** @type {Part} */
async function answerAnts(seed) {
  const tiny = startSelection(await open('tiny-colony'), {
    method: 'gcaco',
    ants: 3,
    iterations: 5,
    omega: 1,
    seed,
  });
  const [first, second] = tiny.nextIteration().explain(0);
  const candidateTexts = second.candidates.map(
    ({ feature, relevance, redundancy, share }) =>
      `${feature} ${relevance.toFixed(2)} − ${redundancy.toFixed(2)}, share ${(100 * share).toFixed(0)}%`,
  );
  const { walks, pheromone } = tiny.nextIteration().colony();

  const spam = startSelection(await open('spambase'), { method: 'gcaco', preset: 'teaching', seed });
  const formatMeanQuality = () => {
    const qualities = spam.colony().walks.map(({ quality }) => quality);
    return (computeSum(qualities) / qualities.length).toPrecision(3);
  };
  spam.nextIteration().nextIteration();
  const early = formatMeanQuality();
  const { features } = spam.finish().result();
  return [
    `${first.feature}, with q = ${first.q.toFixed(2)}: ${first.greedy ? 'greedy' : 'by the wheel'}.`,
    `${second.feature}. The candidates: ${candidateTexts.join('; ')}.`,
    `${walks.map(({ picks, quality }, i) => `Ant ${i + 1}: ${picks.join(', ')} (${quality.toPrecision(3)})`).join('. ')}. height then has ${pheromone[tiny.features.indexOf('height')].toPrecision(3)}.`,
    `${features.slice(0, 3).join(', ')}. The mean separability goes from ${early} to ${formatMeanQuality()}.`,
  ];
}

/** @type {Part} */
async function answerComparison(seed) {
  const methods = ['gcaco', 'fisher', 'relieff', 'random'];
  const study = await compare(['sonar'], { methods, classifiers: ['svm'], size: 10, seed });
  const ranked = [...study.results].sort((a, b) => Number(b.mean) - Number(a.mean));
  return [
    `${ranked.map(({ method, mean, std }) => `${method} ${mean?.toFixed(1)} ± ${std?.toFixed(1)}`).join('; ')}.`,
    study.report().sections[0].verdict,
  ];
}

/**
 * One answer for each question, in order.
 * @param {number} seed
 */
export async function makeAnswerKey(seed) {
  const answers = [];
  for (const part of [answerKMeans, answerLocalOptima, answerEvolution, answerAnts, answerComparison])
    answers.push(...(await part(seed)));
  return answers;
}
