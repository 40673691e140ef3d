// Clustering. Rows and clusters are numbered from 0.
import { getTableHandle, getTableIdentity, recordOrigin } from './arguments.js';
import { runToCompletion, StabilityRun } from './cluster-trials.js';
import { Table } from './data.js';
import { makeInputError } from './errors.js';
import { toPlain } from './messages.js';
import { call, EngineResource, Run } from './session.js';
import { formatSettings, parseInteger } from './settings.js';

/** @import * as Protocol from '#protocol' */
/** @import { Plain } from './messages.js' */

export { race, RaceRun, StabilityRun, startRace, startSweep, sweepK, SweepRun } from './cluster-trials.js';

/**
 * @typedef {{ method?: string, k?: number | string, seed?: number | string }
 *   & Record<string, string | number | boolean | number[] | number[][] | undefined>} ClusterOptions
 *   Any other key is a setting of the method.
 *
 * @typedef {Protocol.ClusterScore} ClusterScore
 * @typedef {Protocol.ClusterIndices} ClusterIndices
 * @typedef {Protocol.ClusterTrait} ClusterTrait
 * @typedef {Plain<Protocol.RowArithmetic>} RowArithmetic
 * @typedef {Protocol.ClusterNoteKind} NoteKind
 * @typedef {Protocol.Chromosome} Chromosome
 * @typedef {Protocol.ClusterStatus} ClusterStatus
 *
 * @typedef {Plain<Pick<Protocol.ClusterReport, 'labels' | 'memberships' | 'sizes' | 'confusion'>>
 *   & { columns: string[], centers: (string | number)[][] }} BestClustering
 *   `centers` is k × columns: categories, or means in the table's own units.
 */

/**
 * A key that some records lack is a missing value in those. One that all lack is an absent column.
 * @param {Record<string, unknown>[]} records
 */
function makeTextColumns(records) {
  if (
    !Array.isArray(records) ||
    records.some((record) => Object(record) !== record || Array.isArray(record))
  ) {
    throw makeInputError(
      'invalidNewRows',
    )`New rows must be an opened table, or an array of objects keyed by column name.`;
  }
  const names = new Set(records.flatMap((record) => Object.keys(record)));
  if (records.length && !names.size) throw makeInputError('invalidNewRows')`The new rows have no columns.`;
  return [...names].map((name) => ({
    name,
    cells: records.map((record) => (Object.hasOwn(record, name) ? String(record[name] ?? '') : '')),
  }));
}

/** A result. Its fields are plain data; its methods query the engine about the best run, until `close()`. */
export class Clustering {
  #resource;

  /**
   * @param {EngineResource} resource
   * @param {Protocol.ClusterReport} report
   */
  constructor(resource, { method, settings, runs, bestRun, classColumn, centres, notes, ...best }) {
    this.#resource = resource;
    this.method = method;
    /** Complete, with the best run's seed. */
    this.settings = settings;
    this.k = Number(settings.k);
    /** The column that agreement is measured against, or null. */
    this.classColumn = classColumn;
    this.runs = runs;
    /** @type {ClusterScore & BestClustering} The run with the lowest objective. */
    this.best = {
      ...runs[bestRun],
      labels: toPlain(best.labels),
      memberships: toPlain(best.memberships),
      columns: centres.columns,
      centers: toPlain(centres.modes.rows ? centres.modes : centres.means),
      sizes: toPlain(best.sizes),
      confusion: toPlain(best.confusion),
    };
    /** To be shown with the result. */
    this.notes = notes.map((note) => note.text);
    /** The kind of each note. */
    this.noteKinds = notes.map((note) => note.kind);
  }

  /** Its key in the engine. */
  get handle() {
    return this.#resource.handle;
  }

  indices() {
    return call('clusterIndices', { run: this.handle });
  }

  /** @param {number} [traits] The maximum number to list for each cluster. */
  profiles(traits = 5) {
    return call('clusterProfiles', { run: this.handle, traits: parseInteger('traits', traits) });
  }

