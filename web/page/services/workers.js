// The workers, by name. Each starts on its first request, and handles its requests in order.
import { deserializeError } from '../../api/errors.js';
import { loadAsset, loadModule } from '../assets.js';
import { emit } from '../events.js';
import { diagnostics } from '../diagnostics.js';
import { workbookReaderError } from '../worker-messages.js';
import { loadTableSource } from './tables.js';

/** @import { MessageFromWorker, MessageToWorker, WorkerOperation, WorkerReply, WorkerRequest } from '../worker-messages.js' */

/**
 * @typedef {object} Job
 * @property {WorkerOperation} operation
 * @property {{ table?: string | null, method?: string | null }} request
 * @property {(reply: unknown) => void} resolve
 * @property {(error: Error) => void} reject
 * @property {(fraction: number) => void} [onProgress]
 */

/** Timeout in ms before a worker running a cancelled request is terminated. */
const abortTimeoutMs = 80;

/** @type {Map<string, Promise<unknown>>} */
const downloads = new Map();

/**
 * Loads a file once. A failed download is retried on the next call.
 * @template Content
 * @param {string} name
 * @param {(name: string) => Promise<Content>} load
 * @returns {Promise<Content>}
 */
function loadOnce(name, load) {
  const download = /** @type {Promise<Content> | undefined} */ (downloads.get(name)) ?? load(name);
  downloads.set(name, download);
  download.catch(() => downloads.delete(name));
  return download;
}

// A worker made from a Blob inherits the page's Content-Security-Policy, and works from a file too.
const loadScript = (scriptName = 'worker.js') =>
  loadOnce(scriptName, async (name) =>
    URL.createObjectURL(new Blob([await loadAsset(name)], { type: 'text/javascript' })),
  );

/** @param {boolean} useStartupEngine */
const loadEngine = (useStartupEngine) =>
  loadOnce(useStartupEngine ? 'opening.wasm' : 'engine.wasm', loadModule);

/**
 * The page opens on GCACO, which the small startup engine can run. Once the full engine has been requested,
 * every run uses it.
 * @param {Job} job
 */
const canUseStartupEngine = ({ operation, request }) =>
  operation === 'recordSelection' && request.method === 'gcaco' && !downloads.has('engine.wasm');

/** Prefetches the first view's files in parallel with ui.wasm. */
export function start() {
  loadScript();
  loadEngine(true);
}

/**
 * @param {Worker | undefined} worker
 * @param {MessageToWorker} message
 */
const postToWorker = (worker, message) => worker?.postMessage(message);

class WorkerChannel {
  /** @type {Job[]} */
  queue = [];
  /** @type {Job | undefined} */
  job;
  /** @type {Worker | undefined} */
  worker;
  /** The worker runs the startup engine. */
  usesStartupEngine = false;
  /** `workbook-worker.js` is the same script with the workbook reader. */
  scriptName = 'worker.js';
  progress = 0;
  /** The handle in the last request that named a table. */
  lastTable = '';

  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  async startNextJob() {
    if (this.job || !this.queue.length) return;
    const job = (this.job = /** @type {Job} */ (this.queue.shift()));
    this.progress = 0;
    try {
      const { operation, request } = job;
      this.lastTable = request.table || this.lastTable;
      // A request that names no table continues on the worker's current engine.
      const useStartupEngine = request.table ? canUseStartupEngine(job) : this.usesStartupEngine;
      const [url, module, table] = await Promise.all([
        loadScript(this.scriptName),
        loadEngine(useStartupEngine),
        request.table ? loadTableSource(request.table) : undefined,
      ]);
      if (this.job !== job) return;
      if (useStartupEngine !== this.usesStartupEngine) this.terminate();
      this.usesStartupEngine = useStartupEngine;
      this.worker ??= this.spawnWorker(url, module);
      postToWorker(this.worker, { operation, request, table });
    } catch (error) {
      if (this.job === job) this.finishJob((failed) => failed.reject(/** @type {Error} */ (error)));
    }
  }

