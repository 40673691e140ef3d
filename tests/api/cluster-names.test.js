// Cluster names in exports and saved work.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { cluster, exportCentres, exportClusters, open, reopen, replay, save } from '../../web/api/index.js';
import { cliJson, makeTempDirectory } from './support.js';

const table = await open('iris');
const result = cluster(table, { method: 'kmeans' });
const parseRows = (text) =>
  text
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(','));
const getColumn = ([header, ...rows], name) => rows.map((row) => row[header.indexOf(name)]);

test('exports have each cluster name, under the formula guard', () => {
  const names = ['=1+1', ' Größe '];
  const expected = ["'=1+1", 'Größe', 'Cluster 3'];
  const centres = parseRows(exportCentres(table, result, { names }).files[0].text);
  assert.deepEqual(centres[0].slice(0, 3), ['cluster', 'cluster_name', 'rows']);
  assert.deepEqual(getColumn(centres, 'cluster_name'), expected);
  const rows = parseRows(exportClusters(table, result, { names }).files[0].text);
  assert.deepEqual(
    getColumn(rows, 'cluster_name'),
    result.best.labels.map((label) => expected[label]),
  );
});

test('without a name, exports and saved work are unchanged', async () => {
  const options = { names: ['', ' '] };
  assert.deepEqual(exportClusters(table, result, options), exportClusters(table, result));
  assert.deepEqual(exportCentres(table, result, options), exportCentres(table, result));
  assert.doesNotMatch(await (await save(table, result, options)).text(), /clusterNames/);
});

test('ARFF declares a repeated name once', () => {
  const { text } = exportClusters(table, result, { names: ['a', 'b', 'a'], format: 'arff' }).files[0];
  assert.match(text, /cluster_name \{a, ?b\}/);
});

test('names come back from saved work, and too many are rejected', async () => {
  const names = ['', 'Tall, "thin"'];
  const file = await save(table, result, { names });
  assert.deepEqual((await reopen(file)).clusterNames, names);
  assert.ok((await replay(file)).reproduced);
  await assert.rejects(save(table, result, { names: [...'abcd'] }), { code: 'tooManyClusterNames' });
});

test('export --names reaches clusters, centres and work', () => {
  const outputDirectory = makeTempDirectory();
  for (const operands of [['clusters'], ['centres'], ['work', '--task', 'cluster']]) {
    const { files } = cliJson(
      'export',
      ...operands,
      'iris',
      '--names',
      'Alpha,Beta',
      '--out',
      outputDirectory,
    );
    assert.match(fs.readFileSync(path.resolve(files[0]), 'utf8'), /Beta/);
  }
});
