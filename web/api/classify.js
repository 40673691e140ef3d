// Fitting and scoring one classifier.
import { getTableHandle } from './arguments.js';
import { call } from './session.js';

/**
 * `predicted` is the class given to each row of `test`.
 * @typedef {Omit<import('#protocol').Classification, 'classes' | 'test' | 'predicted'>
 *   & { test: number[], predicted: string[] }} Classification
 */

/**
 * Scales the table on its training rows, fits a classifier to them, and scores it on the test rows.
 *
 * `train` and `test` are row numbers from 0. One that is left out is the rest of the rows; with neither,
 * `seed` draws a stratified third to test on. `features` are names, as `select` gives them. Any other option
 * is a setting of the classifier.
 * @param {import('./data.js').Table} table
 * @param {{ method?: string, train?: ArrayLike<number>, test?: ArrayLike<number>, features?: string[],
 *   seed?: number, [setting: string]: unknown }} [options]
 * @returns {Classification}
 */
export function classify(table, { method, train, test, features, ...settings } = {}) {
  const { classes, ...result } = call('classify', {
    table: getTableHandle(table),
    options: { method, train, test, features, settings: /** @type {Record<string, string>} */ (settings) },
  });
  return {
    ...result,
    test: Array.from(result.test),
    predicted: Array.from(result.predicted, (label) => classes[label]),
  };
}
