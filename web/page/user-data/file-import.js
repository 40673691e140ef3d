// Imports files as data sets. A worker reads the table before it is registered, so a failure changes no state.
import { InputError, ReadError } from '../../api/errors.js';
import { emit, getErrorMessage } from '../events.js';
import * as lessons from '../services/lessons.js';
import { discardEntry, createDraft, getEntry, loadTableSource } from '../services/tables.js';
import { renameWorker } from '../services/workers.js';
import { pageState } from '../state.js';
import { getBanner, isCancellation, Job, showBanner } from './banners.js';
import { makeUniqueTitle, makeTableId, registerTable } from './table-registry.js';
import { verifyResult } from './verification.js';

/**
 * @typedef {import('../services/tables.js').DataSetEntry} DataSetEntry
 * @typedef {import('../../api/read.js').ReadOptions} ReadOptions
 *
 * @typedef {Partial<Omit<import('#protocol').OpenedTable, 'id'>>} ImportContext The reason for an import.
 */

/** The name of the Data tab's worker. */
const dataTabWorker = 'data';

const maxOfferedSheets = 4;

/** No read option avoids these errors. Any other may result from a wrongly inferred dialect. */
const unrecoverableErrorCodes = new Set([
  'fileTooLarge',
  'unsupportedFileType',
  'invalidWorkbook',
  'outOfMemory',
  'tooManyRows',
  'tooManyColumns',
  'tooManyArffColumns',
  'tooManyCells',
]);

/** @param {string} title */
const startJob = (title) => new Job('reading', `Reading ${title}…`, 'opening');

/**
 * @param {string} name
 * @param {Blob} blob
 * @param {ReadOptions} [options]
 */
const makeUserEntry = (name, blob, options) => ({
  ...{ id: makeTableId(), title: makeUniqueTitle(name), name, own: true, blob, options },
  ...{ rows: 0, features: 0, classes: 0, kind: 'mixed', about: 'Your own table. It stays in this browser.' },
});

/**
 * A bundled data set with changed read options becomes a user table, so that its links differ from the original's.
 * @param {DataSetEntry} bundledEntry
 */
const makeModifiedCopy = (bundledEntry) => ({
  ...bundledEntry,
  ...{
    id: makeTableId(),
    title: makeUniqueTitle(`${bundledEntry.title}, changed`),
    own: true,
    basedOn: bundledEntry.id,
  },
});

/**
 * @param {string} title
 * @param {unknown} error
 */
const makeErrorBanner = (title, error) => ({
  text: `Could not read ${title}. ${getErrorMessage(error)}`,
  warning: true,
});

/**
 * @param {Omit<DataSetEntry, 'table'>} requestedEntry
 * @param {ImportContext} context
 * @param {unknown} error
 * @returns {import('./banners.js').Banner}
 */
function makeRetryBanner(requestedEntry, context, error) {
  const remedies = error instanceof ReadError ? error.remedies : [];
  const retry = (/** @type {ReadOptions} */ options) =>
    importTable({ ...requestedEntry, reading: undefined, options }, context);
  const actions = remedies.map(({ label, options }) => ({ label, run: () => retry(options) }));
  if (context.replaces)
    return { text: `Nothing was changed. ${getErrorMessage(error)}`, warning: true, actions };
  const isRetryable =
    remedies.length > 0 || (error instanceof InputError && !unrecoverableErrorCodes.has(error.code));
  return {
    ...makeErrorBanner(requestedEntry.title, error),
    actions,
    retry,
    options: isRetryable ? (requestedEntry.options ?? {}) : undefined,
  };
}

/**
 * Offers the other sheets of a workbook that has just been opened.
 * @param {DataSetEntry} entry
 * @param {string[]} sheets
 * @param {string | undefined} openedSheet
 * @returns {import('./banners.js').Banner}
 */
function makeSheetBanner({ id, title }, sheets, openedSheet) {
  const otherSheets = sheets.filter((sheet) => sheet !== openedSheet);
  const listHint =
    otherSheets.length > maxOfferedSheets ? ' The settings of the Data tab list them all.' : '';
  return {
    text: `${title} has ${sheets.length} sheets, and this is “${openedSheet}”.${listHint}`,
    actions: otherSheets.slice(0, maxOfferedSheets).map((sheet) => ({
      label: `Open “${sheet}”`,
      run: () => changeReadOptions({ id, options: { sheet }, rolesAlone: false }),
    })),
  };
}

/**
 * Returns true if the table was imported.
 * @param {Omit<DataSetEntry, 'table'>} requestedEntry
 * @param {ImportContext} context
 */
