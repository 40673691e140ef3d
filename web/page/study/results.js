// Finished jobs, which survive a reload. They end with the browser tab, or with their table.
import { version } from '../../api/version.js';
import { readItems, writeItems } from '../services/derived.js';
import { getDataSetId, getEntry } from '../services/tables.js';

/**
 * @typedef {import('../../api/scheduler.js').Design} Design
 * @typedef {import('../../api/scheduler.js').JobResult} JobResult
 */

const storageKey = `job results ${version}`;
const maxStoredResults = 4000;

/** By key, oldest first. @type {Map<string, JobResult>} */
export const results = new Map();

/** The ids of each job's data sets, by its key. Tables with equal contents share jobs. @type {Map<string, Set<string>>} */
const dataSetsByJob = new Map();
/** The ids of the data sets that have been run on. @type {Set<string>} */
const usedDataSetIds = new Set();
/** By table handle. @type {Map<string, import('#protocol').DataSetInfo>} */
const factsByTable = new Map();

/**
 * @param {string} key
 * @param {string} dataSetId
 */
export function registerJob(key, dataSetId) {
  dataSetsByJob.set(key, (dataSetsByJob.get(key) ?? new Set()).add(dataSetId));
}

/** Call it once, after the user's tables have been restored. */
export function restoreResults() {
  const items = /** @type {{ dataSetId: string, result: JobResult }[]} */ (readItems(storageKey));
  for (const { dataSetId, result } of items) {
    results.set(result.key, result);
    registerJob(result.key, dataSetId);
    usedDataSetIds.add(dataSetId);
  }
  addEventListener('pagehide', saveResults);
}

/** @param {string} dataSetId */
export function deleteResults(dataSetId) {
  for (const [key, ids] of dataSetsByJob) {
    if (!ids.delete(dataSetId) || ids.size > 0) continue;
    dataSetsByJob.delete(key);
    results.delete(key);
  }
  for (const handle of factsByTable.keys())
    if (handle.startsWith(`${dataSetId} `)) factsByTable.delete(handle);
}

/** Stores the newest results. Failed jobs are left out, so they run again after a reload. */
export function saveResults() {
  /** @type {(value: unknown) => unknown} */
  const toJsonValue = (value) => {
    if (ArrayBuffer.isView(value))
      return Array.from(/** @type {import('../../api/messages.js').NumericArray} */ (value));
    if (Array.isArray(value)) return value.map(toJsonValue);
    return value instanceof Object
      ? Object.fromEntries(Object.entries(value).map(([name, item]) => [name, toJsonValue(item)]))
      : value;
  };
  const isSuccessful = (/** @type {JobResult} */ { error, selection }) =>
    !error && !selection?.classifiers?.some((scored) => scored?.error);
  const items = [...results.values()]
    .filter(isSuccessful)
    .slice(-maxStoredResults)
    .flatMap((result) =>
      [...(dataSetsByJob.get(result.key) ?? [])].map((dataSetId) => ({
        dataSetId,
        result: toJsonValue(result),
      })),
    );
  writeItems({ key: storageKey, items });
}

/**
 * Returns `design` with its tables' facts. Unless `isRequired`, a bundled table that has no results
 * is not downloaded, and gets a placeholder.
 * @param {import('../../api/messages.js').AsyncCall} call
 * @param {Design} design
 * @param {boolean} isRequired
 * @returns {Promise<Design>}
 */
export async function addTableFacts(call, design, isRequired) {
  const data = [];
  for (const entry of design.data) {
    const { table } = entry;
    const id = getDataSetId(table);
    const own = getEntry(id)?.own;
    if (!factsByTable.has(table) && (isRequired || own || usedDataSetIds.has(id))) {
      factsByTable.set(table, await call('describeStudyData', { table }));
      if (!own) usedDataSetIds.add(id);
    }
    data.push({ ...entry, facts: factsByTable.get(table) ?? { hash: table } });
  }
  return { ...design, data };
}
