// Persists the user's tables across a reload, in a form that a later user of the computer cannot read.
//
// A table is too large for sessionStorage, and IndexedDB outlives the tab. So IndexedDB gets the table encrypted,
// and only sessionStorage has its key. "Keep on this computer" stores the key in the table's record.
// What a tab derives from a table is encrypted with the same key, and deleted with it.
import { openDB } from 'idb';
import { loadValue, saveValue, siteName } from '../services/session.js';

/**
 * @typedef {{ iv: Uint8Array<ArrayBuffer>, bytes: ArrayBuffer }} Ciphertext
 * @typedef {{ id: string, touched: number, about: Ciphertext, pieces: number, key?: number[] }} TableRecord
 *   A table's record. Its contents are in the `pieces` store, under [id, 0], [id, 1] and so on, and each tab's derived data
 *   under [id, tabId].
 */

/** Small enough that copying one does not delay a frame. */
const pieceBytes = 2 ** 21;
const hourMs = 3600e3;
/** An open tab updates `touched` hourly. A record older than this is assumed to have lost its key. */
const expiryMs = 12 * hourMs;
/** A reload starts before the previous page unloads. This tolerance allows for coarse clocks. */
const reloadToleranceMs = 2000;

/** @type {string} */
const tabId = loadValue('tab id') ?? crypto.getRandomValues(new Uint32Array(2)).join('-');

/** This tab's keys, by table; null once revoked. @type {Record<string, number[] | null>} */
const keyByTable = {};

/** The IndexedDB connection, opened on first use, and its queue of writes. */
class RecordDatabase {
  /** @type {Promise<import('idb').IDBPDatabase> | undefined} */
  #connection;
  /** @type {Promise<unknown>} */
  #lastWrite = Promise.resolve();

  async getConnection() {
    return (this.#connection ??= openDB(`${siteName} tables`, 1, {
      upgrade(connection) {
        connection.createObjectStore('labels', { keyPath: 'id' });
        connection.createObjectStore('pieces');
      },
    }));
  }

  /**
   * Writes are serialised, so that a slow one cannot recreate a table that has since been closed.
   * @param {() => Promise<unknown>} write
   */
  enqueueWrite(write) {
    return (this.#lastWrite = this.#lastWrite.then(write, write));
  }
}

const database = new RecordDatabase();

const makeRandomBytes = (/** @type {number} */ count) => crypto.getRandomValues(new Uint8Array(count));
const saveKeys = () => saveValue({ key: 'keys', value: keyByTable });

/**
 * Runs `write` in one transaction with the read of the label `id`, so that no other tab can delete it between.
 * @template Result
 * @param {string} id
 * @param {(label: TableRecord | undefined, stores: Record<'labels' | 'pieces', any>) => Promise<Result> | undefined} write
 */
async function updateRecord(id, write) {
  const transaction = (await database.getConnection()).transaction(['labels', 'pieces'], 'readwrite');
  const stores = { labels: transaction.objectStore('labels'), pieces: transaction.objectStore('pieces') };
  const written = stores.labels.get(id).then((record) => write(record, stores));
  return (await Promise.all([written, transaction.done]))[0];
}

/**
 * Does nothing if the table `id` has been deleted.
 * @param {string} id
 * @param {number | string} subkey A piece's index, or a tab's id.
 * @param {Ciphertext} ciphertext
 */
const putPiece = (id, subkey, ciphertext) =>
  updateRecord(id, (record, { pieces }) => record && pieces.put(ciphertext, [id, subkey]));

/**
 * Numbers sort before strings, and strings before arrays.
 * @param {string} id
 * @param {0 | ''} firstSubkey 0 for every piece of the table; '' for its derived data alone.
 */
const getKeyRange = (id, firstSubkey) => IDBKeyRange.bound([id, firstSubkey], [id, []]);

/** @param {number[]} key */
const importKey = (key) =>
  crypto.subtle.importKey('raw', Uint8Array.from(key), 'AES-GCM', false, ['encrypt', 'decrypt']);

/**
 * @param {number[]} key
 * @param {Blob} blob
 * @returns {Promise<Ciphertext>}
 */
async function encryptBlob(key, blob) {
  const iv = makeRandomBytes(12);
  return {
    iv,
    bytes: await crypto.subtle.encrypt(
      { name: 'AES-GCM', iv },
      await importKey(key),
      await blob.arrayBuffer(),
    ),
  };
}

/**
 * @param {number[]} key
 * @param {Ciphertext} ciphertext
 */
const decryptBlob = async (key, { iv, bytes }) =>
  new Blob([await crypto.subtle.decrypt({ name: 'AES-GCM', iv }, await importKey(key), bytes)]);

/**
 * @param {number[]} key
 * @param {unknown} value
 */
const encryptJson = (key, value) => encryptBlob(key, new Blob([JSON.stringify(value)]));

/**
 * @param {number[]} key
 * @param {Ciphertext} ciphertext
 */
const decryptJson = async (key, ciphertext) => JSON.parse(await (await decryptBlob(key, ciphertext)).text());

/** @param {string} id */
const deleteRecord = (id) =>
  updateRecord(id, (_, { labels, pieces }) =>
    Promise.all([pieces.delete(getKeyRange(id, 0)), labels.delete(id)]),
  );

