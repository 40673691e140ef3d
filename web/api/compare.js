// Comparisons of selectors or of clustering methods, sweeps, and the papers' experiments.
import { createArgumentError } from './arguments.js';
import { open, Table } from './data.js';
import { makeInputError } from './errors.js';
import { toPlain } from './messages.js';
import { getBundledIds, makePresetDesign, presets, studyDefaults } from './presets.js';
import { Study } from './scheduler.js';
import { call, forwardCall } from './session.js';
import { formatSettings } from './settings.js';

/** @import * as Protocol from '#protocol' */
/** @import { Plain } from './messages.js' */

export { presets };

/**
 * @typedef {import('./scheduler.js').Design} Design
 * @typedef {import('./scheduler.js').Selector} Selector
 * @typedef {import('./scheduler.js').Progress} Progress
 *
 * @typedef {Plain<Protocol.SelectionRow>} SelectionRow
 * @typedef {Plain<Protocol.ClusteringRow>} ClusteringRow
 * @typedef {(SelectionRow & Partial<ClusteringRow>) | (ClusteringRow & Partial<SelectionRow>)} ResultRow
 * @typedef {Omit<Protocol.FriedmanTest, 'meanRanks'> & { meanRanks: Record<string, number> }} FriedmanResult
 *
 * @typedef {Table | string | Blob} Source A table, or anything that `open` takes.
 * @typedef {Source | { table: Source, name?: string, [setting: string]: unknown }} DataEntry
 * @typedef {string | Selector | { id?: string, name?: string, select?: Selector, runs?: number | string, [setting: string]: unknown }} MethodEntry
 *
 * @typedef {object} RunOptions
 * @property {number | string} [threads] Above 1, under Node only.
 * @property {boolean} [useWorker] Under Node, runs even one thread as a worker, which `signal` stops mid-job.
 * @property {AbortSignal} [signal] Stops the study, which keeps what it has.
 * @property {(progress: Progress) => void} [onProgress]
 *
 * @typedef {RunOptions & { methods?: MethodEntry[], classifiers?: string[], preset?: string,
 *   sweep?: { setting: string, values: number[] }, [setting: string]: unknown }} CompareOptions
 */

const maxThreadCount = 64;

let lastYieldMs = 0;

/**
 * The calling thread's engine, which yields to the event loop every 100 ms so that timers and signals are handled.
 * @type {import('./messages.js').AsyncCall}
 */
async function callLocalEngine(operation, request) {
  if (performance.now() - lastYieldMs > 100) {
    await new Promise((resolve) => setTimeout(resolve));
    lastYieldMs = performance.now();
  }
  return forwardCall(operation, request);
}

/**
 * @param {number | string} threads
 * @param {RunOptions} options
 */
async function createEngines(threads, { useWorker, signal }) {
  const count = Number(threads);
  if (!Number.isInteger(count) || count < 1 || count > maxThreadCount) {
    throw makeInputError(
      'invalidThreadCount',
    )`threads must be a whole number from 1 to ${maxThreadCount}, not "${threads}".`;
  }
  if (count === 1 && !useWorker) return [{ call: callLocalEngine, close() {} }];
  // Imported by URL, so that the browser bundle omits Node's threads.
  /** @type {typeof import('./threads.js')} */
  const { Thread } = await import(new URL('threads.js', import.meta.url).href);
  return Array.from({ length: count }, () => new Thread(signal));
}

/** A study and its results so far. */
export class Comparison {
  /** Every job has been run. */
  complete = false;
  /** @type {ResultRow[]} */
  results = [];
  /** @type {(FriedmanResult & { classifier: string })[]} */
  friedman = [];
  /** @type {Record<string, FriedmanResult>} */
  otherTests = {};
  #study;
  /** The engine frees a table that nothing refers to. */
  #tables;

  /**
   * @param {Study} study
   * @param {Table[]} tables
   */
  constructor(study, tables) {
    this.#study = study;
    this.#tables = tables;
  }

  get tables() {
    return this.#tables;
  }

  /** The error of each failed job. */
  get errors() {
    return this.#study.getErrors();
  }

