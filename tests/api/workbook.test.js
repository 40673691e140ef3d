import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { strToU8, zipSync } from 'fflate';
import { cluster, open, reopen, replay, save } from '../../web/api/index.js';
import { convertWorkbook } from '../../web/api/workbook.js';
import { cliJson, makeTempDirectory } from './support.js';
import { makeWorkbook } from './workbook-support.js';

const workbook = makeWorkbook({
  Cover: [['Our survey'], ['Do not edit']],
  Answers: [
    [null, 'Spring term'],
    [],
    [null, 'when', 'score', 'member', 'remark'],
    [null, { date: 45352 }, { formula: '0.1+0.2', value: '0.30000000000000004' }, true, 'a, "b"'],
    [null, { date: 45352.5 }, 1.234, false, 'x;y'],
    [null, { date: 45353 }, null, true, 'x;y'],
  ],
  Merged: [
    ['Site', 'Water', null, 'Air', null],
    [null, 'low', 'high', 'low', 'high'],
    ['a', 1, 2, 3, 4],
    ['b', 5, 6, 7, 9],
  ],
  Ragged: [['x', 'y'], ...[1.5, 2.5, 'oops', 4.5].map((x) => [x, 1])],
  Blank: [],
});
const openBytes = (bytes, options) => open(new Blob([bytes]), options);

test('a workbook opens at its first table, with the values that Excel would export', async () => {
  const reports = [];
  const table = await openBytes(workbook, { onProgress: (fraction) => reports.push(fraction) });
  assert.deepEqual(table.sheets, ['Cover', 'Answers', 'Merged', 'Ragged', 'Blank']);
  assert.deepEqual(table.ignored, ['when']);
  assert.deepEqual(table.cells(), [
    ['2024-03-01', '0.3', 'TRUE', 'a, "b"'],
    ['2024-03-01 12:00:00', '1.234', 'FALSE', 'x;y'],
    ['2024-03-02', '', 'TRUE', 'x;y'],
  ]);
  assert.ok(reports.length > 0);
});

test('--sheet chooses another sheet, whose merged headings are joined', () => {
  const file = path.join(makeTempDirectory(), 'book.xlsx');
  fs.writeFileSync(file, workbook);
  const { columns } = cliJson('inspect', file, '--sheet', 'merged');
  assert.equal(columns.map(({ name }) => name).join(), 'Site,Water: low,Water: high,Air: low,Air: high');
});

test('saved work holds the sheet as text', async () => {
  const table = await openBytes(workbook, { sheet: 'Answers' });
  const file = await save(table, cluster(table, { method: 'fkm', k: 2 }));
  assert.deepEqual((await reopen(file)).table.cells(), table.cells());
  assert.equal((await replay(file)).difference, null);
});

test('a bad sheet or archive is refused with its cause', async () => {
  const assertRefused = (bytes, options, message) =>
    assert.rejects(openBytes(bytes, options), { name: 'InputError', message });
  await assertRefused(workbook, { sheet: 'Nope' }, /no sheet "Nope".*"Cover", "Answers"/);
  await assertRefused(workbook, { sheet: 'Blank' }, /"Blank" is empty/);
  await assertRefused(strToU8('a,b\n1,2\n'), { sheet: 'x' }, /not an .xlsx workbook/);
  await assertRefused(workbook.subarray(0, 300), {}, /damaged/);
  await assertRefused(zipSync({ 'a.csv': strToU8('a,b') }), {}, /\.zip archive.*Unpack/);
  const farCell = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>';
  await assertRefused(makeWorkbook({ Far: farCell }), {}, /row 1048576 and column 16384/);
  const { message, remedies } = await openBytes(workbook, { sheet: 'Ragged' }).catch((error) => error);
  assert.match(message, /Line 4, column "x"/);
  assert.ok(remedies.some(({ options }) => options.sheet === 'Answers'));
});

test('the size limit applies to the unpacked workbook', async () => {
  const bytes = makeWorkbook({ Spaces: ' '.repeat(2.5e6) });
  const options = { maxBytes: 1e6, onProgress() {} };
  assert.ok(bytes.length < options.maxBytes);
  await assert.rejects(convertWorkbook(bytes, options), /3 MB unpacked, and the limit is 1 MB/);
});
