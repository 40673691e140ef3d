// The data sets that the picker offers, and where the bytes of each come from.
import { loadAsset, loadJson } from '../assets.js';
import { emit } from '../events.js';
import { pageState } from '../state.js';

/** @import { DataSet } from '#protocol' */

/**
 * @typedef {Pick<DataSet, 'id' | 'table' | 'title' | 'rows' | 'features' | 'classes' | 'kind'> & Partial<DataSet> & DataSetSource} DataSetEntry
 *
 * @typedef {object} DataSetSource How to read a data set. The views do not receive it.
 * @property {string} [name] Of the user's file.
 * @property {boolean} [added] It was added to the site with --data.
 * @property {string} [reading] Shared by tables that differ in their columns' roles alone.
 * @property {string} [file] In the site's data directory.
 * @property {Blob} [blob] Its bytes, once downloaded.
 * @property {import('../../api/read.js').ReadOptions} [options] How it is read.
 * @property {import('../../api/schema.js').TableSchema} [schema] The outcome of the first read, which later reads repeat.
 * @property {string} [appVersion] The version that last described the table.
 */

/** The picker's entries, by id. @type {Map<string, DataSetEntry>} */
const entriesById = new Map();
/** These and the drafts, by handle. @type {Map<string, DataSetEntry>} */
const entriesByHandle = new Map();

/** Settles when the catalogue has been read. */
export const catalogueLoaded = loadJson('data/catalogue.json').then(
  (/** @type {DataSetEntry[]} */ catalogue) => {
    for (const entry of catalogue) publishEntry(createDraft(entry));
  },
);

export const start = () => catalogueLoaded;

export const listDataSets = () =>
  [...entriesById.values()].map(
    // eslint-disable-next-line no-unused-vars -- Omits the keys of DataSetSource.
    ({ name, added, reading, file, blob, options, schema, appVersion, ...dataSet }) => dataSet,
  );

/** @param {string} id */
export const getEntry = (id) => entriesById.get(id);

/** @param {string} handle From `createDraft`. */
export const getDataSetId = (handle) => handle.slice(0, handle.lastIndexOf(' '));

/**
 * Assigns `entry` a new table handle, so that it can be read before it replaces an existing entry.
 * @param {Omit<DataSetEntry, 'table'>} entry
 * @returns {DataSetEntry}
 */
export function createDraft(entry) {
  const table = `${entry.id} ${++pageState.tableRevision}`;
  const draft = { ...entry, table, reading: entry.reading ?? table };
  entriesByHandle.set(draft.table, draft);
  return draft;
}

/**
 * Puts a draft in the picker, in place of the entry with its id. Runs on that data set restart.
 * @param {DataSetEntry} entry
 */
export function publishEntry(entry) {
  entriesByHandle.delete(entriesById.get(entry.id)?.table ?? '');
  entriesByHandle.set(entry.table, entry);
  entriesById.set(entry.id, entry);
  emit('dataSets', listDataSets());
}

/**
 * Deletes a draft, or removes an entry from the picker.
 * @param {DataSetEntry} entry
 */
export function discardEntry(entry) {
  entriesByHandle.delete(entry.table);
  if (entriesById.get(entry.id)?.table !== entry.table) return;
  entriesById.delete(entry.id);
  emit('dataSets', listDataSets());
}

/**
 * Returns what a worker needs to load the table `handle`. A bundled file is downloaded the first time.
 * @param {string} handle
 */
export async function loadTableSource(handle) {
  const entry = entriesByHandle.get(handle);
  if (!entry) throw new Error('That table is no longer open.');
  entry.blob ??= await loadAsset(`data/${entry.file}`);
  return {
    handle,
    reading: entry.reading,
    blob: entry.blob,
    options: entry.options ?? {},
    schema: entry.schema,
  };
}