  /**
   * The distribution of each feature and descriptive column, in each cluster and overall.
   * @returns {Plain<Protocol.ColumnProfiles>}
   */
  columnProfiles() {
    return toPlain(call('columnProfiles', { run: this.handle }));
  }

  /**
   * The centres' distribution over each column. Empty unless the method is glca, lca or kprototypes.
   * @returns {Plain<Protocol.CentreDistribution>[]}
   */
  distributions() {
    return toPlain(call('centreDistributions', { run: this.handle }));
  }

  /**
   * Starts `stability()` for the caller to step.
   * @param {{ resamples?: number | string }} [options]
   */
  startStability({ resamples } = {}) {
    const run = new StabilityRun();
    call('startStability', {
      run: run.handle,
      clustering: this.handle,
      resamples: parseInteger('resamples', resamples),
    });
    return run;
  }

  /**
   * Each cluster's mean Jaccard index over bootstrap samples, and a verdict on whether the groups are real.
   * @param {{ resamples?: number | string }} [options]
   */
  stability(options) {
    return runToCompletion(this.startStability(options));
  }

  /**
   * The rows nearest to another cluster, most ambiguous first.
   * @param {number} [count]
   */
  ambiguous(count = 10) {
    return call('ambiguousRows', { run: this.handle, count: parseInteger('count', count) });
  }

  /**
   * @param {number} row
   * @returns {RowArithmetic}
   */
  explain(row) {
    return toPlain(call('explainRow', { run: this.handle, row: parseInteger('row', row) }));
  }

  /**
   * The category counts behind each entry of a cluster's mode.
   * @param {number} index
   * @returns {Plain<Protocol.ModeVote>[]}
   */
  votes(index) {
    return toPlain(call('modeVotes', { run: this.handle, cluster: parseInteger('cluster', index) }));
  }

  /**
   * Assigns new rows, whose columns are matched by name. `unseen` counts cells with a new category.
   * @param {Table | Record<string, unknown>[]} rows
   * @returns {Plain<Protocol.AssignedRows>}
   */
  assign(rows) {
    const source = rows instanceof Table ? { table: rows.handle } : { columns: makeTextColumns(rows) };
    return toPlain(call('assignRows', { run: this.handle, ...source }));
  }

  close() {
    this.#resource.close();
  }
}

/** A clustering method in progress. A step is one phase, or on a large table a part of one. */
export class ClusterRun extends Run {
  #origin;

  /** @param {Table} table */
  constructor(table) {
    super();
    this.#origin = getTableIdentity(table);
  }

  /** @returns {ClusterStatus} */
  status() {
    return call('getClusterStatus', { run: this.handle });
  }

  /** The best clustering so far. Further steps do not change it. */
  result() {
    const resource = new EngineResource('clustering');
    const report = call('reportClustering', { run: this.handle, snapshot: resource.handle });
    return recordOrigin(new Clustering(resource, report), this.#origin);
  }
}

/**
 * Starts a method for the caller to step.
 * @param {Table} table
 * @param {ClusterOptions} [options]
 */
export function startClustering(table, { method, ...settings } = {}) {
  const run = new ClusterRun(table);
  call('startClustering', {
    table: getTableHandle(table),
    run: run.handle,
    method,
    settings: formatSettings(settings),
  });
  return run;
}

/**
 * Clusters `table` once for each of `runs` successive seeds.
 * @param {Table} table
 * @param {ClusterOptions & { runs?: number | string }} [options]
 */
export function cluster(table, { method, runs, ...settings } = {}) {
  const resource = new EngineResource('clustering');
  const request = { method, runs: parseInteger('runs', runs), settings: formatSettings(settings) };
  const report = call('cluster', { table: getTableHandle(table), run: resource.handle, ...request });
  return recordOrigin(new Clustering(resource, report), getTableIdentity(table));
}
