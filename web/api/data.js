// Opening tables, and looking at them.
import { loadBytes, loadUserFile } from '#files';
import { getMessages, makeInputError } from './errors.js';
import { toPlain } from './messages.js';
import { changeRoles, readTable } from './read.js';
import { call, EngineResource } from './session.js';

/** @import * as Protocol from '#protocol' */

/**
 * @typedef {import('./read.js').ReadOptions} ReadOptions
 *
 * @typedef {object} Dataset An entry of the catalogue.
 * @property {string} id
 * @property {string} title
 * @property {string} file In the site's data directory.
 * @property {number} rows
 * @property {number} features
 * @property {number} classes
 * @property {'categorical' | 'numeric' | 'mixed'} kind
 * @property {string} about
 * @property {string} credit
 * @property {string} origin
 * @property {string} note
 * @property {ReadOptions} [options] How to read the file.
 * @property {boolean} [added] It is from a teacher's directory, so other copies of the app do not have it.
 *
 * @typedef {Protocol.ColumnInfo} Column
 * @typedef {Omit<Protocol.TableSummary, 'warnings'> & { warnings: string[] }} TableFields
 */

/** Gives Table the type of the fields that `assignSummary` sets. */
const TableBase = /** @type {new (kind: string) => EngineResource & TableFields} */ (EngineResource);

/**
 * @param {Table} table
 * @param {Protocol.TableSummary} summary
 * @returns {Table}
 */
export const assignSummary = (table, summary) =>
  Object.assign(table, summary, { warnings: getMessages(summary.warnings) });

/** A data set in the memory of the engine. It is immutable. */
export class Table extends TableBase {
  /** @type {Column[] | undefined} */
  #columns;

  /** @param {import('./saved-work.js').Source} source */
  constructor(source) {
    super('table');
    this.source = source;
    /** The bundled id, or the file's name. */
    this.name = source.name;
  }

  /** The name without its extension, for naming exports. */
  get stem() {
    return this.name.replace(/(?<=.)\.[^.]*$/, '');
  }

  /** @returns {Column[]} */
  get columns() {
    return (this.#columns ??= call('listColumns', { table: this.handle }));
  }

  /**
   * The same cells with other roles. The file is not read again.
   * @param {import('./read.js').RoleOptions} roles
   */
  async withRoles(roles) {
    const table = new Table(this.source);
    return assignSummary(
      table,
      await changeRoles(call, this.handle, table.handle, { ...this.options, ...roles }),
    );
  }

  /**
   * Rows as text, where a missing cell is empty.
   * @param {number} [firstRow] From 0.
   * @param {number} [rows]
   * @returns {string[][]}
   */
  cells(firstRow = 0, rows = this.rows) {
    return toPlain(call('viewCells', { table: this.handle, firstRow, rows, columns: this.columnCount }));
  }

  /**
   * Each column's number of distinct values, range and histogram by class.
   * @param {number} [firstColumn] From 0.
   * @param {number} [columns]
   */
  summaries(firstColumn = 0, columns = this.columnCount) {
    return call('summariseColumns', { table: this.handle, firstColumn, columns });
  }

  /**
   * What each family of methods will do to this table, in sentences.
   */
  preparation() {
    return call('describePreparation', { table: this.handle });
  }
}

/**
 * The catalogue of bundled data sets.
 * @returns {Promise<Dataset[]>}
 */
export async function datasets() {
  return JSON.parse(new TextDecoder().decode(await loadBytes('data/catalogue.json')));
}

/**
 * A bundled data set's file and read options, or null if there is no such id.
 * @param {string} id
 */
export async function loadDataset(id) {
  const entry = (await datasets()).find((dataset) => dataset.id === id);
  if (!entry) return null;
  const blob = new Blob([await loadBytes(`data/${entry.file}`)]);
  return { name: id, id: entry.added ? undefined : id, blob, options: entry.options };
}

/**
 * @param {string | Blob} source
 * @returns {Promise<import('./saved-work.js').Source & { options?: ReadOptions }>}
 */
async function resolveSource(source) {
  if (source instanceof Blob) return { name: source instanceof File ? source.name : 'table', blob: source };
  if (typeof source !== 'string')
    throw makeInputError('invalidArgument')`Give the id of a bundled data set, a path or a Blob.`;
  const dataset = await loadDataset(source);
  if (dataset) return dataset;
  const blob = await loadUserFile(source);
  if (blob) return { name: source.replace(/^.*[/\\]/, ''), blob };
  const ids = (await datasets()).map(({ id }) => id).join(', ');
  throw makeInputError(
    'fileNotFound',
  )`There is no file or bundled data set called "${source}". The bundled ones are ${ids}.`;
}

/**
 * Reads a table.
 * @param {string | Blob} source A bundled id; under Node, a path; or a file's contents.
 * @param {ReadOptions & { onProgress?: (fraction: number) => void }} [options]
 */
export async function open(source, { onProgress, ...options } = {}) {
  const { options: bundledOptions, ...resolved } = await resolveSource(source);
  const table = new Table(resolved);
  return assignSummary(
    table,
    await readTable(call, table.handle, resolved.blob, { ...bundledOptions, ...options }, onProgress),
  );
}
