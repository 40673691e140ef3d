import assert from 'node:assert/strict';
import test from 'node:test';
import { classify } from '../../web/api/classify.js';
import { open } from '../../web/api/data.js';
import { select } from '../../web/api/select.js';

const iris = await open('iris');
const refused = (options, message, table = iris) =>
  assert.throws(() => classify(table, options), { name: 'InputError', message });

test('classify scores a stratified third that the seed draws', () => {
  const result = classify(iris);
  assert.equal(result.trainRows + result.test.length, 150);
  assert.ok(Math.abs(result.test.length - 50) <= 1);
  const truth = result.test.map((row) => iris.classes[Math.floor(row / 50)]);
  const right = truth.filter((name, i) => name === result.predicted[i]).length;
  assert.equal(result.accuracy, (100 * right) / result.test.length);
  assert.ok(result.accuracy >= 90);
  assert.deepEqual(classify(iris, { method: 'nb', seed: 1 }).test, result.test);
  assert.notDeepEqual(classify(iris, { method: 'nb', seed: 2 }).test, result.test);
});

test('a side that is left out is the rest of the rows, and test rows keep their order', () => {
  const result = classify(iris, { method: 'knn', k: 3, test: [149, 0] });
  assert.equal(result.trainRows, 148);
  assert.deepEqual(result.predicted, [iris.classes[2], iris.classes[0]]);
  assert.equal(classify(iris, { method: 'svm', train: Int32Array.of(0, 50, 100) }).test.length, 147);
});

test('classify takes the features that a selector names', () => {
  const ranking = select(iris, { method: 'fisher', size: 4 }).runs[0].features;
  const computeAccuracy = (feature) => classify(iris, { method: 'tree', features: [feature] }).accuracy;
  assert.ok(computeAccuracy(ranking[0]) > computeAccuracy(ranking[3]) + 20);
});

test('bad requests are rejected, with the value and a remedy', async () => {
  refused({ method: 'j48' }, /no classifier called "j48"\. Choose svm, tree, nb, knn or forest/);
  refused({ method: 'knn', k: 0 }, /k must be a whole number from 1/);
  refused({ method: 'svm', k: 3 }, /svm has no setting "k"/);
  for (const row of [150, -1, 1.5, NaN]) refused({ test: [row] }, /no row .* from 0 to 149/);
  refused({ train: [0, 1], test: [1] }, /Row 1 is in both/);
  refused({ train: [] }, /no rows to train on/);
  refused({ features: ['height'] }, /no feature called "height"/);
  refused({ features: [] }, /features is empty/);
  refused({}, /Choose a class column/, await open('iris', { classColumn: 'none' }));
  const gappy = await open(new Blob(['x,class\n1.5,a\n2.5,?\n3.5,b\n4.5,a\n']));
  refused({ test: [1] }, /Row 1 has no class/, gappy);
});
