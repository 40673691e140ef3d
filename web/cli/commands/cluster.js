import { cluster, race, sweepK } from '../../api/cluster.js';
import { makeInputError } from '../../api/errors.js';
import { exportReport } from '../../api/report.js';
import {
  formatAssignedRows,
  formatClustering,
  formatRace,
  formatStability,
  formatSweep,
} from '../cluster-text.js';
import { dataFlags, openData, parseNames } from '../data.js';
import { showStage } from '../main-thread.js';
import { escapeForTerminal } from '../output.js';
import { writeFiles } from '../write-files.js';

/**
 * @typedef {import('../../api/data.js').Table} Table
 * @typedef {Record<string, string>} Texts
 */

/**
 * @param {Table} table
 * @param {Texts} flags
 * @param {Texts} settings
 */
function runSweep(table, { sweep, method, runs, k }, settings) {
  const [, from, to] = /^(\d+)-(\d+)$/.exec(sweep) ?? [];
  if (!from)
    throw makeInputError('invalidFlagValue')`--sweep takes a range of k such as 2-10, not "${sweep}".`;
  if (k) throw makeInputError('conflictingFlags')`Give --k or --sweep, not both.`;
  showStage('Sweeping k');
  const json = sweepK(table, { ...settings, method, runs, from, to });
  return { json, text: formatSweep(json) };
}

/**
 * @param {Table} table
 * @param {Texts} flags
 * @param {Texts} settings
 */
function runRace(table, { method, runs, budget }, settings) {
  const lanes = method?.split(',').map((lane) => ({
    method: lane.replace(/:restarts$/, ''),
    restarts: lane.endsWith(':restarts'),
  }));
  showStage('Racing');
  const json = race(table, { ...settings, lanes, budget, seeds: runs });
  return { json, text: formatRace(json) };
}

/**
 * @param {Table} table
 * @param {Texts} flags
 * @param {Texts} settings
 * @param {(result: import('../../api/cluster.js').Clustering) => void} [onResult]
 */
async function runClustering(table, flags, settings, onResult) {
  // New rows need no class, and are matched to the features by name.
  const { separator, decimal, missing, encoding } = flags;
  const newRows =
    flags.assign && (await openData(flags.assign, { separator, decimal, missing, encoding, class: 'none' }));
  showStage('Clustering');
  const result = cluster(table, { ...settings, method: flags.method, runs: flags.runs });
  const assigned = newRows ? result.assign(newRows) : undefined;
  onResult?.(result);
  if (flags.stability) showStage('Resampling');
  const stability = flags.stability ? result.stability() : undefined;
  const parts = flags.json
    ? []
    : [
        formatClustering(result),
        stability && formatStability(stability),
        assigned && formatAssignedRows(assigned, result.k),
      ];
  const verdict = stability && { code: stability.verdict, sentence: stability.sentence };
  return {
    json: { ...result, stability: stability?.jaccard, verdict, assigned },
    text: parts.filter(Boolean).join('\n\n'),
  };
}

/**
 * Clusters as `runClustering` does, and writes the report to `flags.html`.
 * @param {Table} table
 * @param {Texts} flags
 * @param {Texts} settings
 * @param {string} dataFile
 */
async function runWithReport(table, flags, settings, dataFile) {
  const options = { force: Boolean(flags.force), inputFiles: [dataFile, flags.assign].filter(Boolean) };
  const { json, text } = await writeFiles([flags.html], options, (append) =>
    runClustering(table, flags, settings, (result) => {
      showStage('Writing the report');
      append(0, exportReport(table, result, { names: parseNames(flags) }).files[0].text);
    }),
  );
  return { json, text: `${text}\n\nWrote ${escapeForTerminal(flags.html)}` };
}

/** @type {import('../dispatch.js').Command} */
export default {
  operands: 'DATA',
  summary: 'Cluster the rows',
  flags: {
    method: { value: 'M', help: 'The method; glca by default' },
    k: { value: 'K', help: 'How many clusters; by default the number of classes, or chosen by BIC' },
    runs: { value: 'N', help: 'How many runs, with successive seeds' },
    seed: { value: 'S', help: 'The first seed; 1 by default' },
    assign: { value: 'FILE', help: 'Also assign the rows of FILE to the best clustering' },
    stability: { help: 'Also resample the rows, and say whether the groups are real' },
    html: {
      value: 'FILE',
      help: 'Also write a report: verdict, choice of k, map, profiles, data and method',
    },
    names: { value: 'A,B,C', help: 'For --html: the names of the clusters, in order' },
    force: { help: 'For --html: replace the file if it exists' },
    sweep: { value: 'A-B', help: 'Judge each k from A to B' },
    race: {
      help: 'Race methods on one budget, over 100 seeds; --method fkm:restarts,tabu names other lanes',
    },
    budget: { value: 'N', help: "The race's cost evaluations; those of one gfkm run by default" },
    ...dataFlags,
  },
  takesSettings: true,
  async run({ operands, flags, settings }) {
    const modes = ['assign', 'sweep', 'race'].filter((flag) => flag in flags);
    if (modes.length > 1)
      throw makeInputError('conflictingFlags')`Give --${modes[0]} or --${modes[1]}, not both.`;
    const resultFlag = ['stability', 'html'].find((flag) => flag in flags);
    if (resultFlag && ('sweep' in flags || flags.race))
      throw makeInputError('conflictingFlags')`Give --${resultFlag} or --${modes[0]}, not both.`;
    if (flags.html === '') throw makeInputError('invalidFlagValue')`--html takes the name of a file.`;
    const reportFlag = ['names', 'force'].find((flag) => flag in flags);
    if (reportFlag && !flags.html) throw makeInputError('conflictingFlags')`--${reportFlag} is for --html.`;
    if (flags.budget && !flags.race) throw makeInputError('conflictingFlags')`--budget is for --race.`;
    const table = await openData(operands[0], flags);
    const values = { ...settings, k: flags.k, seed: flags.seed };
    if (flags.html) return runWithReport(table, flags, values, operands[0]);
    return ('sweep' in flags ? runSweep : flags.race ? runRace : runClustering)(table, flags, values);
  },
};
