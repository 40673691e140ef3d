// The saved-work file, and checking the result in it. The page and the API share it.
import * as v from 'valibot';
import { InputError, makeInputError } from './errors.js';
import { toPlain } from './messages.js';
import { migrateReadOptions } from './migration.js';
import { changeRoles, convertToText, readTable } from './read.js';
import { applySchema, describeSchema, tableSchemaValidator } from './schema.js';
import { version } from './version.js';

/**
 * @typedef {import('./messages.js').AsyncCall} Call
 * @typedef {import('./read.js').ReadOptions} ReadOptions
 *
 * @typedef {object} Source Where a table came from.
 * @property {string} name
 * @property {string} [id] Only for a data set that every copy of the app has.
 * @property {Blob} blob
 *
 * @typedef {object} Job
 * @property {'cluster' | 'select'} task
 * @property {string} method
 * @property {Record<string, string>} settings Complete, with the seed.
 * @property {number} [runs] With successive seeds; 1 by default.
 *
 * @typedef {object} Result What is saved of a result, and compared.
 * @property {Record<string, unknown>[]} runs The objective and agreement of each, or its features and scores.
 * @property {number[]} [labels] Of the best clustering.
 *
 * @typedef {Pick<import('#protocol').TableSummary, 'classColumn' | 'groupColumn' | 'ignored'>} Roles
 *
 * @typedef {object} Context
 * @property {Source} source
 * @property {ReadOptions} options
 * @property {Roles | null} [roles] As resolved, so that another version's inference cannot change them.
 * @property {import('./schema.js').TableSchema} [schema] Likewise the layout and the columns. Format 1 has none.
 * @property {Result | null} [result]
 * @property {string[]} [clusterNames] By cluster of the best run. An empty or absent entry is unnamed.
 * @property {unknown} [view] The page's own state.
 *
 * @typedef {Job & Context} Work
 */

const format = 'formicarium-work';
const formatVersion = 2;

export const workSuffix = '.formicarium.json';

/**
 * Fowler, Noll and Vo's hash. It tells whether a bundled file has changed, and needs no secure context.
 * @param {Blob} blob
 */
async function computeHash(blob) {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  const hash = bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 16777619), 2166136261);
  return `fnv1a-${(hash >>> 0).toString(16)}`;
}

/**
 * Whether a file is saved work rather than a table, by its first bytes.
 * @param {Blob} blob
 */
export async function isWork(blob) {
  return new RegExp(`^\\s*\\{\\s*"format"\\s*:\\s*"${format}"`).test(await blob.slice(0, 200).text());
}

/**
 * @param {Work} work
 * @returns {Promise<Blob>}
 */
export async function writeWork({
  source,
  options,
  roles,
  schema,
  task,
  method,
  settings,
  runs = 1,
  result,
  clusterNames,
  view,
}) {
  const { name, id, blob } = source;
  const saved = {
    format,
    formatVersion,
    appVersion: version,
    task,
    method,
    settings,
    runs,
    // The text below is decoded already.
    options: { ...options, encoding: undefined, sheet: undefined },
    roles: roles && {
      classColumn: roles.classColumn,
      groupColumn: roles.groupColumn,
      ignored: roles.ignored,
    },
    schema,
    result: result ?? null,
    clusterNames: clusterNames?.some(Boolean) ? clusterNames : undefined,
    view,
    data: id
      ? { name, id, hash: await computeHash(blob) }
      : { name, text: (await convertToText(blob, options)).text },
  };
  const lines = Object.entries(saved)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `  "${key}": ${JSON.stringify(value)}`);
  return new Blob([`{\n${lines.join(',\n')}\n}\n`], { type: 'application/json' });
}

/** valibot's object schemas accept arrays. */
const jsonObjectSchema = /** @type {v.GenericSchema<Record<string, unknown>>} */ (
  v.custom((value) => typeof value === 'object' && value !== null && !Array.isArray(value))
);

