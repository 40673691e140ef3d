import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { cluster } from '../../web/api/cluster.js';
import { open } from '../../web/api/data.js';
import {
  exportCentres,
  exportClusters,
  exportFeatures,
  exportRanking,
  exportTable,
  toCsv,
} from '../../web/api/export.js';
import { select } from '../../web/api/select.js';
import { cli, cliJson, makeTempDirectory } from './support.js';

const reopened = ({ text }) => open(new Blob([text]));
const names = (table) => table.columns.map(({ name }) => name);
const awkward =
  'دما,%s,=1+1,<b> {x},class\n-1.5,"a,b",@SUM(A1),it\'s,+\n?,"two\nlines",-x,50%x,-\n2e-3,"a,b",?,\\,+\n';

test('a table comes back from either format with no option given', async () => {
  for (const source of ['soybean-large', 'promoters', 'arrhythmia', new Blob([awkward])]) {
    const table = await open(source);
    for (const format of ['csv', 'arff']) {
      const again = await reopened(exportTable(table, { format }).files[0]);
      const shape = ({ columns }) => columns.map(({ name, type, role }) => [name, type, role]);
      assert.deepEqual(shape(again), shape(table));
      assert.deepEqual(again.cells(0, 60), table.cells(0, 60));
    }
  }
});

test('rows of text and numbers become safe CSV', () => {
  assert.equal(
    toCsv([
      ['=a', 'b,c', null],
      [-1.5, NaN, 1e21],
    ]),
    '\'=a,"b,c",\n-1.5,,1e+21\n',
  );
});

test('clusters and centres match the four points worked by hand', async () => {
  const table = await open('four-points');
  const result = cluster(table, { method: 'kmeans', k: 2, scale: 'none', runs: 5 });
  const rows = (await reopened(exportClusters(table, result).files[0])).cells();
  const [low, high] = rows[0][3] === '1' ? ['1,1,0', '2,0,1'] : ['2,0,1', '1,1,0'];
  assert.deepEqual(rows.map(String), [`A,1,1,${low}`, `B,2,1,${low}`, `C,4,3,${high}`, `D,5,4,${high}`]);
  const [header, ...centres] = exportCentres(table, result).files[0].text.trim().split('\n');
  assert.equal(header, 'cluster,rows,x,y');
  assert.deepEqual(centres.sort(), [`${low[0]},2,1.5,1`, `${high[0]},2,4.5,3.5`].sort());
});

test('modes are written as categories', async () => {
  const table = await open(new Blob(['a,b\nx,p\nx,p\ny,q\n']), { classColumn: 'none' });
  const { text } = exportCentres(table, cluster(table, { method: 'kmodes', k: 2 })).files[0];
  assert.match(text, /^\d,2,x,p$/m);
  assert.match(text, /^\d,1,y,q$/m);
});

test('the ranking lists every feature, the chosen ones first', async () => {
  const table = await open('wine');
  const options = { method: 'gcaco', size: 4, seed: 2 };
  const rows = (await reopened(exportRanking(table, options).files[0])).cells();
  assert.equal(rows.length, 13);
  assert.deepEqual(
    rows.filter((row) => row[3] === 'yes').map((row) => row[1]),
    select(table, options).runs[0].features,
  );
});

test('the train and test exports partition the rows, and are selected on the training rows alone', async () => {
  let state = 1;
  const noise = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const cells = Array.from({ length: 60 }, (_, row) => [
    ...Array.from({ length: 200 }, noise),
    'ab'[row % 2],
  ]);
  const exportPair = async () => {
    const table = await open(new Blob([cells.join('\n')]));
    return Promise.all(exportFeatures(table, { method: 'fisher', size: 5 }).files.map(reopened));
  };
  const [train, held] = await exportPair();
  assert.deepEqual([train.rows, held.rows, train.columnCount], [40, 20, 6]);
  assert.deepEqual(names(held), names(train));

  // If the test rows had a say, making them give the class away in other columns would change the choice.
  const heldValues = new Set(held.cells().map((row) => Number(row[0])));
  const heldRows = cells.filter((row) => row.some((value) => heldValues.has(value)));
  assert.equal(heldRows.length, 20);
  for (const row of heldRows) row.fill(row[200] === 'a' ? -50 : 50, 0, 100);
  const [trainAgain] = await exportPair();
  assert.deepEqual([names(trainAgain), trainAgain.cells()], [names(train), train.cells()]);
});

test('the export command writes files, and replaces none unasked', () => {
  const out = makeTempDirectory();
  const args = ['export', 'features', 'iris', '--method', 'fisher', '--size', 2, '--out', out];
  assert.deepEqual(
    cliJson(...args).files.map((file) => path.basename(file)),
    ['iris-train.csv', 'iris-test.csv'],
  );
  assert.match(fs.readFileSync(path.join(out, 'iris-test.csv'), 'utf8'), /^petal_length,petal_width,class\n/);
  assert.match(cli(...args).stderr, /iris-train\.csv exists/);
  assert.equal(cli(...args, '--force').status, 0);
  assert.match(cli(...args, '--all-rows').stdout, /iris-features\.csv\n.*flatter/s);
  assert.match(cli('export', 'centres', 'iris', '--as', 'arff').stderr, /no use for --as/);
});

const weka = '/usr/share/java/weka.jar';
test('Weka opens our ARFF', { skip: !fs.existsSync(weka) && 'Weka is not installed' }, async () => {
  const out = makeTempDirectory();
  const written = ({ files }) =>
    files.map(({ name, text }) => {
      fs.writeFileSync(path.join(out, name), text);
      return path.join(out, name);
    });
  const java = (...args) =>
    spawnSync('java', ['-Dfile.encoding=UTF-8', '-cp', weka, ...args], { encoding: 'utf8' }).stdout;

  const table = await open(new Blob([awkward]));
  const [file] = written(exportTable(table, { format: 'arff' }));
  const echoed = await reopened({
    text: java('weka.filters.AllFilter', '-i', file),
  });
  assert.deepEqual([names(echoed), echoed.cells()], [names(table), table.cells()]);

  const [train, held] = written(
    exportFeatures(await open('voting'), { method: 'fisher', size: 3, format: 'arff' }),
  );
  assert.match(
    java('weka.classifiers.trees.J48', '-t', train, '-T', held),
    /test data.*Total Number of Instances +145/s,
  );
});
