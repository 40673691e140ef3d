// From a file's bytes to a table in the engine. The page's workers and the API share it.
import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js';
import { InputError, makeInputError, ReadError } from './errors.js';

/** @import * as Protocol from '#protocol' */
/** @import { AsyncCall as Call, Input } from './messages.js' */

/**
 * @typedef {Input<Protocol.ReadOptions>} ReadOptions An option that is omitted is inferred.
 * @typedef {Pick<ReadOptions, 'classColumn' | 'groupColumn' | 'ignore' | 'features' | 'describe'>} RoleOptions
 * @typedef {Omit<Protocol.Remedy, 'options'> & { options: ReadOptions }} Remedy
 */

const maxFileBytes = 150e6;
const zipSignature = '504b0304';
/** The part of a workbook's reading time that its conversion takes. */
const conversionFraction = 0.9;

/** Binary formats by their magic number, each with advice for the error message. */
const signatures = {
  d0cf11e0: 'an old (.xls) or password-protected Excel workbook. Save the sheet as .xlsx or "CSV UTF-8"',
  '1f8b08': 'a compressed archive (.gz). Unpack it',
};

/** @param {Protocol.ReadReply} reply */
function unwrapReadReply({ summary, failure }) {
  if (failure) throw new ReadError(failure.error.message, failure.remedies, failure.error);
  return /** @type {Protocol.TableSummary} */ (summary);
}

/**
 * @param {Call} call
 * @param {ReadOptions} options
 */
async function checkOptions(call, options) {
  try {
    await call('checkReadOptions', { options });
  } catch (error) {
    if (!(error instanceof InputError) || error.code !== 'unknownField') throw error;
    const [, name, knownNames] = error.arguments;
    throw makeInputError('unknownReadOption')`There is no read option "${name}". Choose from ${knownNames}.`;
  }
}

/**
 * The text of a user's file. That of a workbook is one sheet as CSV.
 * @param {Blob} blob
 * @param {ReadOptions} options
 * @param {(fraction: number) => void} [onProgress] Called only for a workbook.
 * @returns {Promise<{ text: string, workbook?: Protocol.WorkbookInfo }>}
 */
export async function convertToText(blob, options, onProgress = () => {}) {
  if (blob.size > maxFileBytes) {
    const size = Math.ceil(blob.size / 1e6);
    throw makeInputError(
      'fileTooLarge',
    )`The file is ${size} MB, and the limit is ${maxFileBytes / 1e6} MB. Keep fewer rows or columns.`;
  }
  const bytes = new Uint8Array(await blob.arrayBuffer());
  const start = Array.from(bytes.subarray(0, 4), (byte) => byte.toString(16).padStart(2, '0')).join('');
  for (const [signature, advice] of Object.entries(signatures)) {
    if (start.startsWith(signature))
      throw makeInputError('unsupportedFileType')`This is ${advice}, and open that.`;
  }
  if (start === zipSignature) {
    const { convertWorkbook } = await import('#workbook');
    return convertWorkbook(bytes, { sheet: options.sheet ?? undefined, maxBytes: maxFileBytes, onProgress });
  }
  if (options.sheet)
    throw makeInputError(
      'notWorkbook',
    )`There is no sheet "${options.sheet}": the file is not an .xlsx workbook.`;
  return { text: decodeText(bytes, options) };
}

/**
 * @param {Uint8Array} bytes
 * @param {ReadOptions} options
 */
function decodeText(bytes, options) {
  // In the Encoding Standard, a byte-order mark overrides the label.
  const encoding = getBOMEncoding(bytes) ?? (options.encoding || 'utf-8');
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    // Node 20 decodes windows-1252 as Latin-1 unless it streams. A single-byte encoding leaves nothing to flush.
    return decoder.decode(bytes, { stream: decoder.encoding === 'windows-1252' });
  } catch (error) {
    if (error instanceof RangeError) {
      throw makeInputError(
        'unknownEncoding',
      )`There is no encoding "${encoding}". Try utf-8, windows-1252, utf-16le or gb18030.`;
    }
    const remedies = ['windows-1252', 'utf-16le']
      .filter((value) => value !== encoding)
      .map((value) => ({
        label: `Read it as ${value}`,
        option: 'encoding',
        value,
        options: { ...options, encoding: value },
      }));
    const name = encoding.toUpperCase();
    throw new ReadError(
      `The file is not ${name} text. Save it as "CSV UTF-8", or choose its encoding.`,
      remedies,
      { code: 'invalidEncoding', arguments: [name] },
    );
  }
}

/**
 * Adds a remedy for each of the first few other sheets, since the table may be in one of them.
 * @param {unknown} error
 * @param {Protocol.WorkbookInfo} workbook
 */
function addSheetRemedies(error, { sheet: failedSheet, sheets }) {
  if (!(error instanceof InputError) || sheets.length === 1) return error;
  const remedies = sheets
    .filter((sheet) => sheet !== failedSheet)
    .slice(0, 5)
    .map((sheet) => ({
      label: `Open the sheet "${sheet}"`,
      option: 'sheet',
      value: sheet,
      options: { sheet },
    }));
  return new ReadError(
    error.message,
    [...(error instanceof ReadError ? error.remedies : []), ...remedies],
    error,
  );
}

/**
 * Reads `blob` and stores the table under `handle`. A failure leaves `handle` unchanged.
 * @param {Call} call
 * @param {string} handle
 * @param {Blob} blob
 * @param {ReadOptions} [options]
 * @param {(fraction: number) => void} [onProgress]
 */
export async function readTable(call, handle, blob, options = {}, onProgress = undefined) {
  await checkOptions(call, options);
  const { text, workbook } = await convertToText(blob, options, (fraction) =>
    onProgress?.(conversionFraction * fraction),
  );
  const start = workbook ? conversionFraction : 0;
  const request = { handle, bytes: new TextEncoder().encode(text), options, workbook };
  try {
    return unwrapReadReply(
      await call('read', request, onProgress && ((fraction) => onProgress(start + (1 - start) * fraction))),
    );
  } catch (error) {
    throw workbook ? addSheetRemedies(error, workbook) : error;
  }
}

/**
 * Stores under `handle` the table under `table` with other roles, without reading its file again.
 * @param {Call} call
 * @param {string} table
 * @param {string} handle
 * @param {ReadOptions} options All of them, with only the roles changed.
 */
export async function changeRoles(call, table, handle, options) {
  await checkOptions(call, options);
  return unwrapReadReply(await call('changeRoles', { table, handle, options }));
}