/** Format versions 1 and 2. The engine validates the values of `settings` and `options`. */
const workSchema = v.object({
  formatVersion: v.picklist([1, formatVersion]),
  appVersion: v.string(),
  task: v.picklist(['cluster', 'select']),
  method: v.string(),
  settings: v.pipe(
    jsonObjectSchema,
    v.record(v.string(), v.pipe(v.union([v.string(), v.number(), v.boolean()]), v.transform(String))),
  ),
  runs: v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(100_000)),
  options: jsonObjectSchema,
  roles: v.nullish(
    v.object({
      classColumn: v.nullish(v.string(), null),
      groupColumn: v.nullish(v.string(), null),
      ignored: v.array(v.string()),
    }),
  ),
  schema: v.optional(tableSchemaValidator),
  result: v.nullable(v.looseObject({ runs: v.array(jsonObjectSchema) })),
  clusterNames: v.optional(v.array(v.string())),
  view: v.optional(v.unknown()),
  data: v.union([
    v.object({ name: v.string(), text: v.string() }),
    v.object({ name: v.string(), id: v.string(), hash: v.string() }),
  ]),
});

/** @param {Blob} blob */
async function parseWork(blob) {
  let saved;
  try {
    saved = JSON.parse(await blob.text());
  } catch {
    if (await isWork(blob))
      throw makeInputError('invalidWorkJson')`This saved work is damaged or cut short. Save it again.`;
  }
  if (saved?.format !== format)
    throw makeInputError('notSavedWork')`This is not saved work. Look for a file that ends in ${workSuffix}.`;
  if (Number.isInteger(saved.formatVersion) && saved.formatVersion > formatVersion) {
    throw makeInputError(
      'unsupportedWorkVersion',
    )`This work was saved in format ${saved.formatVersion}, and version ${version} reads up to format ${formatVersion}. Open it with a newer Formicarium.`;
  }
  const { success, output, issues } = v.safeParse(workSchema, saved, { abortEarly: true });
  if (success) return output;
  throw makeInputError(
    'invalidWorkField',
  )`This saved work is damaged: its "${issues[0].path?.[0].key}" is missing or wrong. Save it again.`;
}

/**
 * @param {Blob} blob
 * @param {(id: string) => Promise<Blob | null | undefined>} loadBundled A bundled data set's file, if there is one.
 * @returns {Promise<Work & { appVersion: string }>}
 */
export async function readWork(blob, loadBundled) {
  const {
    data,
    options,
    roles,
    schema,
    task,
    method,
    settings,
    runs,
    result,
    clusterNames,
    view,
    appVersion,
  } = await parseWork(blob);
  const work = {
    options,
    roles,
    schema,
    task,
    method,
    settings,
    runs,
    result,
    clusterNames,
    view,
    appVersion,
  };
  if ('text' in data) {
    const source = { name: data.name, blob: new Blob([data.text]) };
    return { source, ...work, options: schema ? options : migrateReadOptions(options) };
  }
  const { name, id, hash } = data;
  const file = await loadBundled(id);
  if (!file || (await computeHash(file)) !== hash) {
    throw makeInputError(
      'bundledDataMismatch',
    )`This work uses the data set "${id}" of version ${appVersion}, and version ${version} has ${file ? 'another file under that id' : 'no such data set'}. Open it with the copy that saved it.`;
  }
  return { source: { name, id, blob: file }, ...work };
}

/**
 * Reads a table so that it has `schema`. The user's own `options` are tried first, so that they stay editable and
 * each inference keeps its reason.
 * @param {Call} call
 * @param {string} handle
 * @param {Blob} blob
 * @param {ReadOptions} options
 * @param {import('./schema.js').TableSchema} schema
 * @param {(fraction: number) => void} [onProgress]
 */
