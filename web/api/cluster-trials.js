// Many clusterings at once: the sweep over k, the race and the stability test.
import { getTableHandle } from './arguments.js';
import { toPlain } from './messages.js';
import { call, Run } from './session.js';
import { formatSettings, parseInteger } from './settings.js';

/** @import * as Protocol from '#protocol' */
/** @import { Plain } from './messages.js' */

/**
 * @typedef {import('./cluster.js').ClusterOptions & { from?: number | string, to?: number | string,
 *   runs?: number | string }} SweepOptions
 *
 * @typedef {Omit<Protocol.SweepReport, 'points'>
 *   & { points: (Omit<Protocol.SweepPoint, 'score' | 'indices'> & Protocol.ClusterScore
 *   & Protocol.ClusterIndices)[] }} SweepResult
 *
 * @typedef {import('./cluster.js').ClusterOptions & { method: string, restarts?: boolean }} RaceEntry
 *
 * @typedef {{ lanes?: RaceEntry[], budget?: number | string, seeds?: number | string }
 *   & Record<string, unknown>} RaceOptions Any other key is a setting, for each lane that has it.
 *
 * @typedef {Omit<Protocol.RaceEntry, 'settings'> & Plain<Omit<Protocol.RaceLane, 'entry'>>} RaceLane
 *   Its lists have an entry for each seed.
 *
 * @typedef {Omit<Protocol.RaceReport, 'lanes'> & { lanes: RaceLane[] }} RaceResult
 */

export class SweepRun extends Run {
  /** @returns {SweepResult} What is finished so far. */
  result() {
    const report = call('reportSweep', { run: this.handle });
    return {
      ...report,
      points: report.points.map(({ score, indices, ...point }) => ({ ...point, ...score, ...indices })),
    };
  }
}

export class StabilityRun extends Run {
  /** @returns {Plain<Protocol.StabilityReport>} The means so far. `verdict` is null until the end. */
  result() {
    return toPlain(call('reportStability', { run: this.handle }));
  }
}

export class RaceRun extends Run {
  /** @returns {RaceResult} The seeds that every lane has finished. */
  result() {
    const report = call('reportRace', { run: this.handle });
    const lanes = toPlain(report.lanes).map(({ entry: { method, restarts }, ...lane }) => ({
      method,
      restarts,
      ...lane,
    }));
    return { ...report, lanes };
  }
}

/**
 * @template Result
 * @param {Run & { result(): Result }} run
 */
export function runToCompletion(run) {
  try {
    return run.finish().result();
  } finally {
    run.close();
  }
}

/**
 * @param {import('./data.js').Table} table
 * @param {SweepOptions} [options]
 */
export function startSweep(table, { method, from, to, runs, ...settings } = {}) {
  const run = new SweepRun();
  const counts = {
    from: parseInteger('from', from),
    to: parseInteger('to', to),
    runs: parseInteger('runs', runs),
  };
  call('startSweep', {
    table: getTableHandle(table),
    run: run.handle,
    method,
    settings: formatSettings(settings),
    ...counts,
  });
  return run;
}

/**
 * Clusters with each k from `from` to `to`, and scores the best of `runs` runs for each.
 * @param {import('./data.js').Table} table
 * @param {SweepOptions} [options]
 */
export function sweepK(table, options) {
  return runToCompletion(startSweep(table, options));
}

/**
 * @param {import('./data.js').Table} table
 * @param {RaceOptions} [options]
 */
export function startRace(table, { lanes = [], budget, seeds, ...settings } = {}) {
  const run = new RaceRun();
  call('startRace', {
    table: getTableHandle(table),
    run: run.handle,
    lanes: lanes.map(({ method, restarts, ...laneSettings }) => ({
      method,
      restarts,
      settings: formatSettings(laneSettings),
    })),
    settings: formatSettings(settings),
    budget: parseInteger('budget', budget),
    seeds: parseInteger('seeds', seeds),
  });
  return run;
}

/**
 * Runs methods side by side on the same budget of cost evaluations, over many seeds.
 * @param {import('./data.js').Table} table
 * @param {RaceOptions} [options]
 */
export function race(table, options) {
  return runToCompletion(startRace(table, options));
}
