// The HTML report on a clustering.
import { checkOrigin, createArgumentError, parseClusterNames } from './arguments.js';
import { Clustering } from './cluster.js';
import { call } from './session.js';
import { version } from './version.js';

/**
 * One self-contained HTML page on a clustering. It tests stability and sweeps k, so it costs dozens of runs.
 * @param {import('./data.js').Table} table
 * @param {Clustering} result What `cluster` gave on it, not yet closed.
 * @param {import('./export.js').NamesOption & { onProgress?: (fraction: number) => void }} [options]
 * @returns {import('./export.js').Exported}
 */
export function exportReport(table, result, { names, onProgress } = {}) {
  if (!(result instanceof Clustering)) throw createArgumentError('result', 'what cluster() returned', result);
  checkOrigin(table, result, { sameSchema: true });
  if (onProgress !== undefined && typeof onProgress !== 'function')
    throw createArgumentError('onProgress', 'a function', onProgress);
  const request = {
    run: result.handle,
    tableName: table.name,
    version,
    clusterNames: parseClusterNames(names),
    runCount: result.runs.length,
  };
  const [{ suffix, bytes }] = call('exportReport', request, onProgress).files;
  return { files: [{ name: table.stem + suffix, text: new TextDecoder().decode(bytes) }], notes: [] };
}