  /**
   * Runs whatever is unfinished or has failed.
   * @param {RunOptions} [options]
   */
  async resume({ threads = 1, useWorker, signal, onProgress } = {}) {
    const study = this.#study;
    const engines = await createEngines(threads, { useWorker, signal });
    try {
      const calls = engines.slice(0, study.jobs.length).map((engine) => engine.call);
      await study.run(calls, { signal, onResult: onProgress && (() => onProgress(study.getProgress())) });
    } finally {
      for (const engine of engines) engine.close();
    }
    const { selection, clustering, friedman } = call('summariseStudy', study.makeRequest());
    this.complete = study.getResults().length === study.jobs.length;
    this.results = [...toPlain(selection), ...toPlain(clustering)];
    this.friedman = [];
    this.otherTests = {};
    for (const { subject, methods, test } of friedman) {
      const meanRanks = Object.fromEntries(methods.map((name, i) => [name, test.meanRanks[i]]));
      if (study.design.classifiers.includes(subject))
        this.friedman.push({ classifier: subject, ...test, meanRanks });
      else this.otherTests[subject] = { ...test, meanRanks };
    }
    return this;
  }

  /** The tables, figures and conclusions that the Compare tab shows. */
  report() {
    return call('reportStudy', this.#study.makeRequest());
  }

  /** By data set, each split's rows, counted from 0. */
  splits() {
    return this.#study.listSplits(call);
  }

  /**
   * @param {Protocol.StudyFormat} format
   * @returns {Promise<string>}
   */
  async export(format) {
    return new TextDecoder('utf-8', { ignoreBOM: true }).decode(await this.#study.export(call, format));
  }
}

/** @param {DataEntry} entry */
async function openEntry(entry) {
  const isSource = typeof entry === 'string' || entry instanceof Table || entry instanceof Blob;
  if (!isSource && !entry?.table)
    throw createArgumentError('data', 'a Table, a bundled id, a path, a Blob or { table }', entry);
  const { table: source, name, ...settings } = isSource ? { table: entry, name: undefined } : entry;
  if (source instanceof Promise) throw createArgumentError('table', 'a Table', source);
  const table = source instanceof Table ? source : await open(source);
  return {
    table,
    data: { table: table.handle, name: name ?? table.name, settings: formatSettings(settings) },
  };
}

/**
 * @param {MethodEntry} entry
 * @param {Map<string, Selector>} selectors Gets the entry's callback, if it has one.
 * @returns {Design['methods'][0]}
 */
function makeStudyMethod(entry, selectors) {
  if (typeof entry === 'string') return { id: entry };
  const {
    id = '',
    name,
    select,
    runs = '',
    ...settings
  } = typeof entry === 'function' ? { name: entry.name, select: entry } : entry;
  if (!select) return { id, name, runs: String(runs), settings: formatSettings(settings) };
  const methodId = name || id || `own-${selectors.size + 1}`;
  selectors.set(methodId, select);
  return { id: methodId, name: methodId, settings: formatSettings(settings), external: true };
}

/**
 * Compares selectors on the same splits, or clustering methods over the same seeds.
 * Any other option is a setting: of the study, or of each method that has it.
 * @param {DataEntry | DataEntry[]} data May be empty with a preset, for its bundled data sets.
 * @param {CompareOptions} [options]
 */
export async function compare(data, options = {}) {
  const {
    methods,
    classifiers,
    sweep,
    preset: presetId,
    threads,
    useWorker,
    signal,
    onProgress,
    ...rest
  } = options;
  const settings = formatSettings(rest);
  const preset = presets.find(({ id }) => id === presetId);
  if (presetId !== undefined && !preset) {
    throw makeInputError(
      'unknownPreset',
    )`There is no preset "${presetId}". Choose from ${presets.map(({ id }) => id).join(', ')}.`;
  }
  const sources = [data ?? []].flat();
  const opened = await Promise.all(
    (preset && sources.length === 0 ? getBundledIds(preset) : sources).map(openEntry),
  );
  const entries = opened.map((entry) => entry.data);
  const isClustering = 'k' in settings || sweep?.setting === 'k';
  const defaultMethods = (isClustering ? studyDefaults.clusterers : studyDefaults.selectors).map((id) => ({
    id,
  }));
  /** @type {Design} */
  const design = preset
    ? makePresetDesign(preset, entries, settings)
    : { data: entries, methods: defaultMethods, classifiers: studyDefaults.classifiers, settings };

  /** @type {Map<string, Selector>} */
  const selectors = new Map();
  if (sweep) design.sweep = { setting: sweep.setting, values: sweep.values };
  if (methods) design.methods = [methods].flat().map((entry) => makeStudyMethod(entry, selectors));
  if (classifiers) design.classifiers = [classifiers].flat();
  const study = await Study.plan(call, design, { selectors });
  return new Comparison(
    study,
    opened.map(({ table }) => table),
  ).resume({ threads, useWorker, signal, onProgress });
}
