// Checks on the arguments of the API's functions, made before any work.
import { Table } from './data.js';
import { makeInputError } from './errors.js';
import { call } from './session.js';

/**
 * @param {string} parameter
 * @param {string} expected
 * @param {unknown} value
 */
export function createArgumentError(parameter, expected, value) {
  let actual = String(typeof value === 'object' || typeof value === 'function' ? typeof value : value);
  if (value === null) actual = 'null';
  else if (value instanceof Promise) actual = 'a Promise (is an await missing?)';
  else if (typeof value === 'string') actual = `the string ${JSON.stringify(value.slice(0, 60))}`;
  else if (typeof value === 'object') actual = `an instance of ${value.constructor?.name ?? 'Object'}`;
  return makeInputError('invalidArgument')`${parameter} must be ${expected}, not ${actual}.`;
}

/**
 * The engine's handle for `table`, which must be a Table.
 * @param {Table} table
 */
export function getTableHandle(table) {
  if (table instanceof Table) return table.handle;
  throw createArgumentError('table', 'a Table from `await open(source)`', table);
}

/**
 * Returns the option `names` without surrounding whitespace. A hole, null or undefined is an unnamed cluster.
 * @param {unknown} names
 * @returns {string[]}
 */
export function parseClusterNames(names = []) {
  if (!Array.isArray(names) || names.some((name) => typeof (name ?? '') !== 'string'))
    throw createArgumentError('names', 'an array of strings', names);
  return Array.from(names, (name) => name?.trim() ?? '');
}

/**
 * @typedef {object} TableIdentity
 * @property {string} name
 * @property {string} rowHash
 * @property {string} schema The types and roles, and the options that change the cells' values.
 */

/** @type {WeakMap<Table, TableIdentity>} */
const tableIdentities = new WeakMap();

/** @type {WeakMap<object, TableIdentity>} Keyed by a result's `runs`, which a shallow copy shares. */
const resultOrigins = new WeakMap();

/**
 * @param {Table} table
 * @returns {TableIdentity}
 */
export function getTableIdentity(table) {
  const handle = getTableHandle(table);
  const { decimal, missing, keepCase, columnOptions } = table.options;
  const identity = tableIdentities.get(table) ?? {
    name: table.name,
    rowHash: call('hashRows', { table: handle }),
    schema: JSON.stringify([
      table.columns.map(({ type, role, levels }) => [type, role, levels]),
      { decimal, missing, keepCase, columnOptions },
    ]),
  };
  tableIdentities.set(table, identity);
  return identity;
}

/**
 * Records the table that `result` was computed from.
 * @template {{ runs: object }} Result
 * @param {Result} result
 * @param {TableIdentity} identity
 */
export function recordOrigin(result, identity) {
  resultOrigins.set(result.runs, identity);
  return result;
}

/**
 * Throws if `result` was computed from other rows than those of `table`.
 * @param {Table} table
 * @param {{ runs: object }} result
 * @param {{ sameSchema?: boolean }} [options] With `sameSchema`, the roles and read options must match too.
 */
export function checkOrigin(table, result, { sameSchema = false } = {}) {
  const identity = getTableIdentity(table);
  const origin = resultOrigins.get(result.runs) ?? identity;
  if (origin.rowHash !== identity.rowHash) {
    throw makeInputError(
      'resultTableMismatch',
    )`result was computed from another table ("${origin.name}"), whose rows differ from those of table ("${identity.name}").`;
  }
  if (sameSchema && origin.schema !== identity.schema) {
    throw makeInputError(
      'resultSchemaMismatch',
    )`result was computed from another table: "${origin.name}" with other roles or read options. Pass that table.`;
  }
}
