// What all commands share: writing files, progress, Ctrl+C, and output of bounded size.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { serializeJson } from '../../web/cli/output.js';
import { cli, root, makeTempDirectory } from './support.js';

const script = path.join(root, 'web/cli/formicarium.js');
// Hours of work: a test that uses these ends only if the command is refused or stopped.
const endlessClustering = ['mushroom', '--method', 'gfkm', '--runs', '100000'];
const endlessComparison = ['compare', 'arrhythmia', '--methods', 'gcaco:iterations=10000', '--threads', '1'];
const timeout = 120_000;

function createFile(name, text) {
  const file = path.join(makeTempDirectory(), name);
  fs.writeFileSync(file, text);
  return file;
}

/** Runs the command line in a child process that `context` kills when the test ends. */
function startCli(context, args) {
  const child = spawn(process.execPath, [script, ...args]);
  context.after(() => child.kill('SIGKILL'));
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) child[stream].on('data', (data) => (output[stream] += data));
  return {
    child,
    finished: once(child, 'close').then(([status, signal]) => ({ status, signal, ...output })),
  };
}

test('compare replaces a file only with --force, and keeps its permissions', () => {
  const file = createFile('results.csv', 'original');
  fs.chmodSync(file, 0o600);
  const args = ['compare', 'iris', '--methods', 'fisher', '--classifiers', 'nb', '--size', 2, '--csv', file];
  assert.match(cli(...args).stderr, /results\.csv exists.*--force/);
  assert.equal(fs.readFileSync(file, 'utf8'), 'original');
  assert.equal(cli(...args, '--force').status, 0);
  assert.match(fs.readFileSync(file, 'utf8'), /fisher/i);
  assert.equal(fs.statSync(file).mode & 0o777, 0o600);
});

test('a write that fails leaves the previous file, and no other', () => {
  const file = createFile('mushroom-table.csv', 'original');
  const args = [
    process.execPath,
    script,
    'export',
    'table',
    'mushroom',
    '--force',
    '--out',
    path.dirname(file),
  ];
  const { status, stderr } = spawnSync('sh', ['-c', 'ulimit -f 100; exec "$@"', 'sh', ...args]);
  assert.equal(status, 2);
  assert.match(String(stderr), /Cannot write/);
  assert.equal(fs.readFileSync(file, 'utf8'), 'original');
  assert.deepEqual(fs.readdirSync(path.dirname(file)), ['mushroom-table.csv']);
});

test('seeds, formats and destinations are rejected before the work', { timeout }, async (context) => {
  const file = createFile('mushroom-clusters.csv', 'original');
  const lastSeeds = ['--seed', '2147400000'];
  for (const [args, message] of [
    [['cluster', ...endlessClustering, ...lastSeeds], /ends at seed 2147499999/],
    [['select', 'arrhythmia', '--runs', '100000', ...lastSeeds], /ends at seed 2147499999/],
    [['export', 'clusters', ...endlessClustering, '--as', 'xml'], /--as must be csv or arff/],
    [['export', 'clusters', ...endlessClustering, '--out', path.dirname(file)], /exists/],
    [['export', 'clusters', ...endlessClustering, '--out', file], /Cannot write/],
    [[...endlessComparison, '--csv', file], /exists/],
  ]) {
    const { status, stderr } = await startCli(context, args).finished;
    assert.match(stderr, message);
    assert.equal(status, 2);
  }
});

test(
  'Ctrl+C stops a command in the middle of a job, and no file is written',
  { timeout },
  async (context) => {
    const directory = makeTempDirectory();
    const commands = [
      ['export', 'clusters', ...endlessClustering, '--out', directory],
      [...endlessComparison, '--csv', path.join(directory, 'results.csv')],
    ].map((args) => startCli(context, args));
    await sleep(2000);
    for (const { child, finished } of commands) {
      child.kill('SIGINT');
      const { status, signal, stderr } = await finished;
      assert.ok(status === 130 || signal === 'SIGINT', stderr);
    }
    assert.deepEqual(fs.readdirSync(directory), []);
  },
);

test('a terminal shows progress', { timeout }, async (context) => {
  const fakeTerminal = 'data:text/javascript,process.stderr.isTTY=true';
  const child = spawn(process.execPath, [
    '--import',
    fakeTerminal,
    script,
    'select',
    'wine',
    '--runs',
    '100000',
  ]);
  context.after(() => child.kill('SIGKILL'));
  let text = '';
  for await (const data of child.stderr) if ((text += data).includes('Selecting features:')) break;
  assert.match(text, /Selecting features: \d+% \(\d+ s\)\. Ctrl\+C stops\./);
});

test('JSON is serialised in small fragments that join to what JSON.stringify gives', () => {
  const numbers = Array.from({ length: 50_000 }, (_, i) => i / 7);
  const value = {
    numbers,
    rows: [[1, NaN], [], ['"', null, undefined]],
    absent: undefined,
    nested: { a: true },
  };
  const fragments = [...serializeJson({ ...value, numbers: Float64Array.from(numbers) })];
  assert.equal(fragments.join(''), JSON.stringify(value));
  assert.ok(fragments.every((fragment) => fragment.length < 100_000));
});

test('text for people is cut to size', () => {
  const longName = createFile('name.csv', `${'n'.repeat(2e6)},y,class\n1,2,a\n2,1,a\n8,9,b\n9,7,b\n`);
  const longCell = createFile('cell.csv', `x,class\n${'c'.repeat(2e7)},a\nq,b\nq,b\nr,b\nr,b\n`);
  const rows = Array.from({ length: 2000 }, (_, i) => `${i % 1000},${i % 7},c${i % 1000}`);
  const manyClasses = createFile('classes.csv', `x,y,class\n${rows.join('\n')}\n`);
  for (const args of [
    ['inspect', longName],
    ['cluster', longName],
    ['select', longName, '--method', 'fisher'],
    ['cluster', longCell, '--method', 'kmodes', '--k', 3, '--features', 'x'],
    ['cluster', manyClasses, '--method', 'kmeans', '--class', 'class', '--features', 'x'],
  ]) {
    const { status, stdout, stderr } = cli(...args);
    assert.equal(status, 0, stderr);
    assert.ok(stdout.length < 50_000, `${args[0]} printed ${stdout.length} characters`);
  }
});
