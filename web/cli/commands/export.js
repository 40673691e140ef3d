import path from 'node:path';
import { cluster } from '../../api/cluster.js';
import { makeInputError } from '../../api/errors.js';
import {
  checkFormat,
  exportCentres,
  exportClusters,
  exportFeatures,
  exportRanking,
  exportTable,
} from '../../api/export.js';
import { save } from '../../api/save.js';
import { select } from '../../api/select.js';
import { workSuffix } from '../../api/saved-work.js';
import { dataFlags, openData, parseNames } from '../data.js';
import { showStage } from '../main-thread.js';
import { escapeForTerminal } from '../output.js';
import { writeFiles } from '../write-files.js';

/**
 * @typedef {import('../../api/data.js').Table} Table
 * @typedef {import('../../api/export.js').Exported} Exported
 */

/**
 * @typedef {object} ExportRequest
 * @property {Table} table
 * @property {Record<string, any>} job The method and its settings.
 * @property {Record<string, any>} flags
 * @property {(bytes: Uint8Array) => void} onChunk Appends to the first file.
 */

/**
 * @param {ExportRequest} request
 * @returns {Promise<Exported>}
 */
async function exportWork({ table, job, flags, onChunk }) {
  const file = await save(table, flags.task === 'cluster' ? cluster(table, job) : select(table, job), {
    names: parseNames(flags),
  });
  for await (const bytes of file.stream()) onChunk(bytes);
  return { files: [], notes: [] };
}

/**
 * What can be exported: the flags that only some kinds take, and the suffixes of the files' names.
 * @type {Record<string, { takes: string[], getSuffixes: (format: string, flags: Record<string, string>) => string[],
 *   make: (request: ExportRequest) => Exported | Promise<Exported> }>}
 */
const kinds = {
  table: {
    takes: ['as'],
    getSuffixes: (format) => [`-table.${format}`],
    make: ({ table, flags, onChunk }) => exportTable(table, { format: flags.as, onChunk }),
  },
  clusters: {
    takes: ['as', 'names'],
    getSuffixes: (format) => [`-clusters.${format}`],
    make: ({ table, job, flags, onChunk }) =>
      exportClusters(table, cluster(table, job), { format: flags.as, onChunk, names: parseNames(flags) }),
  },
  centres: {
    takes: ['names'],
    getSuffixes: () => ['-centres.csv'],
    make: ({ table, job, flags }) => exportCentres(table, cluster(table, job), { names: parseNames(flags) }),
  },
  ranking: {
    takes: [],
    getSuffixes: () => ['-ranking.csv'],
    make: ({ table, job }) => exportRanking(table, job),
  },
  features: {
    takes: ['as', 'train-share', 'all-rows'],
    getSuffixes: (format, flags) =>
      (flags['all-rows'] ? ['features'] : ['train', 'test']).map((part) => `-${part}.${format}`),
    make: ({ table, job, flags: { as: format, 'train-share': fraction, 'all-rows': allRows } }) =>
      exportFeatures(table, {
        ...job,
        format,
        trainShare: fraction && Number(fraction),
        allRows: Boolean(allRows),
      }),
  },
  work: { takes: ['task', 'names'], getSuffixes: () => [workSuffix], make: exportWork },
};

/**
 * @param {string} what
 * @param {Record<string, string>} flags
 */
function checkFlagValues(what, { as: format, task, names, 'train-share': fraction }) {
  checkFormat('--as', format);
  if (what === 'work' && task !== 'cluster' && task !== 'select')
    throw makeInputError('invalidFlagValue')`Say which work to save: --task cluster or --task select.`;
  if (task === 'select' && names !== undefined)
    throw makeInputError('conflictingFlags')`--names is for --task cluster.`;
  if (fraction !== undefined && !(Number(fraction) > 0 && Number(fraction) < 1))
    throw makeInputError(
      'invalidFlagValue',
    )`--train-share takes a number between 0 and 1, not "${fraction}".`;
}

/** @type {import('../dispatch.js').Command} */
export default {
  operands: 'WHAT DATA',
  summary: `Write files: WHAT is ${Object.keys(kinds).join(', ')}`,
  flags: {
    out: { value: 'FOLDER', help: 'Where to write; the current folder by default' },
    force: { help: 'Replace files that exist' },
    as: { value: 'csv|arff', help: 'For table, clusters and features; csv by default' },
    'train-share': {
      value: 'X',
      help: 'For features: the share of rows to choose on; two thirds by default',
    },
    'all-rows': {
      help: 'For features: one file, chosen on all of its rows, instead of a training and a test file',
    },
    names: { value: 'A,B,C', help: 'For clusters, centres and work: the names of the clusters, in order' },
    task: { value: 'cluster|select', help: 'For work: what to run and save' },
    ...dataFlags,
  },
  takesSettings: true,
  async run({ operands: [what, data], flags, settings }) {
    if (!Object.hasOwn(kinds, what))
      throw makeInputError(
        'invalidOperands',
      )`Cannot export "${what}". Choose from ${Object.keys(kinds).join(', ')}.`;
    const unusedFlags = Object.values(kinds)
      .flatMap(({ takes }) => takes)
      .filter((flag) => flag in flags && !kinds[what].takes.includes(flag));
    if (what === 'table') unusedFlags.push(...Object.keys(settings));
    if (unusedFlags.length > 0)
      throw makeInputError('unknownFlag')`export ${what} has no use for --${unusedFlags[0]}.`;
    checkFlagValues(what, flags);
    const table = await openData(data, flags);
    const suffixes = kinds[what].getSuffixes(flags.as ?? 'csv', flags);
    const paths = suffixes.map((suffix) => path.join(flags.out ?? '.', table.stem + suffix));
    const options = { force: Boolean(flags.force), inputFiles: [data], createDirectories: true };
    const notes = await writeFiles(paths, options, async (append) => {
      showStage(`Exporting ${what}`);
      const exported = await kinds[what].make({
        table,
        job: settings,
        flags,
        onChunk: (bytes) => append(0, bytes),
      });
      exported.files.forEach(({ text }, i) => append(i, text));
      return exported.notes;
    });
    return {
      json: { files: paths, notes },
      text: [...paths.map((file) => `Wrote ${file}`), ...notes].map(escapeForTerminal).join('\n'),
    };
  },
};
