// The boundary between C++ and JavaScript: its generated types, its codec and its error codes.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { classify, cluster, compare, open, race, select, sweepK } from '../../web/api/index.js';
import { call } from '../../web/api/session.js';
import { Thread } from '../../web/api/threads.js';
import { declarationsFile } from '../../web/tools/protocol-types.js';
import { makeTempDirectory, root } from './support.js';

const iris = await open('iris');

test('renaming a protocol field fails the type check where the field is used', () => {
  const renames = [
    ['StepRun', 'milliseconds', 'web/api/session.js'], // A request.
    ['ClusterTable', 'runs', 'web/api/cluster.js'], // A request that is spread from a variable.
    ['ClassificationOptions', 'train', 'web/api/classify.js'], // A nested struct.
    ['ReadReply', 'failure', 'web/api/read.js'], // A reply.
    ['WheelDelta', 'x', 'web/page/services/screen.js'], // An event.
    ['TextBitmap', 'margin', 'web/page/main.js'], // The reply of a service.
  ];
  let declarations = fs.readFileSync(declarationsFile, 'utf8');
  for (const [struct, field] of renames)
    declarations = declarations.replace(new RegExp(`(type ${struct} = \\{[^}]*?  ${field}):`), '$1Renamed:');

  const directory = makeTempDirectory();
  fs.writeFileSync(path.join(directory, 'protocol.d.ts'), declarations);
  const compilerOptions = {
    paths: { '#protocol': ['./protocol.d.ts'] },
    typeRoots: [path.join(root, 'node_modules/@types')],
  };
  const configuration = { extends: path.join(root, 'tsconfig.json'), compilerOptions };
  fs.writeFileSync(path.join(directory, 'tsconfig.json'), JSON.stringify(configuration));
  const { stdout } = spawnSync('node_modules/.bin/tsc', ['--project', directory], {
    cwd: root,
    encoding: 'utf8',
  });
  const failedFiles = new Set(stdout.match(/^web\/[^(]+/gm));
  for (const [struct, field, file] of renames)
    assert.ok(failedFiles.has(file), `${struct}.${field}:\n${stdout}`);
  assert.ok(!failedFiles.has('web/api/select.js'), stdout);
});

test('the codec rejects unknown keys, and names the field in each error', () => {
  const table = iris.handle;
  const cases = [
    [{ table, run: '', rusn: 2 }, 'cluster', 'unknownField', /no field "rusn"/],
    [{ table, options: { trian: undefined } }, 'classify', 'unknownField', /^options has no field "trian"/],
    [{ table, runs: 'two' }, 'cluster', 'expectedNumber', /^runs must be a number, not "two"/],
    [{ table, runs: 1.5 }, 'cluster', 'expectedInteger', /^runs must be a whole number/],
    [{ table, options: { train: 3 } }, 'classify', 'expectedList', /^options\.train must be a list/],
    [{ table, options: 'knn' }, 'classify', 'expectedObject', /^options must be an object/],
    [{ table, format: 'xml' }, 'exportTable', 'expectedEnumerator', /^format must be csv or arff/],
  ];
  for (const [request, operation, code, message] of cases)
    assert.throws(() => call(operation, request), { code, message });
});

test('errors have a code and arguments, from C++, JavaScript, threads and jobs', async () => {
  assert.throws(() => classify(iris, { train: [150] }), { code: 'rowOutOfRange', arguments: ['150', '149'] });
  assert.throws(() => cluster(iris, { runs: 'x' }), { code: 'expectedInteger', arguments: ['runs', 'x'] });
  await assert.rejects(open(new Blob([Uint8Array.of(0xe9)])), {
    code: 'invalidEncoding',
    arguments: ['UTF-8'],
  });

  const thread = new Thread();
  await assert.rejects(
    thread.call('stepRun', { run: 'absent' }).finally(() => thread.close()),
    { name: 'InputError', code: 'unknownHandle', arguments: ['absent'] },
  );

  const { errors } = await compare(iris, { methods: [() => [9]], classifiers: ['knn'], size: 1, splits: 2 });
  assert.deepEqual(
    errors.map(({ code }) => code),
    ['unknownFeature', 'unknownFeature'],
  );
});

test('every series of runs uses successive seeds, and rejects a range past the maximum', () => {
  const seed = 2 ** 31 - 2;
  for (const run of [cluster, select])
    assert.deepEqual(
      run(iris, { seed, runs: 2 }).runs.map((result) => result.seed),
      [seed, seed + 1],
    );
  for (const run of [cluster, select, sweepK])
    assert.throws(() => run(iris, { seed, runs: 3 }), { code: 'seedOutOfRange' });
  assert.throws(() => race(iris, { seed }), { code: 'seedOutOfRange' });
});
