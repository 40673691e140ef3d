import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { datasets, open } from '../../web/api/data.js';
import { readTable } from '../../web/api/read.js';
import { call } from '../../web/api/session.js';
import { buildCatalogue } from '../../web/tools/catalogue.js';
import { cli, cliJson, root, makeTempDirectory, testOnly } from './support.js';

const scratch = makeTempDirectory();
const blob = (...parts) => new Blob(parts);
const assertRejectsWith = (promise, message) => assert.rejects(promise, { name: 'InputError', message });

function makeDirectoryWithFiles(files) {
  const folder = fs.mkdtempSync(path.join(scratch, 'data-'));
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), text);
  return folder;
}

test('the catalogue matches the files, and no bundled feature is taken for an id or a leak', async () => {
  const catalogue = await datasets();
  const files = fs.readdirSync(path.join(root, 'assets/data')).filter((file) => file !== 'catalogue.json');
  assert.deepEqual(catalogue.map(({ file }) => file).sort(), files.sort());
  for (const { id, rows, features, classes, kind, title, about, credit, origin } of catalogue) {
    const table = await open(id);
    assert.deepEqual([table.rows, table.features, table.classes.length], [rows, features, classes], id);
    assert.deepEqual(table.ignored, id === 'four-points' ? ['name'] : [], id);
    assert.deepEqual(table.warnings, [], id);
    assert.equal(table.kind, kind, id);
    assert.ok(title && about && credit && origin, id);
    table.close();
  }
  assert.deepEqual(cliJson('datasets'), catalogue);
});

test('grades count as categories in the kind of a table', async () => {
  const getKind = async (row) =>
    (
      await open(new Blob([`a,b\n${Array.from({ length: 30 }, (_, i) => row(i)).join('\n')}`]), {
        classColumn: 'none',
      })
    ).kind;
  assert.equal(await getKind((i) => [i % 5, i % 2]), 'categorical');
  assert.equal(await getKind((i) => [i / 7, i % 2]), 'numeric');
  assert.equal(await getKind((i) => [i / 7, 'xy'[i % 2]]), 'mixed');
});

test('bytes that are not UTF-8 text are rejected with a remedy', async () => {
  const latin = blob(Buffer.from('x,town\n1,Zürich\n', 'latin1'));
  await assertRejectsWith(open(latin), /not UTF-8 text.*choose its encoding/);
  assert.deepEqual((await open(latin, { encoding: 'windows-1252' })).cells(), [['1', 'Zürich']]);
  const wide = blob(Buffer.from('x\ttown\n1\t北京é\n', 'utf16le'));
  const { remedies } = await open(wide).catch((error) => error);
  assert.deepEqual((await open(wide, remedies[1].options)).cells(), [['1', '北京é']]);
  await assertRejectsWith(open(blob('PK\x03\x04rest')), /\.xlsx.*CSV UTF-8/);
  await assertRejectsWith(open(latin, { encoding: 'klingon' }), /no encoding "klingon"/);
  await assertRejectsWith(open(latin, { class: 'x' }), /no read option "class"/);
  await assertRejectsWith(open('no-such-set'), /no file or bundled data set/);
});

test('a file past the limit is rejected before it is read', async () => {
  await assertRejectsWith(
    open(blob(...Array(151).fill(blob(new Uint8Array(1e6))))),
    /151 MB, and the limit is 150 MB/,
  );
});

test('a million rows open with progress, and so do 20,000 columns', async () => {
  const reports = [];
  const tall = await open(blob('x,class\n', '1.5,a\n2,b\n'.repeat(500_000)), {
    onProgress: (done) => reports.push(done),
  });
  assert.equal(tall.rows, 1_000_000);
  assert.ok(reports.length > 1 && reports.every((done, i) => done > (reports[i - 1] ?? 0) && done <= 1));
  assert.deepEqual(tall.cells(999_999, 50), [['2', 'b']]);
  const wide = await open(blob(`${'1.5,'.repeat(20_000)}a\n`.repeat(3)));
  assert.equal(wide.columnCount, 20_001);
  assert.deepEqual(
    wide.summaries(19_999, 10).map(({ column }) => column.name),
    ['column_20000', 'column_20001'],
  );
});

test('a failed read leaves the table that was there', async () => {
  const table = await open('four-points');
  await assertRejectsWith(readTable(call, table.handle, blob('a,b\n1,2\n3\n4,5\n')), /Line 3/);
  assert.deepEqual(table.cells(3), [['D', '5', '4']]);
});

