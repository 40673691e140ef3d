// The HTML report on a clustering, checked against the API's own numbers.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { cluster, exportReport, open, sweepK, version } from '../../web/api/index.js';
import { cli, cliJson, makeTempDirectory } from './support.js';
import { agreementScale, makeSurveyCsv, surveyQuestions } from './survey.js';

const openCsv = (text, options) => open(new Blob([text]), { classColumn: 'none', ...options });
const getHtml = (table, result, options) => exportReport(table, result, options).files[0].text;
const getText = (html) =>
  html
    .replace(/<[^>]*>/g, '')
    .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))
    .trim();

/** Returns the cell texts, by row, of the table in the block with `title`. */
function getRows(html, title) {
  const block = html.split('<h3>').find((part) => getText(part.split('</h3>')[0]) === title);
  assert.ok(block, `There is no block "${title}".`);
  const rows = block.split('</table>')[0].split(/<tr[^>]*>/);
  return rows.slice(2).map((row) =>
    row
      .split(/<td[^>]*>/)
      .slice(1)
      .map(getText),
  );
}

test('the report on Iris has the stability, criterion, agreement and means that the API gives', async () => {
  const table = await open('iris');
  const result = cluster(table, { seed: 4 });
  const fractions = [];
  const html = getHtml(table, result, { onProgress: (fraction) => fractions.push(fraction) });
  assert.deepEqual(
    fractions,
    fractions.toSorted((a, b) => a - b),
  );
  assert.equal(fractions.at(-1), 1);

  const { jaccard, sentence } = result.stability();
  for (const expected of [
    sentence,
    `k = 3 and seed 4 in Formicarium ${version}`,
    `Rand index is ${result.best.ari.toFixed(3)}`,
  ])
    assert.ok(getText(html).includes(expected), expected);
  getRows(html, 'Size and stability').forEach(([, size, , stability], index) => {
    assert.equal(Number(size), result.best.sizes[index]);
    assert.ok(Math.abs(parseFloat(stability) - jaccard[index]) <= 0.005);
  });
  assert.deepEqual(
    getRows(html, 'BIC for each k').map((row) => row.slice(1)),
    sweepK(table, { from: 1, to: 8 }).points.map((point) => [
      point.criterion.toFixed(1),
      point.nullCriterion.toFixed(1),
    ]),
  );
  const { classes, counts } = result.best.confusion;
  assert.deepEqual(
    getRows(html, 'Rows by class and cluster'),
    classes.map((name, index) => [name, ...counts[index].map(String)]),
  );
  for (const { column, summaries } of result.columnProfiles().columns) {
    const means = getRows(html, column)[0].slice(1);
    summaries.forEach(({ mean }, index) => assert.ok(Math.abs(means[index] - mean) <= 0.00501));
  }
  assert.equal(html.split('<h2>Map')[1].split('<circle').length - 1, 150);
});

test('a survey has whole questions, ordered answers, and shares that a count of its rows gives', async () => {
  const csv = makeSurveyCsv({ rowCount: 300, groupCount: 3 });
  const table = await openCsv(csv, { describe: ['Faculty'] });
  const result = cluster(table);
  const html = getHtml(table, result, { names: ['Cyclists', '', 'Drivers'] });
  assert.match(html, /k = 3 was chosen by .* BIC is lowest at k = 3\./);
  assert.deepEqual(
    getRows(html, 'Size and stability').map(([label]) => label),
    ['1. Cyclists', 'Cluster 2', '3. Drivers'],
  );
  const records = csv
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split(','));
  surveyQuestions.forEach((question, column) => {
    const rows = getRows(html, question);
    assert.deepEqual(
      rows.map(([answer]) => answer),
      agreementScale,
    );
    const members = records.filter((_, row) => result.best.labels[row] === 1);
    for (const [answer, , share] of rows) {
      const expected = (100 * members.filter((record) => record[column] === answer).length) / members.length;
      assert.ok(Math.abs(parseFloat(share) - expected) <= 0.501, `${question}: ${answer}`);
    }
  });
  assert.equal(getRows(html, 'Faculty (descriptive)').length, 3);
  assert.doesNotMatch(html, /Agreement with the class/);
});