/**
 * Stores a table, or what has changed about it. It fails if the browser exceeds its quota or has storage disabled.
 * Without `kept`, it only updates an existing record, and leaves its key as it is: another tab may have deleted either.
 * @param {{ id: string, about: object, blob?: Blob, kept?: boolean }} table An id's `blob` never changes.
 */
export function storeTable({ id, about, blob = new Blob(), kept }) {
  const key = (keyByTable[id] ??= [...makeRandomBytes(32)]);
  const areKeysSaved = saveKeys();
  return database.enqueueWrite(async () => {
    if (!areKeysSaved) throw new Error(`Cannot store the key of table ${id}: sessionStorage is unavailable.`);
    const pieces = Math.ceil(blob.size / pieceBytes);
    const ciphertext = await encryptJson(key, about);
    // The record is written before its pieces, so that `loadTables` can delete a partly written table.
    await updateRecord(id, (record, { labels }) => {
      if (!record && kept === undefined) throw new Error(`The record ${id} has been deleted.`);
      const storedKey = (kept ?? record?.key) ? key : undefined;
      return labels.put({ id, touched: Date.now(), about: ciphertext, pieces, key: storedKey });
    });
    if (await (await database.getConnection()).count('pieces', [id, pieces - 1])) return;
    for (let n = 0; n < pieces; n++)
      await putPiece(id, n, await encryptBlob(key, blob.slice(n * pieceBytes, (n + 1) * pieceBytes)));
  });
}

/**
 * Stores this tab's derived data for the table `id`.
 * @param {string} id
 * @param {() => unknown} getValue Called when the write starts.
 */
export const storeDerived = (id, getValue) =>
  database.enqueueWrite(async () => {
    const [key, value] = [keyByTable[id], getValue()];
    if (key) await putPiece(id, tabId, await encryptJson(key, value));
  });

/**
 * Synchronously makes the table `id` unreadable to this tab. The tab's next page load deletes its record.
 * @param {string} id
 */
export function revokeKey(id) {
  keyByTable[id] = null;
  saveKeys();
}

/** @param {string} id */
export function removeTable(id) {
  delete keyByTable[id];
  saveKeys();
  return database.enqueueWrite(() => deleteRecord(id));
}

/**
 * @param {TableRecord} record
 * @param {number[]} key
 */
async function readTable({ id, about, pieces }, key) {
  const connection = await database.getConnection();
  const parts = [];
  for (let n = 0; n < pieces; n++)
    parts.push(await decryptBlob(key, await connection.get('pieces', [id, n])));
  const derived = await connection.get('pieces', [id, tabId]);
  return {
    about: await decryptJson(key, about),
    blob: pieces ? new Blob(parts) : undefined,
    derived: derived ? await decryptJson(key, derived) : {},
  };
}

function updateTimestamps() {
  for (const id of Object.keys(keyByTable)) {
    database
      .enqueueWrite(() =>
        updateRecord(id, (record, { labels }) => record && labels.put({ ...record, touched: Date.now() })),
      )
      .catch(() => {}); // `storeTable` has already reported the storage error.
  }
}

/** "Reopen closed tab" also restores sessionStorage, but only a reload starts immediately after `pagehide`. */
function isReload() {
  const unloadTime = loadValue('left');
  const saveUnloadTime = (/** @type {number | null} */ value) => saveValue({ key: 'left', value });
  saveUnloadTime(null);
  addEventListener('pagehide', () => saveUnloadTime(Date.now()));
  addEventListener('pageshow', () => saveUnloadTime(null));
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType('navigation')
  );
  return (
    unloadTime === null ||
    (navigation?.type !== 'back_forward' && Date.now() - performance.now() - unloadTime < reloadToleranceMs)
  );
}

/** Returns this tab's tables and the persistent ones, and the number that could not be read. Deletes expired records. */
export async function loadTables() {
  /** @type {typeof keyByTable} */
  const savedKeys = loadValue('keys') ?? {};
  const usableKeys = isReload() ? savedKeys : {};
  const tables = [];
  /** @type {TableRecord[]} */
  const labels = await database
    .getConnection()
    .then((connection) => connection.getAll('labels'))
    .catch(() => []);
  for (const record of labels) {
    const key = record.key ?? usableKeys[record.id];
    const table = key && (await readTable(record, key).catch(() => null));
    const isExpired = Date.now() - record.touched > expiryMs;
    if (table) {
      keyByTable[record.id] = key;
      // The derived data of tabs that have been closed.
      if (isExpired && !(record.id in savedKeys))
        await updateRecord(record.id, (_, { pieces }) => pieces.delete(getKeyRange(record.id, ''))).catch(
          () => {},
        );
      tables.push({ ...table, kept: Boolean(record.key) });
    } else if (record.id in savedKeys || isExpired) {
      await deleteRecord(record.id).catch(() => {}); // The next visit tries again.
    }
  }
  saveKeys();
  saveValue({ key: 'tab id', value: tabId });
  updateTimestamps();
  setInterval(updateTimestamps, hourMs);
  return {
    tables,
    lostCount: Object.keys(usableKeys).filter((id) => usableKeys[id] && !(id in keyByTable)).length,
  };
}
