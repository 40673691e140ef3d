// Schedules a study's jobs on engines: the page's workers, Node's threads, or the one engine of the API.
import { makeInputError, serializeError } from './errors.js';
import { version } from './version.js';

/** @import * as Protocol from '#protocol' */
/** @import { AsyncCall as Call, Input } from './messages.js' */

/**
 * @typedef {Record<string, string>} Settings
 * @typedef {Protocol.Job} Job
 *
 * @typedef {Partial<Omit<Protocol.StudyData, 'facts'>> & Pick<Protocol.StudyData, 'table' | 'name'>
 *   & { facts?: Partial<Protocol.DataSetInfo> }} DesignData
 *
 * @typedef {Input<Omit<Protocol.StudyDesign, 'data' | 'methods' | 'classifiers' | 'settings'>>
 *   & Pick<Protocol.StudyDesign, 'classifiers' | 'settings'>
 *   & { data: DesignData[], methods: Partial<Protocol.StudyMethod>[] }} Design
 *
 * @typedef {Input<Protocol.JobResult> & Pick<Protocol.JobResult, 'key' | 'error'>
 *   & { workMs?: number, diagnostic?: Protocol.Diagnostic }} JobResult
 *   `workMs` is the job's wall-clock time, and `diagnostic` is `error` with its code.
 *
 * @typedef {object} Training What a researcher's own selector is given: the training rows of one split.
 * @property {Float32Array[]} columns Each feature's values, filled and scaled into [0, 1].
 * @property {Int32Array} classes Each row's class, counted from 0.
 * @property {string[]} names The features' names.
 * @property {number} size The most features that it may choose.
 * @property {number} seed
 * @property {Settings} settings
 * @typedef {(training: Training) => Iterable<number | string> | Promise<Iterable<number | string>>} Selector
 *
 * @typedef {object} Progress
 * @property {number} done Jobs, the failed ones included.
 * @property {number} failed
 * @property {number} total
 * @property {number | null} secondsLeft
 */

/** The time slice of a job. Between slices it can be cancelled, and the engine can serve other requests. */
const sliceMs = 100;

let executorCount = 0;

/** Assigns jobs so that each engine stays on one batch, whose preprocessing it has cached, for as long as possible. */
class JobQueue {
  /** @type {Job[][]} */
  #batches = [];
  #claimedCount = 0;

  /** @param {Job[]} jobs */
  constructor(jobs) {
    for (const job of jobs) {
      if (this.#batches.at(-1)?.[0].batch !== job.batch) this.#batches.push([]);
      this.#batches.at(-1)?.push(job);
    }
  }

  /** One engine's jobs. With no batch left to claim, it takes jobs from another engine's. */
  *takeJobs() {
    for (;;) {
      const batch = this.#batches[this.#claimedCount++] ?? this.#batches.find((jobs) => jobs.length > 0);
      if (!batch) return;
      for (let job; (job = batch.shift());) yield job;
    }
  }
}

export class Study {
  #engineCount = 1;
  #selectors;

  /**
   * @param {Design} design
   * @param {Job[]} jobs
   * @param {Map<string, JobResult>} results By key. Those that it already holds are not run again.
   * @param {Map<string, Selector>} selectors By id, for the external methods.
   */
  constructor(design, jobs, results, selectors) {
    this.design = design;
    this.jobs = jobs;
    this.results = results;
    this.#selectors = selectors;
  }

  /**
   * Checks `design`, and fetches the metadata of its tables.
   * @param {Call} call
   * @param {Design} design
   * @param {{ results?: Map<string, JobResult>, selectors?: Map<string, Selector> }} [options]
   */
  static async plan(call, design, { results = new Map(), selectors = new Map() } = {}) {
    const data = [];
    for (const entry of design.data) {
      data.push({
        ...entry,
        facts: entry.facts ?? (await call('describeStudyData', { table: entry.table })),
      });
    }
    const completeDesign = { ...design, data };
    return new Study(completeDesign, await call('planStudy', { design: completeDesign }), results, selectors);
  }

  /**
   * Runs the jobs that have no result or have failed, until none is left or `signal` aborts.
   * @param {Call[]} calls One for each engine.
   * @param {{ signal?: AbortSignal, onResult?: (result: JobResult) => void }} [options]
   */
  async run(calls, { signal, onResult } = {}) {
    for (const { key } of this.jobs) if (this.results.get(key)?.error) this.results.delete(key);
    const queue = new JobQueue(this.jobs.filter(({ key }) => !this.results.has(key)));
    this.#engineCount = calls.length;
    const runJobs = async (/** @type {Call} */ call) => {
      const executorHandle = `executor ${++executorCount}`;
      try {
        for (const job of queue.takeJobs()) {
          const startMs = performance.now();
          const result = await this.#runJob(call, executorHandle, job, signal);
          if (!result) break;
          this.results.set(job.key, { ...result, workMs: performance.now() - startMs });
          onResult?.(result);
        }
      } finally {
        await call('release', { handle: executorHandle });
      }
    };
    await Promise.all(calls.map(runJobs));
  }

