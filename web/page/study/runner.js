// Runs one study at a time on a pool of workers, and sends its status to the Compare tab as the event "study".
import { Study } from '../../api/scheduler.js';
import { emit, getErrorMessage } from '../events.js';
import { getDataSetId } from '../services/tables.js';
import { cancelRequests, sendRequest, terminateWorker } from '../services/workers.js';
import { makeDesign } from './designs.js';
import {
  addTableFacts,
  deleteResults,
  registerJob,
  restoreResults,
  results,
  saveResults,
} from './results.js';

/** @import * as Protocol from '#protocol' */

/** @typedef {Protocol.StudyRequest} StudyRequest */

const minRefreshIntervalMs = 400;

/** With more than two cores, one is reserved for rendering. */
const coreCount = navigator.hardwareConcurrency;
const poolSize = Math.min(coreCount > 2 ? coreCount - 1 : coreCount, 8);
const pool = Array.from({ length: poolSize }, (_, i) => `pool ${i + 1}`);

/**
 * @param {string} worker
 * @returns {import('../../api/messages.js').AsyncCall}
 */
const makeCall = (worker) => (operation, request) =>
  // AsyncCall has checked `request`; TypeScript cannot resolve the worker's types for a generic `operation`.
  /** @type {Promise<never>} */ (
    sendRequest({ worker, operation, request: /** @type {never} */ (request ?? {}) })
  );
/** Planning and reporting have a separate worker, so that they are never queued behind a job. */
const callCoordinator = makeCall('study');

/**
 * @param {Study} study
 * @param {AbortSignal} signal
 * @param {() => Promise<void>} refreshReport
 */
async function runOnPool(study, signal, refreshReport) {
  let nextRefreshTime = 0;
  let pendingRefresh = Promise.resolve();
  const onResult = () => {
    if (performance.now() < nextRefreshTime) return;
    const startTime = performance.now();
    nextRefreshTime = Infinity;
    pendingRefresh = refreshReport().finally(
      () =>
        (nextRefreshTime = startTime + Math.max(minRefreshIntervalMs, 12 * (performance.now() - startTime))),
    );
  };
  const cancelJobs = () => pool.forEach(cancelRequests);
  signal.addEventListener('abort', cancelJobs);
  try {
    await study.run(pool.map(makeCall), { signal, onResult });
    await pendingRefresh;
  } finally {
    signal.removeEventListener('abort', cancelJobs);
    pool.forEach(terminateWorker);
  }
}

export class StudyRunner {
  /** The displayed study. @type {Study | undefined} */
  #study;
  /** The latest status of the last request. @type {{ revision: number, running: boolean, report: Protocol.Report } | undefined} */
  #status;
  /** The data sets of the last request; undefined before the first. @type {string[] | undefined} */
  #dataSetIds;
  #sectionIndex = 0;
  #abortController = new AbortController();
  /** Settles when the last request has finished. */
  #queue = Promise.resolve();

  /**
   * Aborts the current study, displays the existing results for `request.setup`, and runs it unless the action is "show".
   * @param {StudyRequest} request
   */
  openStudy(request) {
    if (!this.#dataSetIds) restoreResults();
    this.#dataSetIds = request.setup.data;
    this.#abortController.abort();
    const { signal } = (this.#abortController = new AbortController());
    this.#status = undefined;
    this.#queue = this.#queue
      .then(() => this.#runStudyRequest(request, signal))
      .catch((error) => {
        if (!signal.aborted) emit('study', { revision: request.revision, error: getErrorMessage(error) });
      });
  }

  /**
   * Deletes the results on the data set `id`, and aborts the current study if it uses that data set.
   * @param {string} id
   */
  removeDataSet(id) {
    if (this.#dataSetIds?.includes(id)) this.#abortController.abort();
    if (this.#study?.design.data.some((entry) => getDataSetId(entry.table) === id))
      this.#study = this.#status = undefined;
    this.#queue = this.#queue.then(() => deleteResults(id));
  }

  /** @param {number} sectionIndex */
  showSection(sectionIndex) {
    this.#sectionIndex = sectionIndex;
    queueMicrotask(() => this.#emitStatus());
  }

  /**
   * Returns undefined if no study is displayed.
   * @param {Parameters<Study['export']>[1]} format
   */
  async exportReport(format) {
    if (!this.#study) return undefined;
    const { design, jobs } = this.#study;
    const study = new Study(await addTableFacts(callCoordinator, design, true), jobs, results, new Map());
    return study.export(callCoordinator, format);
  }

  /** Only the displayed section is sent in full, because the views copy the whole payload. */
  #emitStatus() {
    if (!this.#study || !this.#status) return;
    const { report, ...status } = this.#status;
    const sectionIndex = Math.min(this.#sectionIndex, report.sections.length - 1);
    const sections = report.sections.map((section, i) =>
      i === sectionIndex ? section : { name: section.name },
    );
    emit('study', {
      ...status,
      workers: pool.length,
      ...this.#study.getProgress(),
      report: { ...report, sections },
    });
  }

  /**
   * @param {StudyRequest} request
   * @param {AbortSignal} signal
   */
  async #runStudyRequest({ setup, revision, action }, signal) {
    if (signal.aborted) return;
    const design = await addTableFacts(callCoordinator, makeDesign(setup), action !== 'show');
    const study = await Study.plan(callCoordinator, design, { results });
    for (const { key, data } of study.jobs) registerJob(key, getDataSetId(design.data[data].table));
    if (action === 'rerun') for (const { key } of study.jobs) results.delete(key);
    const refreshReport = async (/** @type {boolean} */ running) => {
      const report = await callCoordinator('reportStudy', study.makeRequest());
      if (signal.aborted) return;
      this.#study = study;
      this.#status = { revision, running, report };
      this.#emitStatus();
    };
    const { done, failed, total } = study.getProgress();
    if (action !== 'show' && done - failed < total) {
      await refreshReport(true);
      // A table's record is written asynchronously, so `pagehide` is too late to save its results.
      await runOnPool(study, signal, () => (saveResults(), refreshReport(true)));
      saveResults();
    }
    await refreshReport(false);
  }
}
