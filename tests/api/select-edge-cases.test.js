// Extreme values, untested classes, infinite scores and tables that exceed the memory limit.
import assert from 'node:assert/strict';
import test from 'node:test';
import { classify } from '../../web/api/classify.js';
import { compare } from '../../web/api/compare.js';
import { open } from '../../web/api/data.js';
import { select } from '../../web/api/select.js';
import { call, Run } from '../../web/api/session.js';

/** Opens a table from a header and a function that returns the cells of each row. */
function openRows(header, rowCount, makeRow) {
  const rows = Array.from({ length: rowCount }, (_, row) => makeRow(row).join(','));
  return open(new Blob([[header, ...rows].join('\n')]), { classColumn: 'class' });
}

/** A deterministic value in [0, 1). */
const makeNoise = (index) => Math.abs(Math.sin(index + 1) * 43758.5453) % 1;

for (const outlier of [-999999999, 9e15]) {
  test(`one value of ${outlier} does not hide a feature from any classifier or supervised selector`, async () => {
    const table = await openRows('a,b,x,class', 240, (row) => [
      makeNoise(row + 1000),
      makeNoise(row + 2000),
      row === 0 ? outlier : 5 * (row % 2) + 4 * makeNoise(row),
      row % 2 ? 'high' : 'low',
    ]);
    const testRows = Array.from({ length: 80 }, (_, index) => 160 + index);
    for (const method of ['svm', 'tree', 'nb', 'knn', 'forest'])
      assert.ok(classify(table, { method, test: testRows }).accuracy >= 97, method);
    for (const method of ['gcaco+', 'fisher', 'rrfs', 'mrmr', 'relieff', 'hgafs', 'acofs', 'psofs']) {
      const { runs, notes } = select(table, { method, size: 1 });
      assert.deepEqual(runs[0].features, ['x'], method);
      assert.match(notes.join(' '), /extreme values .* "x"/);
    }
  });
}

test('per-class measures are not reported when a class has no test row', async () => {
  const table = await openRows('a,b,class', 60, (row) => [
    makeNoise(row),
    makeNoise(row + 100),
    row === 0 ? 'rare' : 'common',
  ]);
  for (const measure of ['balanced-accuracy', 'macro-f1']) {
    const { results } = await compare([table], {
      methods: ['all'],
      classifiers: ['nb'],
      splits: 2,
      measure,
      threads: 1,
    });
    assert.equal(results[0].mean, null);
    assert.match(results[0].error, /undefined: class "rare" has no test row/);
  }
  const run = new Run();
  call('startHoldout', { table: table.handle, run: run.handle, method: 'fisher', settings: {}, splits: 2 });
  const report = call('reportHoldout', { run: run.handle });
  assert.deepEqual(report.untestedClasses, ['rare']);
  assert.ok(Number.isNaN(report.majority.balancedAccuracy.mean));
});

test('infinite Fisher scores rank by between-class variance, then by name, in any column order', async () => {
  // Class 0 of 4 is marked by `narrow` and `twin`; classes 0 and 1 by `wide`, which has the larger variance.
  const cellByName = {
    narrow: (row) => Number(row % 4 === 0),
    twin: (row) => Number(row % 4 === 0),
    wide: (row) => Number(row % 4 < 2),
    noise: makeNoise,
  };
  for (const names of [Object.keys(cellByName), Object.keys(cellByName).reverse()]) {
    const table = await openRows(`${names},class`, 40, (row) => [
      ...names.map((name) => cellByName[name](row)),
      `c${row % 4}`,
    ]);
    const { features, scores } = select(table, { method: 'fisher', size: 3 }).runs[0];
    assert.deepEqual(features, ['wide', 'narrow', 'twin']);
    assert.deepEqual([...scores], [Infinity, Infinity, Infinity]);
    assert.deepEqual(select(table, { method: 'rrfs', size: 2 }).runs[0].features, ['wide', 'narrow']);
  }
});

test('a table whose indicators exceed the memory limit is rejected before any work', async () => {
  const table = await openRows('town,street,class', 50000, (row) => [
    `t${row % 3000}`,
    `s${(row * 7) % 3000}`,
    row % 2 ? 'a' : 'b',
  ]);
  const message = /would need 4\.8 GB.*Ignore the column "town", whose 3,000 values/;
  assert.throws(() => select(table), { message });
  assert.throws(() => classify(table), { message });
  assert.throws(
    () => call('startHoldout', { table: table.handle, run: 'holdout', method: 'fisher', settings: {} }),
    { message },
  );
  const { results } = await compare([table], {
    methods: ['fisher'],
    classifiers: ['nb'],
    splits: 1,
    threads: 1,
  });
  assert.match(results[0].error, message);
});
