// Engines in Node's worker threads. This file is also what each thread runs.
import { setMaxListeners } from 'node:events';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import { deserializeError, serializeError } from './errors.js';
import { call, forwardCall } from './session.js';

/** @import { Operation, Reply } from './messages.js' */

/** @typedef {{ reply?: unknown, error?: import('./errors.js').SerializedError }} ThreadReply */

const role = 'formicarium engine';

if (workerData === role) {
  parentPort?.on(
    'message',
    (/** @type {{ operation: Operation, request: object }} */ { operation, request }) => {
      try {
        parentPort?.postMessage({ reply: forwardCall(operation, request) });
      } catch (error) {
        parentPort?.postMessage({ error: serializeError(error) });
      }
    },
  );
}

/** An engine that takes one request at a time, and gets a copy of each table when it first needs it. */
export class Thread {
  /** @type {Worker | null} */
  #worker = null;
  #tables = new Set();
  /** @type {(message: { reply?: unknown, error?: unknown }) => void} */
  #settleRequest = () => {};

  #signal;

  /** @param {AbortSignal} [signal] Terminates the worker, and fails the request in progress. */
  constructor(signal) {
    this.#signal = signal;
    if (signal) setMaxListeners(0, signal);
    signal?.addEventListener('abort', this.#abort);
  }

  #abort = () => {
    this.#terminate();
    this.#settleRequest({ error: this.#signal?.reason });
  };

  /** @type {import('./messages.js').AsyncCall} */
  call = async (operation, request) => {
    const table = request && Reflect.get(request, 'table');
    if (typeof table === 'string' && !this.#tables.has(table)) {
      await this.#send('storeTable', { handle: table, contents: call('copyTable', { table }) });
      this.#tables.add(table);
    }
    return this.#send(operation, request);
  };

  /**
   * @template {Operation} Name
   * @param {Name} operation
   * @param {object} [request]
   * @returns {Promise<Reply<Name>>}
   */
  async #send(operation, request) {
    // A terminated worker has nothing to release.
    const isRedundant = () => operation === 'release' && !this.#worker;
    const reply = isRedundant()
      ? {}
      : await this.#post({ operation, request }).catch((error) => {
          if (!isRedundant()) throw error;
        });
    return /** @type {Reply<Name>} */ (reply);
  }

  /**
   * @param {{ operation: Operation, request: unknown }} message
   * @returns {Promise<unknown>}
   */
  #post(message) {
    this.#signal?.throwIfAborted();
    this.#worker ??= new Worker(new URL(import.meta.url), { workerData: role, execArgv: [] })
      .on('message', (/** @type {ThreadReply} */ { reply, error }) =>
        this.#settleRequest({ reply, error: error && deserializeError(error) }),
      )
      .on('error', (error) => {
        this.#terminate();
        this.#settleRequest({ error });
      });
    this.#worker.postMessage(message);
    return new Promise((resolve, reject) => {
      this.#settleRequest = ({ reply, error }) => (error ? reject(error) : resolve(reply));
    });
  }

  close() {
    this.#signal?.removeEventListener('abort', this.#abort);
    this.#terminate();
  }

  #terminate() {
    this.#worker?.terminate();
    this.#worker = null;
    this.#tables.clear();
  }
}
