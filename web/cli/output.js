// How commands print.

const maxLineLength = 2000;
const maxCellLength = 400;
const jsonSliceLength = 4096;

/**
 * `text`, with an ellipsis for its middle if it is longer than `maxLength`.
 * @param {string} text
 * @param {number} [maxLength] By default, enough for a name or a category.
 */
export function truncateText(text, maxLength = 120) {
  if (text.length <= maxLength) return text;
  const half = Math.floor((maxLength - 1) / 2);
  // Neither cut may leave half of a surrogate pair.
  return `${text.slice(0, half)}…${text.slice(-half)}`.replace(/\p{Surrogate}/gu, '');
}

/**
 * `text` cut to size and with its control characters escaped, so that a user's data cannot control the terminal.
 * @param {string} text
 */
export function escapeForTerminal(text) {
  return truncateText(text, maxLineLength).replace(
    /\p{Cc}/gu,
    (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`,
  );
}

/**
 * An aligned table. A column of numbers is aligned on the right.
 * @param {string[]} headings
 * @param {(string | number)[][]} rows
 * @param {{ maxRowCount?: number, maxColumnCount?: number, rowCount?: number }} [limits] `rowCount` is the
 *   full count, if `rows` is already cut.
 */
export function formatTable(
  headings,
  rows,
  { maxRowCount = 2000, maxColumnCount = 100, rowCount = rows.length } = {},
) {
  const cells = [headings, ...rows.slice(0, maxRowCount)].map((row) =>
    row.slice(0, maxColumnCount).map((cell) => escapeForTerminal(truncateText(String(cell), maxCellLength))),
  );
  const omitted = [
    rowCount >= cells.length && `${cells.length - 1} of ${rowCount} rows`,
    headings.length > maxColumnCount && `${maxColumnCount} of ${headings.length} columns`,
  ].filter(Boolean);
  const footer = omitted.length > 0 ? `\nShowing ${omitted.join(' and ')}; --json has them all.` : '';
  const widths = cells[0].map((_, i) => cells.reduce((widest, row) => Math.max(widest, row[i].length), 0));
  const numeric = cells[0].map((_, i) =>
    cells.slice(1).every((row) => /^(-?[\d.,]+%?( .*)?|-?)$/.test(row[i])),
  );
  cells.splice(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  );
  /** @param {string[]} row */
  const padRow = (row) =>
    row.map((cell, i) => (numeric[i] ? cell.padStart(widths[i]) : cell.padEnd(widths[i])));
  return cells.map((row) => padRow(row).join('  ').trimEnd()).join('\n') + footer;
}

/** @param {unknown} value */
const isScalar = (value) => typeof value !== 'object' || value === null;

/**
 * JSON in fragments, so that no string holds all of it. The engine's typed arrays are ordinary arrays.
 * @param {unknown} value
 * @returns {Generator<string>}
 */
export function* serializeJson(value) {
  if (isScalar(value)) {
    yield JSON.stringify(value) ?? 'null';
  } else if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    const items = /** @type {unknown[]} */ (value);
    yield '[';
    for (let start = 0; start < items.length; start += jsonSliceLength) {
      const slice = Array.from(items.slice(start, start + jsonSliceLength));
      if (slice.every((item) => typeof item === 'number')) {
        yield (start > 0 ? ',' : '') + JSON.stringify(slice).slice(1, -1);
        continue;
      }
      for (const [i, item] of slice.entries()) {
        if (start + i > 0) yield ',';
        yield* serializeJson(item);
      }
    }
    yield ']';
  } else {
    const entries = Object.entries(/** @type {object} */ (value)).filter(
      ([, item]) => item !== undefined && typeof item !== 'function',
    );
    yield '{';
    for (const [i, [key, item]] of entries.entries()) {
      yield `${i > 0 ? ',' : ''}${JSON.stringify(key)}:`;
      yield* serializeJson(item);
    }
    yield '}';
  }
}
