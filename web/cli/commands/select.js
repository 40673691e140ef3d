import { select } from '../../api/select.js';
import { dataFlags, openData, suggestClasses } from '../data.js';
import { showStage } from '../main-thread.js';
import { escapeForTerminal, formatTable, truncateText } from '../output.js';

/** @typedef {ReturnType<typeof select>} Result */

/** @param {Result} result */
function formatSingleRun({ runs: [run], scoreName }) {
  const rows = run.features.map((name, i) => [i + 1, name, Number(run.scores[i].toPrecision(4))]);
  return formatTable(['Rank', 'Feature', scoreName.replace(/^./, (letter) => letter.toUpperCase())], rows);
}

/** @param {Result} result */
function formatRunFrequencies({ runs }) {
  /** @type {Map<string, number[]>} */
  const ranks = new Map();
  for (const { features } of runs) {
    features.forEach((name, i) => ranks.set(name, [...(ranks.get(name) ?? []), i + 1]));
  }
  const rows = [...ranks]
    .map(([name, featureRanks]) => ({
      name,
      times: featureRanks.length,
      rank: featureRanks.reduce((a, b) => a + b) / featureRanks.length,
    }))
    .sort((a, b) => b.times - a.times || a.rank - b.rank)
    .map(({ name, times, rank }) => [name, times, rank.toFixed(1)]);
  return formatTable(['Feature', `Runs, of ${runs.length}`, 'Mean rank'], rows);
}

/** @param {Result} result */
function formatHeadline({ method, rows, candidates, runs, classColumn }) {
  const sizes = runs.map((run) => run.features.length).sort((a, b) => a - b);
  const formatRange = (/** @type {number[]} */ values) =>
    [...new Set([values[0], values.at(-1)])].join(' to ');
  const seeds = `${runs.length > 1 ? 'seeds' : 'seed'} ${formatRange(runs.map((run) => run.seed))}`;
  const ms = runs.reduce((sum, run) => sum + run.ms, 0).toFixed(0);
  const target = classColumn ? ` The class is "${escapeForTerminal(truncateText(classColumn))}".` : '';
  return `${method} chose ${formatRange(sizes)} of ${candidates} features from ${rows} rows (${seeds}, ${ms} ms).${target}`;
}

/** @type {import('../dispatch.js').Command} */
export default {
  operands: 'DATA',
  summary: 'Choose the features that matter',
  flags: {
    method: { value: 'M', help: 'The selector; gcaco+ by default' },
    size: { value: 'N', help: 'How many features to keep; the most, for a method that chooses its own size' },
    preset: { value: 'P', help: 'A named set of settings, such as teaching for gcaco' },
    runs: { value: 'N', help: 'How many runs, with successive seeds' },
    seed: { value: 'S', help: 'The first seed; 1 by default' },
    ...dataFlags,
  },
  takesSettings: true,
  async run({ operands, flags, settings }) {
    const { method, size, preset, runs, seed } = flags;
    const data = await openData(operands[0], flags);
    showStage('Selecting features');
    let result;
    try {
      result = select(data, { ...settings, method, size, preset, runs, seed });
    } catch (error) {
      throw suggestClasses(error, data);
    }
    const body = result.runs.length > 1 ? formatRunFrequencies(result) : formatSingleRun(result);
    const notes = result.notes.map(escapeForTerminal).join('\n');
    return { json: result, text: [formatHeadline(result), body, notes].filter(Boolean).join('\n\n') };
  },
};
