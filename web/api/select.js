// Feature selection.
import { getTableHandle, getTableIdentity, recordOrigin } from './arguments.js';
import { getMessages } from './errors.js';
import { toPlain } from './messages.js';
import { call, EngineResource, Run } from './session.js';
import { formatSettings, parseInteger } from './settings.js';

/** @import * as Protocol from '#protocol' */
/** @import { Plain } from './messages.js' */

/**
 * @typedef {import('./data.js').Table} Table
 *
 * @typedef {{ method?: string, preset?: string, size?: number | string, seed?: number | string }
 *   & Record<string, string | number | boolean | undefined>} SelectOptions
 *   Any other key is a setting of the method.
 *
 * @typedef {Plain<Omit<Protocol.SeededSelection, 'ms'>>} Selection
 * @typedef {Omit<Protocol.RepeatedSelection, 'notes' | 'runs'> & { notes: string[] }} SelectionContext
 * @typedef {Omit<Protocol.Candidate, 'feature'> & { feature: string }} Candidate
 * @typedef {Omit<Protocol.Pick, 'feature' | 'candidates'> & { feature: string, candidates: Candidate[] }} Pick
 * @typedef {Omit<Protocol.Walk, 'picks'> & { picks: string[] }} Walk
 */

/** A table's labelled rows, scaled, with whatever the runs on them can share. */
class Problem extends EngineResource {
  /** @param {Table} table */
  constructor(table) {
    super('problem');
    this.summary = call('prepareSelection', { table: getTableHandle(table), problem: this.handle });
  }
}

/**
 * Calls `use` with the problem of `table`, which outlives the call only in the runs that `use` leaves open.
 * @template Result
 * @param {Table} table
 * @param {(problem: Problem) => Result} use
 */
function withProblem(table, use) {
  const problem = new Problem(table);
  try {
    return use(problem);
  } finally {
    problem.close();
  }
}

/** A selector in progress. */
export class SelectionRun extends Run {
  #summary;
  #started;

  /**
   * @param {Problem} problem
   * @param {SelectOptions} options
   */
  constructor(problem, { method, ...settings }) {
    super();
    this.#summary = problem.summary;
    const request = { problem: problem.handle, run: this.handle, method, settings: formatSettings(settings) };
    this.#started = call('startSelection', request);
  }

  /** Every feature's name, in the table's order. */
  get features() {
    return this.#summary.features;
  }

  /** @param {Iterable<number>} features */
  #getNames(features) {
    return Array.from(features, (feature) => this.features[feature]);
  }

  /**
   * The choice, once the run is done. `ranking` is every feature, best first.
   * @returns {Selection & SelectionContext & { ranking: string[] }}
   */
  result() {
    const { features, ranking, scores, scoreName, notes } = call('reportSelection', { run: this.handle });
    return {
      ...this.#started,
      rows: this.#summary.rows,
      candidates: this.features.length,
      scoreName,
      notes: getMessages([...this.#summary.notes, ...notes]),
      features: this.#getNames(features),
      scores: Array.from(features, (feature) => scores[feature]),
      ranking: this.#getNames(ranking),
    };
  }

  /**
   * An ant method's state: the iterations finished, the pheromone on each of `features`, and the last walks.
   * @returns {Omit<Protocol.ColonyStatus, 'walks'> & { walks: Walk[] }}
   */
  colony() {
    const status = call('getColonyStatus', { run: this.handle });
    return { ...status, walks: status.walks.map((walk) => ({ ...walk, picks: this.#getNames(walk.picks) })) };
  }

  /**
   * Steps an ant method until an iteration is about to begin, or the run is done.
   * @returns {this}
   */
  nextIteration() {
    do this.step();
    while (!call('getColonyStatus', { run: this.handle }).betweenIterations);
    return this;
  }

  /**
   * The picks that an ant will make in the iteration about to begin, with its reasons.
   * @param {number} ant Counted from 0.
   * @returns {Pick[]}
   */
  explain(ant) {
    return call('explainWalk', { run: this.handle, ant }).map((pick) => ({
      ...pick,
      feature: this.features[pick.feature],
      candidates: pick.candidates.map((candidate) => ({
        ...candidate,
        feature: this.features[candidate.feature],
      })),
    }));
  }
}

/**
 * Starts a selector on all the labelled rows of `table`, for the caller to step.
 * @param {Table} table
 * @param {SelectOptions} [options]
 */
export function startSelection(table, options = {}) {
  return withProblem(table, (problem) => new SelectionRun(problem, options));
}

/**
 * Chooses features from all the labelled rows of `table`, once for each of `runs` successive seeds.
 * @param {Table} table
 * @param {SelectOptions & { runs?: number | string }} [options]
 * @returns {SelectionContext & { classColumn: string | null, runs: (Selection & { ms: number })[] }}
 */
export function select(table, { method, runs, ...settings } = {}) {
  const request = { method, runs: parseInteger('runs', runs), settings: formatSettings(settings) };
  const result = toPlain(call('select', { table: getTableHandle(table), ...request }));
  const { classColumn } = table;
  return recordOrigin({ ...result, classColumn, notes: getMessages(result.notes) }, getTableIdentity(table));
}

/**
 * The groups of correlated features that the `gcaco` methods walk.
 * @param {Table} table
 * @param {{ theta?: number }} [options]
 * @returns {Omit<Protocol.GraphSummary, 'groups'> & { groups: string[][] }}
 */
export function featureGraph(table, options = {}) {
  return withProblem(table, ({ handle, summary }) => {
    const graph = call('describeGraph', { problem: handle, settings: formatSettings(options) });
    const getNames = (/** @type {Int32Array} */ group) =>
      Array.from(group, (feature) => summary.features[feature]);
    return { ...graph, groups: graph.groups.map(getNames) };
  });
}
