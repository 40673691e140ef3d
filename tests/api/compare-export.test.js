// The compare command, and the files that a study writes.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { compare } from '../../web/api/compare.js';
import { version } from '../../web/api/version.js';
import { formatCsv, noise, makeTable } from './study-support.js';
import { assertNear, cli, cliJson, makeTempDirectory } from './support.js';

const quick = ['--methods', 'fisher,all', '--classifiers', 'nb,knn', '--splits', 3];

test('compare --json gives a row for each data set, method and classifier, and the Friedman tests', () => {
  const { results, friedman } = cliJson('compare', 'wine', 'sonar', ...quick, '--size', '4,9');
  assert.deepEqual(
    results.filter((row) => row.classifier === 'nb').map((row) => [row.dataset, row.method, row.size]),
    [
      ['wine', 'fisher', 4],
      ['wine', 'all', 13],
      ['sonar', 'fisher', 9],
      ['sonar', 'all', 60],
    ],
  );
  assert.ok(
    results.length === 8 &&
      results.every(({ mean, std, ms }) => mean > 55 && mean <= 100 && std >= 0 && ms > 0),
  );
  assert.deepEqual(
    friedman.map(({ classifier }) => classifier),
    ['nb', 'knn'],
  );
  for (const { meanRanks, chiSquare, p } of friedman) {
    assertNear(meanRanks.fisher + meanRanks.all, 3, 1e-12);
    assert.ok(chiSquare >= 0 && p > 0 && p <= 1);
  }
});

test('the command sweeps a range, takes a method twice with different settings, and writes its files', () => {
  const folder = makeTempDirectory();
  const [csv, splits] = ['results.csv', 'splits.csv'].map((name) => path.join(folder, name));
  const flags = [
    '--methods',
    'gcaco:ants=2,gcaco:ants=9',
    '--sweep',
    'theta=0.4:0.6:0.1',
    '--csv',
    csv,
    '--splits-csv',
    splits,
  ];
  const { status, stdout } = cli(
    'compare',
    'wine',
    '--classifiers',
    'nb',
    '--splits',
    2,
    '--threads',
    1,
    ...flags,
  );
  assert.equal(status, 0);
  assert.match(stdout, /^GCACO, ants=9( +[\d.]+ ± [\d.]+){3}$/m);
  const lines = (file) => fs.readFileSync(file, 'utf8').trim().split(/\r?\n/);
  assert.match(lines(csv).at(-1), /^wine,gcaco:ants=9,0\.6,nb,accuracy,2,/);
  assert.equal(lines(splits).length, 179);
  assert.equal(lines(splits).filter((line) => /^wine,\d+,test,/.test(line)).length, 60);
});

test('bad input exits 2 with one message, and an export never replaces the data', () => {
  const file = path.join(makeTempDirectory(), 'mine.csv');
  const text = formatCsv(noise(20, 3));
  fs.writeFileSync(file, text);
  const cases = [
    [[], /needs DATA/],
    [['wine', '--size', '2,3'], /one for each/],
    [['wine', '--sweep', 'size=9:1'], /A sweep looks like/],
    [['wine', ...quick, '--class', 'none'], /needs a class column/],
    [[file, '--csv', file], /already the data/],
    [['wine', '--html', path.join(file, 'none/report.html')], /Cannot write/],
  ];
  for (const [args, message] of cases) {
    const { status, stderr } = cli('compare', ...args, '--threads', 1);
    assert.equal(status, 2, stderr);
    assert.match(stderr, message);
  }
  assert.equal(fs.readFileSync(file, 'utf8'), text);
});

test("a user's text stays text in every format", async () => {
  const name = '=1+1 <script>%s {x} a|b_c \\input داده';
  const table = await makeTable(noise(30, 2), ['@sum', '-x']);
  const comparison = await compare(
    { table, name },
    { methods: ['fisher', 'random'], classifiers: ['nb'], size: 1, splits: 2 },
  );
  for (const format of ['csv', 'scores', 'splits'])
    assert.ok((await comparison.export(format)).includes(`'${name}`), format);
  assert.match(await comparison.export('scores'), /,'(@sum|-x)/);
  assert.ok(
    (await comparison.export('markdown')).includes('| =1+1 \\<script\\>%s {x} a\\|b\\_c \\\\input داده |'),
  );
  const latex =
    '=1+1 \\textless{}script\\textgreater{}\\%s \\{x\\} a\\textbar{}b\\_c \\textbackslash{}input داده &';
  assert.ok((await comparison.export('latex')).includes(latex));
  const html = await comparison.export('html');
  assert.ok(html.includes('=1+1 &#60;script&#62;%s {x} a|b_c \\input داده'));
  assert.doesNotMatch(html, /<script|src=|href=/);
});

test('the report holds figures, settings, the seed, the version and a hash that follows the data', async () => {
  const report = async (rows) => {
    const options = {
      methods: ['gcaco'],
      classifiers: ['nb'],
      splits: 2,
      seed: 77,
      ants: 3,
      sweep: { setting: 'size', values: [1, 2] },
    };
    return (await compare(await makeTable(rows), options)).export('html');
  };
  const rows = noise(30, 4);
  const html = await report(rows);
  for (const part of ['<svg', '<polygon', 'seed = 77', 'ants = 3', 'rho = 0.9', `Formicarium ${version}`])
    assert.ok(html.includes(part), part);
  assert.doesNotMatch(html, /\bnan\b|\binf\b/);
  const extractHash = (text) => />([0-9a-f]{16})</.exec(text)[1];
  assert.equal(extractHash(await report(rows)), extractHash(html));
  rows[17][2] = 0.5;
  assert.notEqual(extractHash(await report(rows)), extractHash(html));
});