  /**
   * @param {string} url
   * @param {WebAssembly.Module} module
   */
  spawnWorker(url, module) {
    const worker = new Worker(url, { name: this.name });
    postToWorker(worker, { module, opening: this.usesStartupEngine });
    /** @param {string} reason */
    const handleCrash = (reason) =>
      this.abortJob(new Error(`The computation stopped unexpectedly (${reason}).`));
    worker.onerror = (event) => {
      event.preventDefault();
      handleCrash(event.message);
    };
    worker.onmessage = (/** @type {MessageEvent<MessageFromWorker>} */ { data: message }) => {
      if (worker !== this.worker) return;
      if ('progress' in message) {
        this.progress = message.progress;
        this.job?.onProgress?.(message.progress);
        emit('progress');
      } else if ('reply' in message) {
        diagnostics.workerMemory[this.name] = message.memory;
        this.finishJob((job) => job.resolve(message.reply));
      } else if (message.error.name === 'InputError') {
        this.finishJob((job) => job.reject(deserializeError(message.error)));
      } else if (message.error.name === workbookReaderError) {
        this.scriptName = 'workbook-worker.js';
        this.restartJob();
      } else {
        handleCrash(message.error.message);
      }
    };
    return worker;
  }

  /** @param {(job: Job) => void} settle */
  finishJob(settle) {
    if (this.job) settle(this.job);
    this.job = undefined;
    this.startNextJob();
  }

  /**
   * Terminates the worker, and rejects the current job with `error`. The next job starts another.
   * @param {Error} error
   */
  abortJob(error) {
    this.terminate();
    this.finishJob((job) => job.reject(error));
  }

  /** Terminates the worker, and sends the current job to a new one. */
  restartJob() {
    this.terminate();
    this.finishJob((job) => this.queue.unshift({ ...job }));
  }

  terminate() {
    this.worker?.terminate();
    this.worker = undefined;
    delete diagnostics.workerMemory[this.name];
  }
}

/** @type {Map<string, WorkerChannel>} */
const channels = new Map();

const makeAbortError = () => Object.assign(new Error('Stopped.'), { name: 'AbortError' });

/**
 * Runs one engine request. If it has a `table`, that is the handle of one of tables.js's.
 * @template {WorkerOperation} Name
 * @param {{ worker: string, operation: Name, request: WorkerRequest<Name>, onProgress?: (fraction: number) => void }} message
 * @returns {Promise<WorkerReply<Name>>}
 */
export function sendRequest({ worker, ...job }) {
  const channel = channels.get(worker) ?? new WorkerChannel(worker);
  channels.set(worker, channel);
  diagnostics.requests++;
  return new Promise((resolve, reject) => {
    channel.queue.push(/** @type {Job} */ ({ ...job, resolve, reject }));
    channel.startNextJob();
  }).finally(() => diagnostics.requests--);
}

/**
 * Rejects a worker's pending requests with an AbortError, and terminates it if it is still busy after `abortTimeoutMs`.
 * @param {string} worker
 */
export function cancelRequests(worker) {
  const channel = channels.get(worker);
  const job = channel?.job;
  if (!channel || !job) return;
  for (const pendingJob of [job, ...channel.queue.splice(0)]) pendingJob.reject(makeAbortError());
  setTimeout(() => channel.job === job && channel.abortJob(makeAbortError()), abortTimeoutMs);
}

/**
 * Terminates a worker immediately, which frees its memory.
 * @param {string} worker
 */
export function terminateWorker(worker) {
  cancelRequests(worker);
  channels.get(worker)?.abortJob(makeAbortError());
}

/**
 * Removes the data set `id` from every worker. One whose latest run is on it is terminated, and its current request
 * is sent to a new worker.
 * @param {string} id
 */
export function releaseDataSet(id) {
  const handlePrefix = `${id} `;
  for (const channel of channels.values()) {
    if (channel.lastTable.startsWith(handlePrefix)) {
      channel.restartJob();
    } else {
      postToWorker(channel.worker, { releasePrefix: handlePrefix });
    }
  }
}

/**
 * Renames the worker `from`, with its loaded tables, to `to`. The previous worker `to` is terminated.
 * @param {string} from
 * @param {string} to
 */
export function renameWorker(from, to) {
  const channel = /** @type {WorkerChannel} */ (channels.get(from));
  terminateWorker(to);
  delete diagnostics.workerMemory[from];
  channels.delete(from);
  channels.set((channel.name = to), channel);
}

/** @param {string} worker */
export const getProgress = (worker) => channels.get(worker)?.progress ?? 0;
