// The banners that report import and export status; src/ui/app/banners.cpp draws them.
import { emit } from '../events.js';
import { sendRequest, terminateWorker } from '../services/workers.js';

/** @import { ReadOptions } from '../../api/read.js' */

/**
 * @typedef {'reading' | 'export' | 'verification'} Topic Each has one banner, and one job, at a time.
 *
 * @typedef {object} Banner
 * @property {string} text
 * @property {boolean} [warning]
 * @property {number} [progress] From 0 to 1, for a running job.
 * @property {{ label: string, run: () => unknown }[]} [actions]
 * @property {ReadOptions} [options] The read options of a failed import, if other options may succeed.
 * @property {(options: ReadOptions) => unknown} [retry]
 */

/** A job that ends sooner shows no banner, which avoids a layout shift. */
const bannerDelayMs = 250;

/** @type {Map<Topic, Banner>} */
const banners = new Map();
/** @type {Map<Topic, Job>} */
const jobs = new Map();

/**
 * @param {Topic} topic
 * @param {Banner} [banner] Undefined removes the banner.
 */
export function showBanner(topic, banner) {
  if (banner) banners.set(topic, banner);
  else if (!banners.delete(topic)) return;
  emit('banners', listBanners());
}

export const listBanners = () =>
  [...banners].map(([id, { text, warning, progress, options, actions }]) => ({
    id,
    text,
    warning,
    progress,
    options,
    actions: actions?.map(({ label }) => label),
  }));

/** @param {Topic} topic */
export const getBanner = (topic) => banners.get(topic);

/**
 * Removes the banner of `topic`, and cancels its job.
 * @param {Topic} topic
 */
export function cancelJob(topic) {
  jobs.get(topic)?.cancel();
  showBanner(topic);
}

/** @param {unknown} error */
export const isCancellation = (error) => error instanceof Error && error.name === 'AbortError';

/** A task that shows its progress and can be cancelled. It replaces the job on the same topic. */
export class Job {
  #abortController = new AbortController();
  #progress = 0;
  #isVisible = false;
  #timer;

  /**
   * @param {Topic} topic
   * @param {string} text
   * @param {string} worker The name of the worker, which is terminated when the job ends.
   */
  constructor(topic, text, worker) {
    cancelJob(topic);
    jobs.set(topic, this);
    this.topic = topic;
    this.text = text;
    this.worker = worker;
    this.#timer = setTimeout(() => {
      this.#isVisible = true;
      this.#reportProgress(this.#progress);
    }, bannerDelayMs);
  }

  /** @param {number} progress */
  #reportProgress(progress) {
    this.#progress = progress;
    if (this.#isVisible && jobs.get(this.topic) === this)
      showBanner(this.topic, { text: this.text, progress });
  }

  /**
   * Settles as `promise` does, or rejects with an AbortError if the job has been cancelled by then.
   * @template T
   * @param {Promise<T>} promise
   */
  waitFor(promise) {
    return promise.finally(() => this.#abortController.signal.throwIfAborted());
  }

  /**
   * @template {import('../worker-messages.js').WorkerOperation} Name
   * @param {Name} operation
   * @param {import('../worker-messages.js').WorkerRequest<Name>} request
   */
  sendRequest(operation, request, worker = this.worker) {
    return this.waitFor(
      sendRequest({ worker, operation, request, onProgress: (fraction) => this.#reportProgress(fraction) }),
    );
  }

  cancel() {
    this.#abortController.abort();
    this.end();
  }

  /** @param {Banner} [resultBanner] */
  end(resultBanner) {
    if (jobs.get(this.topic) !== this) return;
    jobs.delete(this.topic);
    clearTimeout(this.#timer);
    terminateWorker(this.worker);
    showBanner(this.topic, resultBanner);
  }
}
