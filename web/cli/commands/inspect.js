import { dataFlags, openData } from '../data.js';
import { showStage } from '../main-thread.js';
import { escapeForTerminal, formatTable, truncateText } from '../output.js';

/** @type {import('../dispatch.js').Command} */
export default {
  operands: 'DATA',
  summary: 'Show how a table is read, and what the methods will do to it',
  flags: dataFlags,
  async run({ operands, flags }) {
    const data = await openData(operands[0], flags);
    showStage('Summarising the columns');
    const { rows, features, missing, classColumn, groupColumn, classes, guesses, warnings } = data;
    const { classCandidates, sheets } = data;
    const columns = data
      .summaries()
      .map(({ column, distinct, low, mean, high }) => ({ ...column, distinct, low, mean, high }));
    const preparation = data.preparation();
    const families = {
      'Categorical clustering': preparation.categorical,
      'The means family': preparation.means,
      Selection: preparation.selection,
    };
    const formatNames = (/** @type {string[]} */ names, separator = ', ') =>
      names.map((name) => truncateText(name)).join(separator);
    const details = [
      sheets.length > 1 ? `Sheets: ${formatNames(sheets)}` : '',
      ...columns
        .filter(({ levels }) => levels.length > 0)
        .map(
          ({ name, type, levels }) =>
            `${truncateText(name)}: ${formatNames(levels.slice(0, 60), type === 'ordinal' ? ' < ' : ', ')}`,
        ),
      !classColumn && classCandidates.length > 0
        ? `Candidates for --class: ${formatNames(classCandidates)}`
        : '',
    ].filter(Boolean);
    const text = [
      `${rows} rows, ${columns.length} columns, ${features} features, ${classes.length} classes, ${missing} missing cells.`,
      formatTable(
        ['Reading', 'Value', 'Why'],
        guesses.map(({ label, value, reason }) => [label, truncateText(value), reason]),
      ),
      formatTable(
        ['No.', 'Column', 'Type', 'Role', 'Missing', 'Distinct', 'Why'],
        columns.map((column, i) => [
          i + 1,
          truncateText(column.name),
          column.type,
          column.role,
          column.missing,
          column.distinct,
          column.roleReason || column.typeReason,
        ]),
      ),
      ...(details.length > 0 ? [details.map(escapeForTerminal).join('\n')] : []),
      Object.entries(families)
        .map(([family, sentences]) => escapeForTerminal(`${family}: ${sentences.join(' ')}`))
        .join('\n'),
      ...warnings.map((warning) => `Note: ${escapeForTerminal(warning)}`),
    ];
    const json = {
      rows,
      features,
      missing,
      classColumn,
      groupColumn,
      classes,
      classCandidates,
      sheets,
      columns,
      guesses,
      warnings,
      preparation,
    };
    return { json, text: text.join('\n\n') };
  },
};