test('noise gets no profiles, whether k is chosen or given', async () => {
  const table = await openCsv(makeSurveyCsv({ rowCount: 200, groupCount: 1 }));
  for (const options of [{}, { method: 'kmodes', k: 4 }]) {
    const html = getHtml(table, cluster(table, options));
    assert.match(html, /There are no profiles, because no groups were found/);
    assert.doesNotMatch(html, /Columns by cluster|of the other rows/);
  }
});

test('every method has a report, for k = 1 too, and so has a table of three rows', async () => {
  const table = await openCsv(
    'x,y\n' + Array.from({ length: 24 }, (_, row) => `${(row % 2) * 50 + row},${row % 5}`).join('\n'),
  );
  const tiny = await openCsv('x,y\n1.5,2\n1.5,2\n7.5,2.5\n');
  for (const method of 'glca lca kprototypes gfkm+ gfkm fkm kmodes tabu kmeans fcm gka'.split(' ')) {
    for (const [data, k] of [
      [table, 1],
      [table, 2],
      [tiny, 2],
    ]) {
      const html = getHtml(data, cluster(data, { method, k }));
      assert.ok(html.includes(`clustered by ${method} with k = ${k}`));
      assert.doesNotMatch(html, /\b(nan|inf)\b/i, method);
    }
  }
});

test('markup in names, questions and answers stays text', async () => {
  const markup = '<script>{0}%s</script>&amp;';
  const csv = makeSurveyCsv({ rowCount: 120, groupCount: 2 })
    .replace('Faculty', markup)
    .replaceAll('Science', '<img src=x>');
  const table = await open(new File([csv], '<b>.csv'), { classColumn: 'none' });
  const html = getHtml(table, cluster(table, { k: 2 }), { names: [markup] });
  assert.doesNotMatch(html, /<(script|img|b)\b/);
  assert.equal(getRows(html, 'Size and stability')[0][0], `1. ${markup}`);
  assert.ok(getRows(html, markup).some(([answer]) => answer === '<img src=x>'));
});

test('the report on a wide table with many clusters states its limits', async () => {
  const makeRow = (getCell) => Array.from({ length: 130 }, (_, column) => getCell(column)).join(',');
  const rows = Array.from({ length: 60 }, (_, row) =>
    makeRow((column) => (row % 2) * 900 + ((row * 37 + column * row * row) % 101) / 10),
  );
  const table = await openCsv([makeRow((column) => `x${column}`), ...rows].join('\n'));
  const html = getHtml(table, cluster(table, { method: 'kmeans', k: 14 }));
  for (const expected of ['Only 60 of the 130 columns', 'largest 12 of the 14 clusters', 'And 30 more'])
    assert.ok(html.includes(expected), expected);
  assert.equal(getRows(html, 'Size and stability').length, 14);
});

test('exportReport rejects a result from another table, and invalid names', async () => {
  const table = await open('iris');
  const result = cluster(table, { method: 'kmeans' });
  const wine = await open('wine');
  assert.throws(() => exportReport(wine, result), { code: 'resultTableMismatch' });
  assert.throws(() => exportReport(table, {}), { code: 'invalidArgument' });
  assert.throws(() => exportReport(table, result, { names: 'a,b' }), { code: 'invalidArgument' });
  assert.throws(() => exportReport(table, result, { names: [...'abcd'] }), { code: 'tooManyClusterNames' });
  assert.throws(() => exportReport(table, result, { names: ['é'.repeat(201)] }), {
    code: 'clusterNameTooLong',
  });
});

test('cluster --html writes the same report as the API, and replaces a file only with --force', async () => {
  const file = path.join(makeTempDirectory(), 'report.html');
  const command = ['cluster', 'iris', '--method', 'kmeans', '--html', file];
  assert.equal(cliJson(...command, '--names', 'a\\, b,c').k, 3);
  const table = await open('iris');
  const expected = getHtml(table, cluster(table, { method: 'kmeans' }), { names: ['a, b', 'c'] });
  assert.match(cli(...command).stderr, /exists.*--force/);
  assert.equal(fs.readFileSync(file, 'utf8'), expected);
  assert.equal(cli(...command, '--force').status, 0);
  assert.notEqual(fs.readFileSync(file, 'utf8'), expected);
  assert.match(cli(...command, '--sweep', '2-3').stderr, /not both/);
  assert.match(cli('cluster', 'iris', '--names', 'a').stderr, /--names is for --html/);
});
