// Tables and results as files.
import { checkOrigin, createArgumentError, getTableHandle, parseClusterNames } from './arguments.js';
import { getMessages, makeInputError } from './errors.js';
import { call } from './session.js';
import { formatSettings } from './settings.js';

/**
 * @typedef {import('./data.js').Table} Table
 * @typedef {{ format?: import('#protocol').ExportFormat }} FormatOption
 * @typedef {{ onChunk?: (bytes: Uint8Array) => void }} StreamOption
 *   Receives the file in consecutive chunks of UTF-8, and leaves its `text` empty.
 * @typedef {{ names?: string[] }} NamesOption By cluster. An empty or absent entry is unnamed.
 *
 * @typedef {object} Exported
 * @property {{ name: string, text: string }[]} files Each with a name made from the table's.
 * @property {string[]} notes To be read with them.
 */

/**
 * Keeps the byte-order mark, which is there for Excel.
 * @param {Uint8Array} bytes
 */
const decodeText = (bytes) => new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);

/** Just below V8's limit on the length of a string. */
const maxTextBytes = 500e6;

/**
 * @param {string} parameter
 * @param {unknown} format
 */
export function checkFormat(parameter, format) {
  if ((format ?? 'csv') !== 'csv' && format !== 'arff')
    throw createArgumentError(parameter, 'csv or arff', format);
}

/**
 * @param {Table} table
 * @param {import('./cluster.js').Clustering} result
 */
function getBestRun(table, result) {
  getTableHandle(table);
  if (!result?.best?.labels) throw createArgumentError('result', 'what cluster() returned', result);
  checkOrigin(table, result);
  return result.best;
}

/**
 * @param {Table} table
 * @param {FormatOption & StreamOption} options
 * @param {(handle: string, onChunk: (bytes: Uint8Array) => void) => import('#protocol').Exported} sendRequest
 * @returns {Exported}
 */
function runExport(table, { format, onChunk }, sendRequest) {
  const handle = getTableHandle(table);
  checkFormat('format', format);
  // An exception must not unwind through the engine, so the first one is rethrown after the call.
  /** @type {unknown[]} */
  const errors = [];
  const { files, notes } = sendRequest(handle, (bytes) => {
    try {
      if (errors.length === 0) onChunk?.(bytes);
    } catch (error) {
      errors.push(error);
    }
  });
  if (errors.length > 0) throw errors[0];
  if (files.some(({ bytes }) => bytes.length > maxTextBytes)) {
    throw makeInputError(
      'exportTooLarge',
    )`The export is over ${maxTextBytes / 1e6} MB, too long for a string. Pass onChunk to stream it.`;
  }
  return {
    files: files.map(({ suffix, bytes }) => ({ name: table.stem + suffix, text: decodeText(bytes) })),
    notes: getMessages(notes),
  };
}

/**
 * Any rows as CSV in which no text can become a formula. Null, undefined and NaN leave a cell empty.
 * @param {(string | number | null | undefined)[][]} rows
 */
export function toCsv(rows) {
  if (!Array.isArray(rows) || !rows.every(Array.isArray))
    throw createArgumentError('rows', 'an array of arrays', rows);
  const cells = rows.map((row) => row.map((cell) => (Number.isNaN(cell) ? '' : String(cell ?? ''))));
  return decodeText(call('writeRows', { rows: cells }).bytes);
}

/**
 * The table, with its cells as they were typed.
 * @param {Table} table
 * @param {FormatOption & StreamOption} [options]
 */
export function exportTable(table, { format, onChunk } = {}) {
  return runExport(table, { format, onChunk }, (handle, sink) =>
    call('exportTable', { table: handle, format, streamed: Boolean(onChunk) }, undefined, sink),
  );
}

/**
 * The table, then each row's cluster and memberships.
 * @param {Table} table
 * @param {import('./cluster.js').Clustering} result What `cluster` gave on it.
 * @param {FormatOption & StreamOption & NamesOption} [options]
 */
export function exportClusters(table, result, { format, onChunk, names } = {}) {
  const { labels, memberships } = getBestRun(table, result);
  const columns = memberships[0].length;
  const values = new Float64Array(memberships.length * columns);
  memberships.forEach((row, i) => values.set(row, i * columns));
  const request = {
    labels,
    memberships: { rows: memberships.length, columns, values },
    clusterNames: parseClusterNames(names),
    format,
    streamed: Boolean(onChunk),
  };
  return runExport(table, { format, onChunk }, (handle, sink) =>
    call('exportClusters', { table: handle, ...request }, undefined, sink),
  );
}

/**
 * One row for each cluster: its size and its centre.
 * @param {Table} table
 * @param {import('./cluster.js').Clustering} result What `cluster` gave on it.
 * @param {NamesOption} [options]
 */
export function exportCentres(table, result, { names } = {}) {
  const best = getBestRun(table, result);
  const matrix = { rows: best.centers.length, columns: best.centers[0].length };
  const values = best.centers.flat();
  const centres =
    typeof values[0] === 'string'
      ? { columns: best.columns, modes: { ...matrix, values: values.map(String) } }
      : { columns: best.columns, means: { ...matrix, values: values.map(Number) } };
  return runExport(table, {}, () =>
    call('exportCentres', { centres, sizes: best.sizes, clusterNames: parseClusterNames(names) }),
  );
}

/**
 * Runs a selector on all the labelled rows, and lists every feature, best first.
 * @param {Table} table
 * @param {import('./select.js').SelectOptions} [options]
 */
export function exportRanking(table, { method, ...settings } = {}) {
  return runExport(table, {}, (handle) =>
    call('exportRanking', { table: handle, method, settings: formatSettings(settings) }),
  );
}

/**
 * The table cut down to the chosen features and the class: a training file, on which alone the selector is run,
 * and a test file. With `allRows`, one file instead, on which cross-validation is optimistic.
 * @param {Table} table
 * @param {import('./select.js').SelectOptions & FormatOption & { trainShare?: number, allRows?: boolean }} [options]
 */
export function exportFeatures(table, { method, format, trainShare, allRows, ...settings } = {}) {
  const request = { method, settings: formatSettings(settings), format, trainShare, allRows };
  return runExport(table, { format }, (handle) => call('exportFeatures', { table: handle, ...request }));
}
