import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { cluster } from '../../web/api/cluster.js';
import { open } from '../../web/api/data.js';
import { reopen, replay, save } from '../../web/api/save.js';
import { select } from '../../web/api/select.js';
import { isWork } from '../../web/api/saved-work.js';
import { cli, cliJson, root, makeTempDirectory } from './support.js';

const fixture = path.join(root, 'tests/fixtures/data/version-1.formicarium.json');

/** The fixture after `change`, as a file. */
function changed(change) {
  const saved = JSON.parse(fs.readFileSync(fixture, 'utf8'));
  change(saved);
  const file = path.join(scratch, `${fs.readdirSync(scratch).length}.json`);
  fs.writeFileSync(file, JSON.stringify(saved));
  return file;
}
const scratch = makeTempDirectory();

test('saved work is reproduced, with a bundled set named and not embedded', async () => {
  const table = await open('zoo', { ignore: ['legs'] });
  for (const result of [
    cluster(table, { method: 'gfkm', seed: 5, runs: 2 }),
    cluster(table, { method: 'fcm', k: 3 }),
    cluster(table),
    select(table, { method: 'gcaco', preset: 'teaching', seed: 9, runs: 2 }),
    select(table, { method: 'fisher', size: 3 }),
    select(table),
  ]) {
    const file = await save(table, result);
    assert.ok((await isWork(file)) && file.size < 3000);
    const { reproduced, difference, data } = await replay(file);
    assert.ok(reproduced, `${result.method}: ${difference}`);
    assert.deepEqual(data.ignored, ['legs']);
  }
});

test("a user's table is embedded, whatever its encoding", async () => {
  const bytes = Buffer.from('größe;ort\n1,5;Köln\n-;Köln\n7;Bonn\n8;Bonn\n', 'latin1');
  const table = await open(new File([bytes], 'städte.csv'), { encoding: 'latin1', missing: ['-'] });
  const again = await reopen(await save(table, cluster(table, { method: 'kmeans' })));
  assert.deepEqual(
    [again.table.name, again.table.cells(), again.settings.k],
    ['städte.csv', table.cells(), '2'],
  );
  assert.equal(await isWork(table.source.blob), false);
});

test('a file of format 1 opens, and keeps its roles whatever would be guessed', async () => {
  const { reproduced, result } = await replay(fixture);
  assert.ok(reproduced);
  assert.equal(result.runs[0].objective, 1.5);
  const { table } = await reopen(changed((saved) => (saved.roles.ignored = ['y'])));
  assert.deepEqual(table.ignored, ['y']);
});

test('replay gives a verdict on each file, and fails if a result was changed', () => {
  const work = cliJson('export', 'work', 'wine', '--task', 'select', '--method', 'gcaco', '--out', scratch)
    .files[0];
  assert.equal(cli('replay', work, fixture).status, 0);
  const better = changed((saved) => (saved.result.runs[0].objective = 1));
  const moved = changed((saved) => saved.result.labels.reverse());
  const { status, stdout } = cli(
    'replay',
    better,
    moved,
    changed((saved) => (saved.result = null)),
    work,
  );
  assert.equal(status, 1);
  assert.match(
    stdout,
    /objective: the file has 1, and the rerun 1\.5.*other clusters.*without a result.*: reproduced/s,
  );
  const mixed = cli(
    'replay',
    'nowhere.json',
    changed((saved) => (saved.appVersion = '0.0.1')),
  );
  assert.equal(mixed.status, 2);
  assert.match(mixed.stdout, /UNREADABLE.*: reproduced.*saved by version 0\.0\.1/s);
});

test('a newer, damaged or foreign file gets a clear message', async () => {
  const assertRejectsWith = (file, message) => assert.rejects(replay(file), { name: 'InputError', message });
  await assertRejectsWith(
    changed((saved) => (saved.formatVersion = 3)),
    /format 3.*newer/,
  );
  await assertRejectsWith(new Blob([fs.readFileSync(fixture).subarray(0, 200)]), /damaged or cut short/);
  await assertRejectsWith(new Blob(['a,b\n1,2\n']), /not saved work/);
  await assertRejectsWith(
    changed((saved) => (saved.data = { name: 'iris', id: 'iris', hash: '0' })),
    /another file under that id/,
  );
  await assertRejectsWith(
    changed((saved) => (saved.data = { name: 'x', id: '../x', hash: '0' })),
    /no such data set/,
  );
  for (const key of ['task', 'method', 'settings', 'runs', 'options', 'result', 'data']) {
    await assertRejectsWith(
      changed((saved) => delete saved[key]),
      new RegExp(`its "${key}" is missing`),
    );
  }
});