test('other roles make another table', async () => {
  const zoo = await open('zoo');
  const byLegs = await zoo.withRoles({ classColumn: 'legs', ignore: ['1-4'] });
  assert.deepEqual([byLegs.classes.length, byLegs.features, zoo.classColumn], [6, 12, 'class']);
});

test('preparation is described for each family of methods', async () => {
  const rows = Array.from(
    { length: 40 },
    (_, i) => `${i === 3 ? '?' : i / 7},1,${'xyz'[i % 3]},${i === 5 ? '?' : 'ab'[i % 2]}\n`,
  );
  const table = await open(blob('size,same,kind,class\n', ...rows));
  const { categorical, means, selection } = table.preparation();
  assert.match(categorical.join(' '), /5 bins/);
  assert.match(categorical.join(' '), /constant/);
  assert.match(means.join(' '), /1 missing/);
  assert.match(selection.join(' '), /Left out 1 row.*Filled 1 missing value.*into 3 features/);
  assert.match((await table.withRoles({ ignore: ['1-3'] })).preparation().selection[0], /no feature columns/);
});

test('inspect shows the guesses, and its flags override them', () => {
  const file = path.join(
    makeDirectoryWithFiles({ 'a.csv': 'Title\nid;x;y\n1;1,5;a\n2;n.a.;b\n3;3,5;a\n4;4;b\n' }),
    'a.csv',
  );
  const { status, stderr } = cli('inspect', file);
  assert.equal(status, 2);
  assert.match(stderr, /Line 4, column "x": "n.a." is not a number.*--missing n.a. or --categorical x/);
  const read = (...flags) => {
    const { rows, missing, classColumn, columns } = cliJson('inspect', file, ...flags);
    return [rows, missing, classColumn, ...columns.map(({ name, type, role }) => `${name} ${type} ${role}`)];
  };
  assert.deepEqual(read('--missing', 'n.a.'), [
    4,
    1,
    null,
    'id numeric ignored',
    'x numeric feature',
    'y categorical feature',
  ]);
  assert.deepEqual(read('--categorical', '1-2', '--features', 'id', '--class', 'none', '--separator', ';'), [
    4,
    0,
    null,
    'id categorical feature',
    'x categorical feature',
    'y categorical feature',
  ]);
  assert.match(cli('inspect', file, '--ignore', 'x').stdout, /Separator +semicolon/);
});

test("a teacher's directory becomes catalogue entries", async () => {
  const folder = makeDirectoryWithFiles({
    'Iris.csv': 'x,class\n1.5,a\n2,b\n',
    'marks.txt': 'a 1.5 x\nb - y\na 2 y\n',
    'README.md': 'Not data',
    'catalogue.json': JSON.stringify([
      { file: 'marks.txt', title: 'Marks', credit: 'Us', options: { missing: ['-'] } },
    ]),
  });
  const entries = (await buildCatalogue(folder)).map(({ id, title, rows, features, classes, kind }) => [
    id,
    title,
    rows,
    features,
    classes,
    kind,
  ]);
  assert.deepEqual(entries, [
    ['marks', 'Marks', 3, 2, 2, 'mixed'],
    ['iris-2', 'Iris', 2, 1, 2, 'numeric'],
  ]);
  await assertRejectsWith(
    buildCatalogue(makeDirectoryWithFiles({ 'bad.csv': 'a,b\n1,2\n3\n4,5\n' })),
    /bad\.csv: Line 3/,
  );
  await assertRejectsWith(
    buildCatalogue(makeDirectoryWithFiles({ 'catalogue.json': '[{ "file": "../x.csv" }]' })),
    /needs a "file" that is in the folder/,
  );
  await assertRejectsWith(
    buildCatalogue(makeDirectoryWithFiles({ 'catalogue.json': '[{' })),
    /catalogue\.json: /,
  );
  await assertRejectsWith(buildCatalogue(makeDirectoryWithFiles({})), /has no data files/);
});

const paper = testOnly('paper');
test("the papers' other data sets can be added", { skip: paper.skip }, async () => {
  const sizes = (await buildCatalogue(paper.file)).map(
    ({ id, rows, features }) => `${id} ${rows} ${features}`,
  );
  assert.deepEqual(sizes, [
    'arcene 200 10000',
    'hepatitis 155 19',
    'madelon 2600 500',
    'soybean-small 47 35',
  ]);
});