async function readWithSchema(call, handle, blob, options, schema, onProgress) {
  try {
    const summary = await readTable(call, handle, blob, options, onProgress);
    if (JSON.stringify(await describeSchema(call, handle)) === JSON.stringify(schema)) return summary;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return readTable(call, handle, blob, applySchema(options, schema), onProgress);
}

/**
 * Stores the work's table under `handle`, with the schema and roles that it had.
 * @param {Call} call
 * @param {string} handle
 * @param {Context} work
 * @param {(fraction: number) => void} [onProgress]
 */
export async function openWork(call, handle, { source, options, roles, schema }, onProgress = undefined) {
  const summary = await (schema
    ? readWithSchema(call, handle, source.blob, options, schema, onProgress)
    : readTable(call, handle, source.blob, options, onProgress));
  const formatRoles = (/** @type {Roles} */ entry) =>
    JSON.stringify([entry.classColumn, entry.groupColumn, entry.ignored]);
  if (!roles || formatRoles(roles) === formatRoles(summary)) return summary;
  const ignored = new Set(roles.ignored);
  return changeRoles(call, handle, handle, {
    ...summary.options,
    classColumn: roles.classColumn ?? 'none',
    groupColumn: roles.groupColumn ?? '',
    ignore: roles.ignored,
    features: [...summary.ignored, ...summary.options.features].filter((name) => name && !ignored.has(name)),
  });
}

/**
 * @param {Pick<import('#protocol').ClusterScore, 'objective' | 'ari' | 'misclassified'>[]} runs
 * @param {Iterable<number>} labels
 * @returns {Result}
 */
export function makeClusterResult(runs, labels) {
  const scores = runs.map(({ objective, ari, misclassified }) => ({
    objective,
    ari: ari ?? null,
    misclassified: misclassified ?? null,
  }));
  return { runs: scores, labels: [...labels] };
}

/**
 * @param {{ features: string[], scores: number[] }[]} runs
 * @returns {Result}
 */
export const makeSelectionResult = (runs) => ({
  runs: runs.map(({ features, scores }) => ({ features, scores })),
});

/**
 * Runs `job` to completion on the table under the handle `table`.
 * @param {Call} call
 * @param {string} table
 * @param {Job} job
 * @returns {Promise<Result>}
 */
export async function runWork(call, table, { task, method, settings, runs }) {
  const request = { table, method, settings, runs };
  if (task === 'select') return makeSelectionResult(toPlain((await call('select', request)).runs));
  const report = await call('cluster', request);
  return makeClusterResult(report.runs, report.labels);
}

/**
 * @param {unknown} saved
 * @param {unknown} actual
 * @returns {boolean}
 */
function isSameValue(saved, actual) {
  // JSON has null for an infinite score, and version 0.2.0 saved a large finite one.
  if (actual === Infinity) return saved === null || Number(saved) >= 1e11;
  if (Array.isArray(actual)) {
    return (
      Array.isArray(saved) &&
      saved.length === actual.length &&
      actual.every((item, i) => isSameValue(saved[i], item))
    );
  }
  if (typeof saved !== 'number' || typeof actual !== 'number') return saved === actual;
  // Another version may add the same numbers in another order.
  return Math.abs(saved - actual) <= 1e-9 * Math.abs(actual);
}

/**
 * The first way in which a saved result differs from the recomputed one, or null.
 * @param {Result} saved
 * @param {Result} actual
 */
export function findDifference(saved, actual) {
  if (saved.runs.length !== actual.runs.length)
    return `It has the results of ${saved.runs.length} runs, not ${actual.runs.length}.`;
  const formatValue = (/** @type {unknown} */ value) =>
    String(JSON.stringify(value)).replace(/(?<=^.{100}).+/su, '…');
  for (const [i, run] of actual.runs.entries()) {
    const key = Object.keys(run).find((name) => !isSameValue(saved.runs[i][name], run[name]));
    if (key)
      return `Run ${i + 1}, ${key}: the file has ${formatValue(saved.runs[i][key])}, and the rerun ${formatValue(run[key])}.`;
  }
  return isSameValue(saved.labels, actual.labels) ? null : 'The rerun puts the rows in other clusters.';
}
