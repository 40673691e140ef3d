import os from 'node:os';
import { isatty } from 'node:tty';
import { compare, presets } from '../../api/compare.js';
import { InputError, makeInputError } from '../../api/errors.js';
import { dataFlags, openData, suggestClasses } from '../data.js';
import { createInterruptSignal, finishWork, printLine, showStage } from '../main-thread.js';
import { escapeForTerminal, formatTable } from '../output.js';
import { writeFiles } from '../write-files.js';

/** @import * as Protocol from '#protocol' */

/** The flags that write a file, and the format of each. */
const exports = /** @type {const} */ ([
  ['csv', 'csv', 'Write the results as CSV'],
  ['markdown', 'markdown', 'Write the tables as Markdown'],
  ['latex', 'latex', 'Write the tables as LaTeX'],
  ['html', 'html', 'Write a report with its figures, in one file'],
  ['scores-csv', 'scores', 'Write the score of every split or run'],
  ['splits-csv', 'splits', 'Write which rows each split trains and tests on'],
]);

/** @param {string | undefined} list */
const splitList = (list) => list?.split(',').map((item) => item.trim());

/**
 * Reads `gcaco:theta=0.5:ants=20`.
 * @param {string} text
 */
function parseMethod(text) {
  const [id, ...pairs] = text.split(':');
  const settings = pairs.map((pair) => pair.split('='));
  if (settings.some((pair) => pair.length !== 2)) {
    throw makeInputError(
      'invalidFlagValue',
    )`A method with settings looks like gcaco:theta=0.5:ants=20, not "${text}".`;
  }
  return { ...Object.fromEntries(settings), id };
}

/**
 * Reads `theta=0.2,0.4` or `size=5:40:5`.
 * @param {string} text
 */
function parseSweep(text) {
  const [, setting, list = ''] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  const numbers = list.split(/[,:]/).map((item) => (item.trim() ? Number(item) : NaN));
  const [from, to, step = 1] = numbers;
  const count = Math.floor((to - from) / step + 1e-9) + 1;
  const isRange = list.includes(':');
  const badRange = isRange && (list.includes(',') || numbers.length > 3 || !(count > 1 && count <= 1000));
  if (!numbers.every(Number.isFinite) || badRange) {
    throw makeInputError(
      'invalidFlagValue',
    )`A sweep looks like theta=0.2,0.4,0.6 or size=5:40:5 (from, to, step), not "${text}".`;
  }
  const range = () => Array.from({ length: count }, (_, i) => Number((from + i * step).toPrecision(12)));
  return { setting, values: isRange ? range() : numbers };
}

/** @param {import('../../api/scheduler.js').Progress} progress */
function showJobProgress({ done, total, secondsLeft }) {
  const left = secondsLeft === null ? '' : `, about ${Math.ceil(secondsLeft)} s left`;
  showStage(`${done} of ${total} jobs${left}`);
}

/** @param {Protocol.ReportCell} cell */
function formatCell({ text, spread, rank, published, mark }) {
  const sign = { best: ' *', tied: ' =', pending: ' …' }[/** @type {string} */ (mark)] ?? '';
  return text + (spread && ` ± ${spread}`) + (rank && ` (${rank})`) + sign + (published && ` [${published}]`);
}

/** @param {Protocol.ReportBlock} block */
function formatBlock({ title, table: figures, notes, folded }) {
  if (folded || (!figures && notes.length === 0)) return [];
  const rows = figures?.rows.map((row) => row.map(formatCell)) ?? [];
  return [
    escapeForTerminal(title),
    ...(figures ? [formatTable(figures.headings, rows)] : []),
    ...notes.map(escapeForTerminal),
  ].join('\n');
}

/** @param {Protocol.Report} report */
function formatReport({ title, protocol, sections, failures, notes }) {
  const legend =
    'Mean ± sd (rank); * the best; = cannot be told from the best; [as published]; … unfinished.';
  const body = sections.flatMap(({ name, blocks, verdict }) => [
    `== ${escapeForTerminal(name)} ==`,
    ...blocks.flatMap(formatBlock),
    escapeForTerminal(verdict),
  ]);
  const remarks = [...failures, ...notes].map(escapeForTerminal).join('\n');
  return [`${escapeForTerminal(title)}\n${protocol}\n${legend}`, ...body, remarks]
    .filter(Boolean)
    .join('\n\n');
}

