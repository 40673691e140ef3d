// The flags that say how to read DATA.
import { open } from '../api/data.js';
import { InputError, makeInputError, ReadError } from '../api/errors.js';
import { setProgressListener } from '../api/session.js';
import { parseInteger } from '../api/settings.js';
import { showProgress, showStage } from './main-thread.js';

setProgressListener(showProgress);

/** @type {Record<string, import('./dispatch.js').Flag>} */
export const dataFlags = {
  class: { value: 'COLUMN', help: 'The class column, by name or number, or none' },
  group: { value: 'COLUMN', help: 'Rows that share its value stay on one side of every split' },
  ignore: { value: 'COLUMNS', help: 'Columns to leave out, such as id,3-10' },
  features: { value: 'COLUMNS', help: 'Columns to use although they look like ids, dates or the class' },
  describe: { value: 'COLUMNS', help: 'Columns that describe the clusters but do not form them' },
  numeric: { value: 'COLUMNS', help: 'Columns to read as numbers' },
  categorical: { value: 'COLUMNS', help: 'Columns to read as categories' },
  ordinal: { value: 'COLUMNS', help: 'Columns to read as ordered levels' },
  'multi-select': { value: 'COLUMNS', help: 'Columns whose cells are lists of options' },
  levels: { value: 'RULES', help: 'The order of ordinal columns, such as size=S,M,L;grade=C,B,A' },
  missing: { value: 'WORDS', help: 'More words for a missing value, such as unknown,-999' },
  'missing-in': { value: 'RULES', help: 'The same for some columns, such as age,weight=-99;hours=-1' },
  'keep-case': { help: 'Keep Yes and yes apart' },
  sheet: { value: 'NAME', help: 'The sheet of a workbook; the first with a table by default' },
  transpose: { help: 'Read each line as a column, as when genes are rows' },
  'pad-rows': { help: 'End each short row with missing cells' },
  format: { value: 'F', help: 'How DATA is written: delimited, c45 or arff' },
  separator: { value: 'S', help: 'comma, semicolon, tab, bar or spaces' },
  decimal: { value: 'D', help: 'The decimal mark: point or comma' },
  header: { value: 'yes|no', help: 'Whether the first row names the columns' },
  'skip-lines': { value: 'N', help: 'Lines above the table' },
  'note-rows': { value: 'N', help: 'Rows of units or questions under the header' },
  totals: { value: 'yes|no', help: 'Whether the last line holds totals, to be left out' },
  encoding: { value: 'E', help: 'Such as windows-1252 or utf-16le; utf-8 by default' },
};

/** @type {Record<string, string>} */
const markNames = {
  ',': 'comma',
  ';': 'semicolon',
  '\t': 'tab',
  '\\t': 'tab',
  '|': 'bar',
  ' ': 'spaces',
  '.': 'point',
};

/**
 * @param {Record<string, string>} flags
 * @param {string} flag
 */
function parseYesOrNo(flags, flag) {
  if (flags[flag] === undefined) return undefined;
  if (!['yes', 'no'].includes(flags[flag]))
    throw makeInputError('invalidFlagValue')`--${flag} takes yes or no, not "${flags[flag]}".`;
  return flags[flag] === 'yes';
}

/**
 * Splits `text` at each `separator` that no backslash escapes. The parts keep their backslashes.
 * @param {string} text
 * @param {string} separator
 */
const splitUnescaped = (text, separator) => text.split(new RegExp(`(?<!\\\\)${separator}`));
const unescapeText = (/** @type {string} */ text) => text.trim().replace(/\\([,;=])/g, '$1');
const escapeText = (/** @type {string} */ text) => text.replace(/[,;=]/g, '\\$&');
const parseWords = (/** @type {string} */ text) => splitUnescaped(text, ',').map(unescapeText);

/**
 * Parses rules of the form COLUMNS=WORDS, separated by semicolons, into `columnOptions`.
 * @param {Record<string, string>} flags
 * @param {string} flag
 * @param {'levels' | 'missing'} key
 */
function parseColumnRules(flags, flag, key) {
  return (flags[flag] ? splitUnescaped(flags[flag], ';') : []).map((rule) => {
    const [columns, ...words] = splitUnescaped(rule, '=');
    if (words.length === 0)
      throw makeInputError('invalidFlagValue')`--${flag} takes COLUMNS=WORDS, not "${rule}".`;
    return { column: unescapeText(columns), [key]: parseWords(words.join('=')) };
  });
}