async function importTable(requestedEntry, context, job = startJob(requestedEntry.title)) {
  const entry = createDraft(requestedEntry);
  const change = (pageState.pendingChange = { id: context.replaces, options: requestedEntry.options });
  try {
    // The Data tab's worker has the cells already if only roles have changed.
    const worker = requestedEntry.reading ? dataTabWorker : job.worker;
    const { fields, sheets, sheet } = await job.sendRequest('describeEntry', { table: entry.table }, worker);
    // A File can no longer be read once it changes on the disk, and other workers will need these bytes.
    if (entry.blob instanceof File) entry.blob = await job.waitFor(new Response(entry.blob.stream()).blob());
    if (worker !== dataTabWorker) renameWorker(worker, dataTabWorker);
    registerTable(Object.assign(entry, fields));
    emit('opened', { ...context, id: entry.id });
    const isSheetInferred = !context.replaces && sheets.length > 1 && !fields.options.sheet;
    job.end(isSheetInferred ? makeSheetBanner(entry, sheets, sheet) : undefined);
    return true;
  } catch (error) {
    discardEntry(entry);
    job.end(isCancellation(error) ? undefined : makeRetryBanner(requestedEntry, context, error));
    return false;
  } finally {
    if (pageState.pendingChange === change) pageState.pendingChange = undefined;
  }
}

/**
 * Returns equal strings for equivalent options.
 * @param {ReadOptions} [options]
 */
function serialiseOptions({ keepCase, ...options } = {}) {
  const specified = Object.entries(options).filter(([, value]) => String(value ?? '') !== '');
  return JSON.stringify([Boolean(keepCase), specified.sort()]);
}

/**
 * @param {Blob} blob
 * @param {Job} job
 */
async function openDocument(blob, job) {
  const reply = await job.sendRequest('openDocument', { blob });
  if (reply.needs === undefined) return reply;
  const bundledEntry = getEntry(reply.needs);
  const bundled = bundledEntry ? (await job.waitFor(loadTableSource(bundledEntry.table))).blob : null;
  return job.sendRequest('openDocument', { blob, bundled });
}

/**
 * Returns the id of the opened data set, or undefined on failure.
 * @param {NonNullable<import('../worker-messages.js').WorkerReply<'openDocument'>['work']>} work
 * @param {Job} job
 */
async function openSavedWork({ source, options, method, settings, note, clusterNames }, job) {
  const context = { method, settings, note, clusterNames };
  const bundledEntry = source.id ? getEntry(source.id) : undefined;
  if (bundledEntry && serialiseOptions(options) === serialiseOptions(bundledEntry.options)) {
    emit('opened', { ...context, id: bundledEntry.id });
    job.end();
    return bundledEntry.id;
  }
  const entry = bundledEntry
    ? { ...makeModifiedCopy(bundledEntry), reading: undefined, options }
    : makeUserEntry(source.name, source.blob, options);
  return (await importTable(entry, context, job)) ? entry.id : undefined;
}

/**
 * Opens a table, saved work or a lesson. Returns true on success.
 * @param {File} file
 */
async function openFile(file) {
  const job = startJob(file.name);
  try {
    const prefix = await job.waitFor(
      file
        .slice(0, 64)
        .text()
        .catch(() =>
          Promise.reject(new Error('It is a folder, or the browser may not read it. Choose a file.')),
        ),
    );
    if (!/^\s*\{\s*"/.test(prefix) && !/\.json$/i.test(file.name))
      return await importTable(makeUserEntry(file.name, file), {}, job);
    const { lesson, work } = await openDocument(file, job);
    if (work) {
      const id = await openSavedWork(work, job);
      if (id && work.saved.result) verifyResult(id, file.name, work.saved);
      return Boolean(id);
    }
    await lessons.addLesson(lesson);
    job.end();
    return true;
  } catch (error) {
    job.end(isCancellation(error) ? undefined : makeErrorBanner(file.name, error));
    return false;
  }
}

/**
 * Opens every file that it can, then reports all errors in one banner, which offers the remedies for the first.
 * @param {File[]} files
 */
export async function openFiles(files) {
  const errorBanners = [];
  for (const file of files) {
    if (await openFile(file)) continue;
    const banner = getBanner('reading');
    if (!banner?.warning) return; // Cancelled.
    errorBanners.push(banner);
  }
  if (errorBanners.length)
    showBanner('reading', { ...errorBanners[0], text: errorBanners.map(({ text }) => text).join(' ') });
}

/**
 * Returns the read options of the data set `id`, including a pending change.
 * @param {string} id
 */
export const getReadOptions = (id) =>
  (pageState.pendingChange?.id === id ? pageState.pendingChange : getEntry(id))?.options ?? {};

/** @param {{ id: string, options: ReadOptions, rolesAlone: boolean }} change */
export function changeReadOptions({ id, options, rolesAlone }) {
  const entry = /** @type {DataSetEntry} */ (getEntry(id));
  const reading = rolesAlone ? entry.reading : undefined;
  return importTable(
    { ...(entry.own ? entry : makeModifiedCopy(entry)), options, reading, schema: undefined },
    { replaces: id },
  );
}
