// Builds catalogue entries for the directory of data files that is passed to --data.
import fs from 'node:fs';
import path from 'node:path';
import { datasets, open } from '../api/data.js';
import { InputError } from '../api/errors.js';

/** @typedef {import('../api/data.js').Dataset} Dataset */

const extensions = ['.csv', '.tsv', '.data', '.arff', '.xlsx'];
const textFields = ['file', 'id', 'title', 'about', 'credit', 'origin', 'note'];

/**
 * The entries of the directory's catalogue.json, if it has one.
 * @param {string} directory
 * @param {string[]} files
 * @returns {(Partial<Dataset> & { file: string })[]}
 */
function readDescriptions(directory, files) {
  const filePath = path.join(directory, 'catalogue.json');
  if (!fs.existsSync(filePath)) return [];
  const makeError = (/** @type {string} */ message) => new InputError(`${filePath}: ${message}`);
  let entries;
  try {
    entries = JSON.parse(new TextDecoder().decode(fs.readFileSync(filePath)));
  } catch (error) {
    throw makeError(/** @type {Error} */ (error).message);
  }
  if (!Array.isArray(entries))
    throw makeError('expected a list such as [{ "file": "marks.csv", "title": "Marks" }].');
  for (const [i, entry] of entries.entries()) {
    if (!files.includes(entry?.file))
      throw makeError(
        `entry ${i + 1} needs a "file" that is in the folder, not ${JSON.stringify(entry?.file)}.`,
      );
    if (entries.findIndex((other) => other.file === entry.file) < i)
      throw makeError(`${entry.file} is listed twice.`);
    const invalidKey = Object.keys(entry).find((key) =>
      textFields.includes(key) ? typeof entry[key] !== 'string' : key !== 'options',
    );
    if (invalidKey)
      throw makeError(
        `${entry.file} has a bad "${invalidKey}". An entry takes "options", and text for ${textFields.join(', ')}.`,
      );
  }
  return entries;
}

/**
 * An id that is safe in a link and that no other data set has.
 * @param {string} requested
 * @param {Set<string>} usedIds
 */
function makeUniqueId(requested, usedIds) {
  const stem = (requested.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['data']).join('-');
  let id = stem;
  for (let suffix = 2; usedIds.has(id); ++suffix) id = `${stem}-${suffix}`;
  usedIds.add(id);
  return id;
}

/**
 * @param {string} filePath
 * @param {Dataset['options']} options
 * @returns {Promise<Pick<Dataset, 'rows' | 'features' | 'classes' | 'kind'>>}
 */
async function readDimensions(filePath, options) {
  try {
    const table = await open(path.resolve(filePath), options);
    table.close();
    return {
      rows: table.rows,
      features: table.features,
      classes: table.classes.length,
      kind: table.kind,
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(
      `${filePath}: ${error.message} Read options go in the folder's catalogue.json; see docs/data.md.`,
    );
  }
}

/**
 * Returns `entries` with the `classColumn` and `classCandidates` that the page needs before it has read their files.
 * @param {Pick<Dataset, 'file' | 'options'>[]} entries
 * @param {string} directory
 */
export async function addClassColumns(entries, directory) {
  const extendedEntries = [];
  for (const entry of entries) {
    const table = await open(path.resolve(directory, entry.file), entry.options);
    table.close();
    const { classColumn, classCandidates } = table;
    extendedEntries.push({ ...entry, ...(classColumn ? { classColumn } : { classCandidates }) });
  }
  return extendedEntries;
}

/**
 * Reads each data file in `directory`, and describes it. An entry's `file` is its name in that directory.
 * @param {string} directory
 * @returns {Promise<Dataset[]>}
 */
export async function buildCatalogue(directory) {
  const getStats = (/** @type {string} */ filePath) => fs.statSync(filePath, { throwIfNoEntry: false });
  if (!getStats(directory)?.isDirectory()) throw new InputError(`There is no folder called "${directory}".`);
  const files = fs
    .readdirSync(directory)
    .filter((file) => getStats(path.join(directory, file))?.isFile())
    .sort();
  const described = readDescriptions(directory, files);
  const isDataFile = (/** @type {string} */ file) =>
    !/^(\.|~\$)/.test(file) && extensions.includes(path.extname(file).toLowerCase());
  const others = files.filter((file) => isDataFile(file) && !described.some((entry) => entry.file === file));
  /** @type {typeof described} */
  const requested = [...described, ...others.map((file) => ({ file }))];
  if (requested.length === 0)
    throw new InputError(`${directory} has no data files: none ends in ${extensions.join(', ')}.`);

  const usedIds = new Set((await datasets()).map(({ id }) => id));
  const entries = [];
  for (const entry of requested) {
    const { name } = path.parse(entry.file);
    const defaults = { title: name, about: '', credit: '', origin: 'Added to this site', note: '' };
    const size = await readDimensions(path.join(directory, entry.file), entry.options);
    entries.push({
      ...defaults,
      ...entry,
      id: makeUniqueId(entry.id ?? name, usedIds),
      ...size,
      added: true,
    });
  }
  return entries;
}