/** @param {Record<string, string>} flags */
function parseReadOptions(flags) {
  // The engine splits a list of columns itself, since a name may hold a comma.
  const getColumnList = (/** @type {string} */ flag) => (flags[flag] ? [flags[flag]] : undefined);
  const columnOptions = [
    ...parseColumnRules(flags, 'levels', 'levels'),
    ...parseColumnRules(flags, 'missing-in', 'missing'),
  ];
  const options = {
    classColumn: flags.class,
    groupColumn: flags.group,
    ignore: getColumnList('ignore'),
    features: getColumnList('features'),
    numeric: getColumnList('numeric'),
    categorical: getColumnList('categorical'),
    ordinal: getColumnList('ordinal'),
    multiSelect: getColumnList('multi-select'),
    describe: getColumnList('describe'),
    columnOptions: columnOptions.length > 0 ? columnOptions : undefined,
    missing: flags.missing === undefined ? undefined : parseWords(flags.missing),
    sheet: flags.sheet,
    transpose: flags.transpose ? true : undefined,
    padRows: flags['pad-rows'] ? true : undefined,
    keepCase: flags['keep-case'] ? true : undefined,
    format: flags.format,
    separator: markNames[flags.separator] ?? flags.separator,
    decimal: markNames[flags.decimal] ?? flags.decimal,
    header: parseYesOrNo(flags, 'header'),
    totals: parseYesOrNo(flags, 'totals'),
    skipLines: parseInteger('--skip-lines', flags['skip-lines']),
    noteRows: parseInteger('--note-rows', flags['note-rows']),
    encoding: flags.encoding,
  };
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
}

/**
 * A flag with its value, quoted for a shell.
 * @param {string} flag
 * @param {string} value
 */
function formatFlag(flag, value) {
  const quoted = /^[\w.,-]+$/.test(value) ? value : `'${value.replaceAll("'", "'\\''")}'`;
  return `--${flag}${value.startsWith('--') ? '=' : ' '}${quoted}`;
}

/**
 * The flags that apply a remedy.
 * @param {import('../api/read.js').Remedy} remedy
 * @param {Record<string, string>} flags
 */
function formatRemedyFlags({ option, value, ...remedy }, flags) {
  // A remedy that changes a list comes from the engine, and so has every option.
  const options = /** @type {import('#protocol').ReadOptions} */ (remedy.options);
  const formatWords = (/** @type {string[]} */ words) => words.map(escapeText).join(',');
  if (option === 'missing') return formatFlag('missing', formatWords(options.missing));
  if (option === 'columnOptions') {
    const rules = options.columnOptions
      .filter(({ missing }) => missing.length > 0)
      .map(({ column, missing }) => `${escapeText(column)}=${formatWords(missing)}`);
    return formatFlag('missing-in', rules.join(';'));
  }
  if (option === 'numeric' || option === 'categorical') {
    return /** @type {const} */ (['categorical', 'numeric'])
      .map((type) => [type, options[type].join(',')])
      .filter(([type, columns]) => columns !== (flags[type] ?? ''))
      .map(([type, columns]) => formatFlag(type, columns))
      .join(' ');
  }
  const flag = option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  return dataFlags[flag].value ? formatFlag(flag, value) : `--${flag}`;
}

/**
 * If `error` is due to `table` having no class column, adds a flag for each likely one to its message.
 * @param {unknown} error
 * @param {import('../api/data.js').Table} [table]
 */
export function suggestClasses(error, table) {
  const isAboutClass = error instanceof InputError && ['noClassColumn', 'tooFewClasses'].includes(error.code);
  if (!isAboutClass || !table || table.classColumn !== null) return error;
  const flags = table.classCandidates.map((column) => formatFlag('class', column)).join(' or ');
  return new InputError(`${table.name}: ${error.message} Try ${flags || '--class COLUMN'}.`, error);
}

/**
 * @param {string} operand
 * @param {Record<string, string>} flags
 */
export async function openData(operand, flags) {
  showStage('Reading the table');
  try {
    return await open(operand, parseReadOptions(flags));
  } catch (error) {
    if (!(error instanceof ReadError)) throw error;
    const remedyFlags = error.remedies.map((remedy) => formatRemedyFlags(remedy, flags)).join(' or ');
    throw new InputError(`${operand}: ${error.message} Try ${remedyFlags}.`, error);
  }
}

/**
 * Returns the cluster names in `--names`, if it is given.
 * @param {Record<string, string>} flags
 */
export const parseNames = ({ names }) => (names === undefined ? undefined : parseWords(names));
