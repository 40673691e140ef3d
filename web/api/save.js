// Saving a result with all that led to it, and checking one.
import { loadUserFile } from '#files';
import { checkOrigin, createArgumentError, getTableHandle, parseClusterNames } from './arguments.js';
import { assignSummary, loadDataset, Table } from './data.js';
import { makeInputError } from './errors.js';
import { describeSchema } from './schema.js';
import { call } from './session.js';
import { version } from './version.js';
import {
  makeClusterResult,
  findDifference,
  makeSelectionResult,
  openWork,
  readWork,
  runWork,
  writeWork,
} from './saved-work.js';

/**
 * The saved-work file for what `cluster` or `select` gave on `table`.
 * @param {Table} table
 * @param {import('./cluster.js').Clustering | ReturnType<typeof import('./select.js').select>} result
 * @param {import('./export.js').NamesOption} [options] For a clustering.
 * @returns {Promise<Blob>}
 */
export async function save(table, result, { names } = {}) {
  getTableHandle(table);
  if (!result?.runs?.length)
    throw createArgumentError('result', 'what cluster() or select() returned', result);
  checkOrigin(table, result, { sameSchema: true });
  const { method, settings, runs } = result;
  const clusterNames = parseClusterNames(names);
  if ('best' in result) call('validateClusterNames', { clusterNames, clusterCount: result.k });
  else if (names !== undefined) throw createArgumentError('names', 'undefined for a selection', names);
  return writeWork({
    source: table.source,
    options: table.options,
    roles: table,
    schema: await describeSchema(call, table.handle),
    task: 'best' in result ? 'cluster' : 'select',
    method,
    settings: { ...settings, seed: String(runs[0].seed) },
    runs: runs.length,
    clusterNames,
    result:
      'best' in result
        ? makeClusterResult(result.runs, result.best.labels)
        : makeSelectionResult(result.runs),
  });
}

/**
 * Opens saved work: its table, and the job that was run on it.
 * @param {string | Blob} file Under Node, a path; or the file's contents.
 */
export async function reopen(file) {
  if (typeof file !== 'string' && ![Blob, URL].some((type) => file instanceof type))
    throw createArgumentError('file', 'a path or a Blob', file);
  const blob = file instanceof Blob ? file : await loadUserFile(file);
  if (!blob) throw makeInputError('fileNotFound')`There is no file called "${file}".`;
  const work = await readWork(blob, async (id) => (await loadDataset(id))?.blob);
  const table = new Table(work.source);
  assignSummary(table, await openWork(call, table.handle, work));
  const { task, method, settings, runs, result, appVersion, clusterNames } = work;
  return { table, task, method, settings, runs, result, appVersion, ...(clusterNames && { clusterNames }) };
}

/**
 * Reruns saved work, and reports whether its result is reproduced.
 * @param {string | Blob} file
 */
export async function replay(file) {
  const { table, result: saved, ...job } = await reopen(file);
  try {
    const result = await runWork(call, table.handle, job);
    const difference = saved
      ? findDifference(saved, result)
      : 'It was saved without a result, so there is none to check.';
    const notes =
      job.appVersion === version
        ? []
        : [
            `It was saved by version ${job.appVersion} and this is ${version}; a seed fixes a run only within one version.`,
          ];
    const { name, rows, features, classColumn, ignored } = table;
    const data = { name, bundled: table.source.id !== undefined, rows, features, classColumn, ignored };
    return { reproduced: difference === null, difference, notes, data, ...job, result };
  } finally {
    table.close();
  }
}
