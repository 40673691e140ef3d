// A table's resolved schema: every inference that the reader made, in a form that can replace those inferences.
import * as v from 'valibot';

/**
 * @typedef {import('./read.js').ReadOptions} ReadOptions
 * @typedef {v.InferOutput<typeof tableSchemaValidator>} TableSchema
 */

export const tableSchemaValidator = v.object({
  layout: v.object({
    format: v.picklist(['delimited', 'c45', 'arff']),
    separator: v.optional(v.picklist(['comma', 'semicolon', 'tab', 'bar', 'spaces'])),
    decimal: v.optional(v.picklist(['point', 'comma'])),
    header: v.boolean(),
    skipLines: v.number(),
    noteRows: v.number(),
    totals: v.boolean(),
  }),
  columns: v.array(
    v.object({
      name: v.string(),
      type: v.picklist(['numeric', 'categorical', 'ordinal', 'multi-select']),
      role: v.picklist(['feature', 'class', 'group', 'ignored', 'descriptive']),
      levels: v.optional(v.array(v.string())),
      keep: v.optional(v.array(v.string())),
    }),
  ),
});

/**
 * @param {import('./messages.js').AsyncCall} call
 * @param {string} table A handle.
 * @returns {Promise<TableSchema>}
 */
export async function describeSchema(call, table) {
  const { guesses } = await call('describeTable', { table });
  const inferred = Object.fromEntries(guesses.map(({ option, value }) => [option, value]));
  return v.parse(tableSchemaValidator, {
    layout: {
      ...inferred,
      header: inferred.header !== 'no',
      skipLines: Number(inferred.skipLines ?? 0),
      noteRows: Number(inferred.noteRows ?? 0),
      totals: inferred.totals === 'yes',
    },
    columns: (await call('listColumns', { table })).map(({ levels, keep, ...column }) => ({
      ...column,
      ...(levels.length > 0 && { levels }),
      ...(keep.length > 0 && { keep }),
    })),
  });
}

/**
 * `options`, with every inference replaced by its outcome in `schema`.
 * @param {ReadOptions} options
 * @param {TableSchema} schema
 * @returns {ReadOptions}
 */
export function applySchema(options, { layout, columns }) {
  const getNames = (/** @type {string} */ role) =>
    columns.filter((column) => column.role === role).map(({ name }) => name);
  // The role of a class or group converts it after it is read, so its type is not that of its cells.
  const typedColumns = columns.filter(({ role }) => role !== 'class' && role !== 'group');
  const getNamesOfType = (/** @type {string} */ type) =>
    typedColumns.filter((column) => column.type === type).map(({ name }) => name);
  const getReference = (/** @type {string} */ role) => {
    const index = columns.findIndex((column) => column.role === role);
    // As an option, the name "none" means no column.
    return columns[index]?.name === 'none' ? String(index + 1) : columns[index]?.name;
  };
  return {
    ...options,
    ...layout,
    numeric: getNamesOfType('numeric'),
    categorical: getNamesOfType('categorical'),
    ordinal: getNamesOfType('ordinal'),
    multiSelect: getNamesOfType('multi-select'),
    columnOptions: [
      ...(options.columnOptions ?? []),
      ...columns.map(({ name, levels = [], keep = [] }) => ({ column: name, levels, keep })),
    ],
    classColumn: getReference('class') ?? 'none',
    groupColumn: getReference('group') ?? '',
    ignore: getNames('ignored'),
    features: getNames('feature'),
    describe: getNames('descriptive'),
  };
}
