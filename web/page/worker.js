// A worker with one engine. It handles one request at a time, and first loads the table that the request names.
import createOpening from '#opening';
import { startEngine } from '../api/engine.js';
import { serializeError } from '../api/errors.js';
import { changeRoles } from '../api/read.js';
import { openWork } from '../api/saved-work.js';
import { workerOperations } from './user-data/worker-operations.js';

/** @import { MessageFromWorker, MessageToWorker, StartMessage, TableSource } from './worker-messages.js' */
/** @import { Call, Operation } from '../api/messages.js' */

/** @param {MessageFromWorker} message */
const postToPage = (message) => postMessage(message);

/** Above this total file size, the least recently used tables are evicted. They are read again on demand. */
const maxCachedBytes = 16e6;

/** Resolved by the first message. @type {Promise<import('../api/engine.js').Engine>} */
const enginePromise = new Promise((resolve) => {
  addEventListener(
    'message',
    (/** @type {MessageEvent<StartMessage>} */ { data: { module, opening } }) =>
      resolve(startEngine(module, opening ? createOpening : undefined)),
    { once: true },
  );
});
/** By handle, in order of use. `size` is the file's. @type {Map<string, { size: number, reading?: string }>} */
const loadedTables = new Map();

/** @param {number} progress */
const reportProgress = (progress) => postToPage({ progress });

/**
 * @param {{ call: Call }} engine
 * @param {TableSource} table
 */
async function loadTable({ call }, { handle, reading, blob, options, schema }) {
  const isLoaded = loadedTables.delete(handle);
  const sameCells = isLoaded ? undefined : [...loadedTables].find(([, other]) => other.reading === reading);
  if (sameCells) await changeRoles(call, sameCells[0], handle, options);
  let totalBytes = [...loadedTables.values()].reduce((sum, { size }) => sum + size, blob.size);
  for (const [other, { size }] of loadedTables) {
    if (totalBytes <= maxCachedBytes && loadedTables.size < 8) break;
    call('release', { handle: other });
    loadedTables.delete(other);
    totalBytes -= size;
  }
  if (!isLoaded && !sameCells)
    await openWork(call, handle, { source: { name: handle, blob }, options, schema }, reportProgress);
  loadedTables.set(handle, { size: blob.size, reading });
}

/**
 * @param {{ call: Call }} engine
 * @param {string} handlePrefix
 */
function releaseTables({ call }, handlePrefix) {
  for (const handle of loadedTables.keys()) {
    if (!handle.startsWith(handlePrefix)) continue;
    call('release', { handle });
    loadedTables.delete(handle);
  }
}

onmessage = async (/** @type {MessageEvent<MessageToWorker>} */ { data: message }) => {
  if ('module' in message) return;
  if ('releasePrefix' in message) return releaseTables(await enginePromise, message.releasePrefix);
  const { operation, request, table } = message;
  try {
    const engine = await enginePromise;
    if (table) await loadTable(engine, table);
    /** @type {Call} */
    const call = (name, callRequest) => engine.call(name, callRequest, reportProgress);
    // `sendRequest` has checked the type of `request` against `operation`.
    const handler = /** @type {Partial<Record<string, (call: Call, request: never) => unknown>>} */ (
      workerOperations
    )[operation];
    const reply = handler
      ? await handler(call, /** @type {never} */ (request))
      : engine.call(/** @type {Operation} */ (operation), request, reportProgress);
    postToPage({ reply, memory: engine.getMemoryBytes() });
  } catch (error) {
    postToPage({ error: serializeError(error) });
  }
};
