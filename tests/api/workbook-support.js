// Writes small .xlsx workbooks for tests.
import { strToU8, zipSync } from 'fflate';

const mainNamespace = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const relationships = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

/** A cell is null, a string, a number, a boolean, `{ date: serial }` or `{ formula, value }`. */
function formatCell(cell, address) {
  if (cell === null) return '';
  if (typeof cell === 'string') return `<c r="${address}" t="inlineStr"><is><t>${cell}</t></is></c>`;
  if (typeof cell === 'boolean') return `<c r="${address}" t="b"><v>${Number(cell)}</v></c>`;
  if (cell.date) return `<c r="${address}" s="1"><v>${cell.date}</v></c>`;
  return `<c r="${address}">${cell.formula ? `<f>${cell.formula}</f>` : ''}<v>${cell.value ?? cell}</v></c>`;
}

function formatRow(row, index) {
  const cells = row.map((cell, column) => formatCell(cell, String.fromCharCode(65 + column) + (index + 1)));
  return `<row r="${index + 1}">${cells.join('')}</row>`;
}

/** @param sheets By name: rows of at most 26 cells, or the XML of the rows. */
export function makeWorkbook(sheets) {
  const names = Object.keys(sheets);
  const sheetList = names.map((name, i) => `<sheet name="${name}" sheetId="${i + 1}" r:id="r${i}"/>`);
  const links = names.map(
    (_, i) =>
      `<Relationship Id="r${i}" Type="${relationships}/worksheet" Target="worksheets/sheet${i}.xml"/>`,
  );
  const parts = {
    'xl/workbook.xml': `<workbook ${mainNamespace} xmlns:r="${relationships}"><sheets>${sheetList.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${links.join('')}</Relationships>`,
    'xl/styles.xml': `<styleSheet ${mainNamespace}><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>`,
  };
  Object.values(sheets).forEach((rows, i) => {
    const xml = typeof rows === 'string' ? rows : rows.map(formatRow).join('');
    parts[`xl/worksheets/sheet${i}.xml`] =
      `<worksheet ${mainNamespace}><sheetData>${xml}</sheetData></worksheet>`;
  });
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}
