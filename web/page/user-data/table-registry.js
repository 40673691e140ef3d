// Registers the user's tables in the data set list, and controls their persistence.
import { migrateReadOptions } from '../../api/migration.js';
import { version } from '../../api/version.js';
import { showOverlay } from '../loading-overlay.js';
import { disconnectEvents, emit } from '../events.js';
import { requestPersistentStorage } from '../offline.js';
import { deleteLists, restoreLists } from '../services/derived.js';
import { siteName } from '../services/session.js';
import { removeFromStudy } from '../services/study.js';
import { discardEntry, createDraft, getEntry, listDataSets, publishEntry } from '../services/tables.js';
import { releaseDataSet, sendRequest, terminateWorker } from '../services/workers.js';
import { cancelJob, showBanner } from './banners.js';
import { cancelVerification } from './verification.js';
import * as encryptedStore from './encrypted-store.js';

/** @typedef {import('../services/tables.js').DataSetEntry} DataSetEntry */

/** By id. `writes` counts pending writes. @type {Map<string, { kept: boolean, writes: number, failed: boolean }>} */
const persistenceById = new Map();

/** Tells this site's other tabs that a table was closed, or that its `kept` changed. */
const tabChannel = new BroadcastChannel(`${siteName} tables`);

/** Ids sort by age, and two browser tabs never make the same one. */
export const makeTableId = () => `own-${Date.now()}-${crypto.getRandomValues(new Uint32Array(1))}`;

/**
 * Returns `title`, with a numeric suffix if a data set already has that title.
 * @param {string} title
 */
export function makeUniqueTitle(title) {
  const existingTitles = new Set(listDataSets().map((entry) => entry.title));
  let uniqueTitle = title;
  for (let suffix = 2; existingTitles.has(uniqueTitle); suffix++) uniqueTitle = `${title} (${suffix})`;
  return uniqueTitle;
}

/** @param {string} id */
export const getPersistenceState = (id) => persistenceById.get(id);

/** @param {{ id: string, kept?: boolean }} request */
export async function persistTable({ id, kept }) {
  const entry = /** @type {DataSetEntry} */ (getEntry(id));
  const state = persistenceById.get(id) ?? { kept: false, writes: 0, failed: false };
  if (kept !== undefined) tabChannel.postMessage({ id, kept });
  if (kept) requestPersistentStorage();
  if (!persistenceById.has(id)) kept ??= false;
  persistenceById.set(id, state);
  state.kept = kept ?? state.kept;
  state.writes++;
  const metadata = { ...entry, blob: undefined, table: undefined, reading: undefined };
  // The site has the file of a bundled set.
  state.failed = await encryptedStore
    .storeTable({ id, about: metadata, blob: entry.file ? undefined : entry.blob, kept })
    .then(
      () => false,
      () => true,
    );
  state.writes--;
  emit('progress');
}

/** @param {DataSetEntry} entry */
export function registerTable(entry) {
  publishEntry(entry);
  persistTable({ id: entry.id });
}

/**
 * Removes the table `id`, and all that derives from it, from this page's memory and its workers.
 * @param {string} id
 */
function unloadTable(id) {
  const entry = getEntry(id);
  if (!entry) return;
  cancelVerification(id);
  persistenceById.delete(id);
  deleteLists(id);
  removeFromStudy(id);
  releaseDataSet(id);
  discardEntry(entry);
}

/** @param {string} id */
export async function closeTable(id) {
  if (!getEntry(id)?.own) return;
  cancelJob('reading');
  cancelJob('export');
  // If deletion fails, the remaining record cannot be decrypted without its key.
  await encryptedStore.removeTable(id).catch((error) => {
    if (persistenceById.get(id)?.kept && !persistenceById.get(id)?.failed) throw error;
  });
  if (!persistenceById.has(id)) return;
  unloadTable(id);
  tabChannel.postMessage({ id, closed: true });
}

/** @param {MessageEvent<{ id: string, kept?: boolean, closed?: boolean }>} message */
function handleTabMessage({ data: { id, kept, closed } }) {
  const state = persistenceById.get(id);
  if (!state) return;
  state.kept = Boolean(kept);
  if (closed) closeTable(id);
  emit('progress');
}

/**
 * A page that enters the back/forward cache keeps its memory and its canvas, and receives no messages from other tabs.
 * So it drops its tables, and reloads if it is shown again.
 * @param {PageTransitionEvent} event
 */
function handlePageHide({ persisted }) {
  if (!persisted || persistenceById.size === 0) return;
  showOverlay('Loading…');
  cancelJob('reading');
  cancelJob('export');
  for (const [id, { kept }] of persistenceById) {
    if (!kept) encryptedStore.revokeKey(id);
    unloadTable(id);
  }
  disconnectEvents();
  document.getElementById('mirror')?.replaceChildren();
  addEventListener('pageshow', () => location.reload());
}

/**
 * Describes again, and stores, each table that another version described. Version 0.2.0 stored no schema.
 * @param {DataSetEntry[]} entries
 */
async function upgradeEntries(entries) {
  const worker = 'upgrade';
  for (const entry of entries.filter(({ appVersion }) => appVersion !== version)) {
    // The record stays as it is if the read fails; the tab that opens the table reports the error.
    const description = await sendRequest({
      worker,
      operation: 'describeEntry',
      request: { table: entry.table },
    }).catch(() => undefined);
    if (description && getEntry(entry.id) === entry) registerTable(Object.assign(entry, description.fields));
  }
  terminateWorker(worker);
}

export async function restoreTables() {
  const { tables, lostCount } = await encryptedStore.loadTables();
  for (const { about: metadata, blob, kept, derived } of tables) {
    publishEntry(createDraft({ ...metadata, blob, options: migrateReadOptions(metadata.options) }));
    restoreLists(metadata.id, derived);
    persistenceById.set(metadata.id, { kept, writes: 0, failed: false });
  }
  upgradeEntries(tables.map(({ about }) => /** @type {DataSetEntry} */ (getEntry(about.id))));
  tabChannel.onmessage = handleTabMessage;
  addEventListener('pagehide', handlePageHide);
  if (lostCount)
    showBanner('reading', { text: 'A table could not be brought back. Open its file again.', warning: true });
}