  /**
   * The job's result, which says why if it failed; or null if it was stopped.
   * @param {Call} call
   * @param {string} executorHandle
   * @param {Job} job
   * @param {AbortSignal} [signal]
   * @returns {Promise<JobResult | null>}
   */
  async #runJob(call, executorHandle, job, signal) {
    const { table } = this.design.data[job.data];
    try {
      let selectingMs = 0;
      if (job.external && !signal?.aborted) {
        const { features, ms } = await this.#runExternalSelector(
          job,
          await call('getTrainingPart', { table, executorHandle, job }),
        );
        job = { ...job, features: Int32Array.from(features) };
        selectingMs = ms;
      }
      while (!signal?.aborted) {
        const result = await call('advanceJob', { table, executorHandle, job, milliseconds: sliceMs });
        if (result) return { ...result, ms: result.ms + selectingMs };
      }
    } catch (error) {
      const { code, arguments: values, message } = serializeError(error);
      const diagnostic = { code, arguments: values, message: message || String(error) };
      if (!signal?.aborted) return { key: job.key, error: diagnostic.message, diagnostic };
    }
    return null;
  }

  /**
   * @param {Job} job
   * @param {Protocol.TrainingPart} part
   */
  async #runExternalSelector({ data, method, settings }, { samples: { x, y }, size }) {
    const names = [...(this.design.data[data].facts?.features ?? [])];
    const columns = names.map((_, i) => x.values.subarray(i * y.length, (i + 1) * y.length));
    const indexByName = new Map(names.map((name, i) => [name, i]));
    const select = /** @type {Selector} */ (this.#selectors.get(method));
    const startMs = performance.now();
    const chosen = await select({
      columns,
      classes: y,
      names,
      size,
      seed: Number(settings.seed),
      settings: { ...settings },
    });
    const ms = performance.now() - startMs;
    if (typeof chosen !== 'object' || !chosen?.[Symbol.iterator]) {
      throw makeInputError(
        'invalidSelectorResult',
      )`${method} must return a list of features, not ${String(chosen)}.`;
    }
    const features = Array.from(chosen, (feature) => {
      const index = typeof feature === 'string' ? indexByName.get(feature) : feature;
      if (index === undefined || !Number.isInteger(index) || index < 0 || index >= columns.length) {
        throw makeInputError(
          'unknownFeature',
        )`${method} chose "${feature}", which is no feature's name, nor a number from 0 to ${columns.length - 1}.`;
      }
      return index;
    });
    return { features, ms };
  }

  /** The results so far, in the plan's order. */
  getResults() {
    return this.jobs.flatMap(({ key }) => this.results.get(key) ?? []);
  }

  /**
   * A job is expected to take as long as the others of its cell, or else as an average one.
   * @returns {Progress}
   */
  getProgress() {
    /** @type {Map<string, { ms: number, done: number, left: number }>} */
    const cells = new Map();
    const all = { ms: 0, done: 0, failed: 0 };
    for (const { key, cell } of this.jobs) {
      const cellSums = cells.get(cell) ?? { ms: 0, done: 0, left: 0 };
      cells.set(cell, cellSums);
      const result = this.results.get(key);
      if (!result) cellSums.left += 1;
      if (result?.error) all.failed += 1;
      for (const sum of result ? [cellSums, all] : []) {
        sum.ms += result?.workMs ?? 0;
        sum.done += 1;
      }
    }
    let msLeft = 0;
    for (const { ms, done, left } of cells.values()) msLeft += left * (done ? ms / done : all.ms / all.done);
    const timedCellCount = [...cells.values()].filter(({ done }) => done > 0).length;
    const secondsLeft = timedCellCount >= cells.size * 0.8 ? msLeft / this.#engineCount / 1000 : null;
    return { done: all.done, failed: all.failed, total: this.jobs.length, secondsLeft };
  }

  /** The errors of the failed jobs, in the plan's order. */
  getErrors() {
    return this.getResults().flatMap(({ diagnostic }) => diagnostic ?? []);
  }

  /** The request of `summariseStudy` and `reportStudy`. */
  makeRequest() {
    // eslint-disable-next-line no-unused-vars -- The engine rejects these two keys.
    const results = this.getResults().map(({ workMs, diagnostic, ...result }) => result);
    return { design: this.design, results };
  }

  /**
   * By data set, each split's rows.
   * @param {Call} call
   * @returns {Promise<Protocol.Split[][]>}
   */
  async listSplits(call) {
    const { design } = this;
    const splits = [];
    for (const { table } of design.data) splits.push(await call('listSplits', { table, design }));
    return splits;
  }

  /**
   * @param {Call} call
   * @param {Protocol.StudyFormat} format
   * @returns {Promise<Uint8Array<ArrayBuffer>>}
   */
  async export(call, format) {
    const splits = format === 'splits' ? await this.listSplits(call) : [];
    return call('exportStudy', { ...this.makeRequest(), format, version, splits });
  }
}