/** @param {import('../dispatch.js').Arguments} args */
async function runComparison({ operands, flags, settings }) {
  const sizes = splitList(flags.size) ?? [];
  if (sizes.length > 1 && sizes.length !== operands.length) {
    throw makeInputError(
      'invalidFlagValue',
    )`--size ${flags.size} must be one size, or one for each of the ${operands.length} data sets.`;
  }
  const data = [];
  for (const [i, name] of operands.entries()) {
    data.push({ name, table: await openData(name, flags), size: sizes.length > 1 ? sizes[i] : undefined });
  }

  const tableWithoutClass = data.find(({ table }) => table.classColumn === null)?.table;

  showStage('Comparing');
  const protocolFlags = [
    'splits',
    'train-share',
    'folds',
    'repeats',
    'stratify',
    'measure',
    'runs',
    'seed',
    'preset',
  ];
  const comparison = await compare(data, {
    ...settings,
    ...Object.fromEntries(protocolFlags.map((flag) => [flag, flags[flag]])),
    methods: splitList(flags.methods)?.map(parseMethod),
    classifiers: splitList(flags.classifiers),
    size: sizes.length > 1 ? undefined : flags.size,
    sweep: flags.sweep === undefined ? undefined : parseSweep(flags.sweep),
    threads: flags.threads ?? Math.min(os.availableParallelism(), 8),
    useWorker: true,
    signal: createInterruptSignal(),
    onProgress: isatty(2) ? showJobProgress : undefined,
  });
  if (comparison.complete && comparison.results.every(({ error }) => error)) {
    const [first] = comparison.results;
    const diagnostic = comparison.errors.find(({ message }) => message === first.error);
    throw suggestClasses(new InputError(String(first.error), diagnostic), tableWithoutClass);
  }
  return comparison;
}

/** @type {import('../dispatch.js').Command} */
export default {
  operands: '[DATA...]',
  summary: 'Compare selectors or clustering methods, sweep a setting, or rerun a paper',
  flags: {
    methods: {
      value: 'A,B',
      help: 'Selectors or clustering methods, each with any settings: gcaco:theta=0.5',
    },
    classifiers: { value: 'C,D', help: 'The classifiers that score each subset; all five by default' },
    size: {
      value: 'N',
      help: 'Features to keep, or one size for each data set: 6,24. By default ω for each group',
    },
    splits: { value: 'N', help: 'Random splits; 10 by default' },
    'train-share': { value: 'X', help: 'The part of the rows for training; 2/3 by default' },
    folds: { value: 'K', help: 'Use stratified K-fold cross-validation in place of random splits' },
    repeats: { value: 'N', help: 'Repeats of the cross-validation; 1 by default' },
    stratify: { value: 'on|off', help: 'Keep the class shares in each part; on by default' },
    measure: { value: 'M', help: 'accuracy (the default), balanced-accuracy or macro-f1' },
    runs: { value: 'N', help: 'Runs of each clustering method; 100 by default' },
    seed: { value: 'S', help: 'The first seed; 1 by default' },
    sweep: { value: 'SETTING=VALUES', help: 'Vary a setting: theta=0.2,0.4,0.6 or size=5:40:5' },
    preset: { value: 'P', help: `A paper's experiment: ${presets.map(({ id }) => id).join(', ')}` },
    threads: { value: 'N', help: 'By default one for each core, up to 8' },
    ...Object.fromEntries(exports.map(([flag, , help]) => [flag, { value: 'FILE', help }])),
    force: { help: 'Replace files that exist' },
    ...dataFlags,
  },
  takesSettings: true,
  async run({ operands, flags, settings }) {
    if (operands.length === 0 && !flags.preset)
      throw makeInputError('invalidOperands')`compare needs DATA, or a --preset. Add --help for more.`;
    const targets = exports.filter(([flag]) => flag in flags);
    const files = targets.map(([flag]) => flags[flag]);
    const options = { force: Boolean(flags.force), inputFiles: operands };
    const comparison = await writeFiles(files, options, async (append) => {
      const outcome = await runComparison({ operands, flags, settings });
      // An interrupted comparison prints its results so far, and writes no file.
      if (!outcome.complete) finishWork();
      else for (const [i, [, format]] of targets.entries()) append(i, await outcome.export(format));
      return outcome;
    });
    const report = comparison.report();
    if (flags.json)
      for (const failure of report.failures) await printLine('stderr', [escapeForTerminal(failure)]);
    const verdicts = report.sections.map(({ name, verdict }) => ({ on: name, verdict }));
    const json = { ...comparison, verdicts, notes: report.notes };
    return { json, text: formatReport(report), exitCode: comparison.complete ? 0 : 130 };
  },
};
