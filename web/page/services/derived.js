// Lists whose items derive from a data set: the log of runs, the tabs' setups and a study's results. They survive a
// reload. An item from a user's table is stored in that table's encrypted record, and nowhere else.
import { storeDerived } from '../user-data/encrypted-store.js';
import { diagnostics } from '../diagnostics.js';
import { loadValue, saveValue, removeEntries } from './session.js';
import { getEntry } from './tables.js';

/**
 * @typedef {{ dataSetId: string }} Item
 * @typedef {Record<string, [index: number, item: Item][]>} Lists By key.
 */

/** For each of the user's open tables, by id. @type {Map<string, Lists>} */
const listsByTable = new Map();
/** The ids of the tables with a write that has not started yet. @type {Set<string>} */
const queuedWrites = new Set();

/** Version 0.2.0 wrote these entries as plain text, and a tab that reloads into this version still has them. */
export const start = () => removeEntries(/^(log|own setups|study results .*)$/);

/**
 * @param {string} id
 * @param {Lists} lists
 */
export const restoreLists = (id, lists) => listsByTable.set(id, lists);

/** @param {string} id */
export const deleteLists = (id) => listsByTable.delete(id);

/** @param {string} id */
function queueWrite(id) {
  if (queuedWrites.has(id)) return;
  queuedWrites.add(id);
  diagnostics.requests++;
  storeDerived(id, () => (queuedWrites.delete(id), listsByTable.get(id)))
    .catch(() => {}) // The Data tab already reports storage errors.
    .finally(() => diagnostics.requests--);
}

/**
 * Replaces the list `key`. Items of a data set that is no longer open are dropped, and so are the oldest items of
 * bundled data sets if sessionStorage is full.
 * @param {{ key: string, items: Item[] }} list
 */
export function writeItems({ key, items }) {
  const indexed = [...items.entries()];
  for (const id of new Set([...listsByTable.keys(), ...items.map(({ dataSetId }) => dataSetId)])) {
    if (!getEntry(id)?.own) continue;
    const lists = listsByTable.get(id) ?? {};
    const tableItems = indexed.filter(([, item]) => item.dataSetId === id);
    if (JSON.stringify(tableItems) === JSON.stringify(lists[key] ?? [])) continue;
    listsByTable.set(id, { ...lists, [key]: tableItems });
    queueWrite(id);
  }
  let bundled = indexed.filter(([, { dataSetId }]) => getEntry(dataSetId) && !getEntry(dataSetId)?.own);
  while (!saveValue({ key, value: bundled }) && bundled.length > 0)
    bundled = bundled.slice(Math.ceil(bundled.length / 2));
}

/**
 * @param {string} key
 * @returns {Item[]} In the order in which they were written.
 */
export function readItems(key) {
  /** @type {Lists[string]} */
  const indexed = [
    ...(loadValue(key) ?? []),
    ...[...listsByTable.values()].flatMap((lists) => lists[key] ?? []),
  ];
  return indexed.sort(([a], [b]) => a - b).map(([, item]) => item);
}
