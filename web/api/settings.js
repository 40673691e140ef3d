// Options as the engine takes them.
import { makeInputError } from './errors.js';

/**
 * Each value in the syntax of a command-line flag. A list has commas, and a list of lists has semicolons too.
 * @param {Record<string, unknown>} options
 * @returns {Record<string, string>}
 */
export function formatSettings(options) {
  /** @param {unknown} value */
  const formatValue = (value) =>
    Array.isArray(value) && Array.isArray(value[0]) ? value.join(';') : String(value);
  const entries = Object.entries(options).filter(([, value]) => value !== undefined);
  return Object.fromEntries(entries.map(([id, value]) => [id, formatValue(value)]));
}

/**
 * Parses an option that is not a method setting, such as `runs`. The engine checks its range.
 * @param {string} name
 * @param {number | string | undefined} value
 */
export function parseInteger(name, value) {
  if (value === undefined) return undefined;
  if (!/^\d{1,9}$/.test(String(value)))
    throw makeInputError('expectedInteger')`${name} must be a whole number, not "${value}".`;
  return Number(value);
}
