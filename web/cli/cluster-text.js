// What the cluster command prints.
import { escapeForTerminal, formatTable, truncateText } from './output.js';

/** @typedef {import('../api/cluster.js').Clustering} Clustering */

/** For the tables with a row for each class or a column for each cluster. */
const matrixLimits = { maxRowCount: 50, maxColumnCount: 31 };

const maxAssignedRowCount = 2000;

/** @param {number | null} value */
const formatNumber = (value) =>
  value === null ? '-' : value !== 0 && Math.abs(value) < 0.0005 ? value.toExponential(2) : value.toFixed(3);

/** @param {number} k */
const makeClusterNames = (k) => Array.from({ length: k }, (_, l) => `Cluster ${l + 1}`);

/** @param {import('../api/cluster.js').ClusterTrait} trait */
function formatTrait({ column, category, inside, outside }) {
  const roundValue = (/** @type {number} */ value) => Number(value.toPrecision(3));
  return category === null
    ? `${truncateText(column)} ${roundValue(inside)} (others ${roundValue(outside)})`
    : `${truncateText(column)}=${truncateText(category)} ${Math.round(100 * inside)}% (others ${Math.round(100 * outside)}%)`;
}

/** @param {import('../api/cluster.js').ClusterIndices} indices */
const formatSampleNote = ({ silhouetteSampled, silhouetteRows }) =>
  silhouetteSampled ? `The silhouette is that of a sample of ${silhouetteRows} rows.` : '';

/** @param {Clustering} result */
export function formatClustering(result) {
  const { method, k, runs, best, notes } = result;
  const { confusion } = best;
  const indices = result.indices();
  const agreement = confusion ? ['Corrected Rand', 'NMI', 'Misclassified'] : [];
  const scores = runs.map((run) => [
    run.seed,
    formatNumber(run.objective),
    ...(confusion ? [formatNumber(run.ari), formatNumber(run.nmi), run.misclassified ?? '-'] : []),
    run.ms.toFixed(1),
  ]);
  const profiles = result
    .profiles(3)
    .map(({ size, traits }, l) => [l + 1, size, traits.map(formatTrait).join('; ')]);
  const counts = confusion?.classes.map((name, c) => [truncateText(name), ...confusion.counts[c]]);
  return [
    `${method} on ${best.labels.length} rows, k = ${k}.`,
    formatTable(['Seed', 'Objective', ...agreement, 'ms'], scores),
    runs.length > 1 && `The best run is seed ${best.seed}.`,
    formatTable(['Cluster', 'Rows', 'What sets it apart'], profiles, { maxRowCount: 200 }),
    counts && formatTable(['Class', ...makeClusterNames(k)], counts, matrixLimits),
    `Silhouette ${formatNumber(indices.silhouette)}, partition coefficient ${formatNumber(indices.partitionCoefficient)}, ` +
      (best.bic === null ? `Xie–Beni ${formatNumber(indices.xieBeni)}.` : `BIC ${formatNumber(best.bic)}.`),
    [formatSampleNote(indices), ...notes].filter(Boolean).map(escapeForTerminal).join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** @param {ReturnType<Clustering['stability']>} stability */
export function formatStability({ jaccard, resamples, sentence }) {
  const rows = jaccard.map((index, l) => [l + 1, index.toFixed(2)]);
  return [
    sentence,
    formatTable(['Cluster', `Stability: mean Jaccard index over ${resamples} resamples`], rows, {
      maxRowCount: 200,
    }),
  ].join('\n\n');
}

/**
 * @param {ReturnType<Clustering['assign']>} assigned
 * @param {number} k
 */
export function formatAssignedRows({ labels, memberships, unseen }, k) {
  const rows = labels
    .slice(0, maxAssignedRowCount)
    .map((label, i) => [i + 1, label + 1, ...memberships[i].map((membership) => membership.toFixed(3))]);
  const note = unseen ? `\n\nCells with a category that the clustered table does not have: ${unseen}.` : '';
  return (
    formatTable(['New row', 'Label', ...makeClusterNames(k)], rows, {
      maxColumnCount: matrixLimits.maxColumnCount,
      rowCount: labels.length,
    }) + note
  );
}

/** @param {import('../api/cluster-trials.js').SweepResult} sweep */
export function formatSweep({ method, criterion, points, oneClusterCriterion, suggested }) {
  const classes = points[0].ari !== null;
  const usesBic = criterion === 'bic';
  const rows = points.map((point) => [
    point.k,
    ...[point.objective, point.criterion, point.nullCriterion].map(formatNumber),
    ...(usesBic ? [point.silhouette] : [point.partitionCoefficient, point.xieBeni]).map(formatNumber),
    ...(classes ? [point.ari, point.nmi].map(formatNumber) : []),
  ]);
  const headings = usesBic
    ? ['k', 'Objective', 'BIC', 'Shuffled', 'Silhouette']
    : ['k', 'Objective', 'Silhouette', 'Shuffled', 'Partition coefficient', 'Xie–Beni'];
  const conclusion = !usesBic
    ? `The silhouette is highest at k = ${suggested}.`
    : suggested === 1
      ? `No groups were found: the BIC is lowest at k = 1, where it is ${formatNumber(oneClusterCriterion)}.`
      : `The BIC is lowest at k = ${suggested}. For one cluster it is ${formatNumber(oneClusterCriterion)}.`;
  const collapsed = points.filter((point) => point.collapsed).map((point) => point.k);
  return [
    `${method}, for each k.`,
    formatTable(classes ? [...headings, 'Corrected Rand', 'NMI'] : headings, rows),
    suggested && conclusion,
    `Shuffled is the ${usesBic ? 'BIC' : 'silhouette'} with each column shuffled: what data without groups would score.`,
    collapsed.length && `Centres coincide at k = ${collapsed.join(', ')}; those are never suggested.`,
    formatSampleNote(points[0]),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** @param {import('../api/cluster-trials.js').RaceResult} race */
export function formatRace({ lanes, k, budget, seeds, lowest, rule }) {
  const rows = lanes.map(({ label, hits, meanCost, spent }) => [
    label,
    hits,
    formatNumber(meanCost),
    (spent.reduce((a, b) => a + b) / seeds).toFixed(0),
  ]);
  return [
    `k = ${k}, with a budget of ${budget} evaluations. The lowest cost found is ${formatNumber(lowest)}.`,
    formatTable(['Lane', `Seeds at the lowest, of ${seeds}`, 'Mean cost', 'Mean evaluations'], rows),
    rule,
  ].join('\n\n');
}
