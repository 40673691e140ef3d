// Converts one sheet of an .xlsx workbook to the CSV that Excel would save. It is loaded on demand.
import { strFromU8, unzipSync, zipSync } from 'fflate';
import readXlsxFile from 'read-excel-file/universal';
import { InputError, makeInputError } from './errors.js';

/** @typedef {string | number | boolean | Date | null} Cell */

/** As `maxCells` in src/data/read/limits.hpp. */
const maxCellCount = 80e6;
/** The typical size of a cell's XML, for estimating progress. */
const bytesPerCell = 40;

/**
 * Unpacks the workbook's XML parts, after checking their total size.
 * @param {Uint8Array} bytes
 * @param {number} maxBytes
 */
function unpackParts(bytes, maxBytes) {
  const isPart = (/** @type {string} */ name) => /^xl\/(_rels\/|worksheets\/)?[^/]+\.(xml|rels)$/.test(name);
  let byteCount = 0;
  let isWorkbook = false;
  unzipSync(bytes, {
    filter({ name, size, originalSize }) {
      if (isPart(name)) byteCount += Math.max(size, originalSize);
      isWorkbook ||= name === 'xl/workbook.xml';
      return false;
    },
  });
  if (!isWorkbook) {
    throw makeInputError(
      'unsupportedFileType',
    )`This is a .zip archive, or a workbook that is not .xlsx. Unpack the archive, or save the sheet as .xlsx or "CSV UTF-8", and open that.`;
  }
  if (byteCount > maxBytes) {
    throw makeInputError(
      'fileTooLarge',
    )`The workbook is ${Math.ceil(byteCount / 1e6)} MB unpacked, and the limit is ${maxBytes / 1e6} MB. Save the sheet as "CSV UTF-8", which is smaller.`;
  }
  return { parts: unzipSync(bytes, { filter: ({ name }) => isPart(name) }), byteCount };
}

/**
 * The reader allocates the whole rectangle up to the last value, however few values it holds.
 * @param {string} xml A worksheet.
 */
function checkSheetExtent(xml) {
  const lastRowStart = xml.lastIndexOf('<row ', xml.lastIndexOf('</c>'));
  const rowCount = Number(/ r="(\d+)"/.exec(xml.slice(lastRowStart, lastRowStart + 200))?.[1] ?? 0);
  let columnCount = 26;
  for (const [, letters] of xml.matchAll(/<c r="([A-Z]{2,})\d+"[^>/]*>/g)) {
    const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
    columnCount = Math.max(columnCount, column);
  }
  if (rowCount * columnCount > maxCellCount) {
    throw makeInputError(
      'tooManyCells',
    )`A sheet has values as far as row ${rowCount} and column ${columnCount}, and the limit is ${maxCellCount.toLocaleString('en')} cells. Delete the cells outside the table.`;
  }
}

/** @param {Date} date */
function formatDate(date) {
  if (Number.isNaN(date.getTime())) return '';
  const [day, time] = new Date(Math.round(date.getTime() / 1000) * 1000)
    .toISOString()
    .slice(0, -5)
    .split('T');
  // A time of day has the date of the epoch.
  if (day < '1900') return time;
  return time === '00:00:00' ? day : `${day} ${time}`;
}

/** @param {Cell} cell */
function formatCell(cell) {
  if (cell === null) return '';
  if (cell instanceof Date) return formatDate(cell);
  if (typeof cell !== 'string') return String(cell).toUpperCase();
  return /[",\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}

/**
 * Omits the empty columns to the left of the table. Empty rows stay, so that a line number is a row number.
 * @param {Cell[][]} rows
 */
function formatCsv(rows) {
  const firstColumn = rows[0].findIndex((_, column) => rows.some((row) => row[column] !== null));
  return `${rows.map((row) => row.slice(firstColumn).map(formatCell).join(',')).join('\n')}\n`;
}

/**
 * The sheet called `name`, in any letter case; or by default the first with a table in it.
 * @param {{ sheet: string, data: Cell[][] }[]} sheets
 * @param {string | undefined} name
 */
function findSheet(sheets, name) {
  const hasSeveralCells = (/** @type {Cell[]} */ row) => row.filter((cell) => cell !== null).length > 1;
  const found = name
    ? sheets.find(({ sheet }) => sheet.toLowerCase() === name.toLowerCase())
    : (sheets.find(({ data }) => data.slice(0, 1000).filter(hasSeveralCells).length > 1) ??
      sheets.find(({ data }) => data.length > 0));
  if (found?.data.length) return found;
  const names = sheets.map(({ sheet }) => `"${sheet}"`).join(', ');
  if (found) throw makeInputError('emptySheet')`The sheet "${found.sheet}" is empty. Choose from ${names}.`;
  if (name) throw makeInputError('unknownSheet')`There is no sheet "${name}". Choose from ${names}.`;
  throw makeInputError(
    'emptyFile',
  )`Every sheet of the workbook is empty. It needs at least one row of values.`;
}

/**
 * @param {Uint8Array} bytes
 * @param {number} maxBytes
 * @param {(fraction: number) => void} onProgress
 */
async function readSheets(bytes, maxBytes, onProgress) {
  onProgress(0);
  const { parts, byteCount } = unpackParts(bytes, maxBytes);
  for (const [name, part] of Object.entries(parts)) {
    if (name.startsWith('xl/worksheets/')) checkSheetExtent(strFromU8(part));
  }
  onProgress(0.2);
  let numberCount = 0;
  const parseNumber = (/** @type {string} */ text) => {
    if (++numberCount % 50_000 === 0)
      onProgress(0.2 + 0.8 * Math.min(1, (numberCount * bytesPerCell) / byteCount));
    // Excel stores 17 digits and exports 15, which hides rounding errors such as 0.30000000000000004.
    return text.length > 15 && /00000|99999/.test(text) ? String(Number(Number(text).toPrecision(15))) : text;
  };
  // The reader gets the checked parts in an uncompressed archive, so nothing is inflated twice.
  const sheets = await readXlsxFile(new Blob([zipSync(parts, { level: 0 })]), { parseNumber });
  // A chart sheet has no data.
  return /** @type {{ sheet: string, data: Cell[][] }[]} */ (sheets.filter(({ data }) => data));
}

/**
 * @param {Uint8Array} bytes
 * @param {{ sheet?: string, maxBytes: number, onProgress: (fraction: number) => void }} options
 *   `maxBytes` limits the unpacked size.
 */
export async function convertWorkbook(bytes, { sheet: name, maxBytes, onProgress }) {
  const sheets = await readSheets(bytes, maxBytes, onProgress).catch((error) => {
    if (error instanceof InputError) throw error;
    throw makeInputError(
      'invalidWorkbook',
    )`This .xlsx workbook or .zip archive is damaged (${error.message}). Save it again, or save the sheet as "CSV UTF-8".`;
  });
  const { sheet, data } = findSheet(sheets, name);
  return { text: formatCsv(data), workbook: { sheet, sheets: sheets.map((each) => each.sheet) } };
}
