// Importing files, and import errors.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { makeTempDirectory, testOnly } from '../api/support.js';
import { test } from './fixtures.js';
import {
  makeCsv,
  dropFile,
  makeFile,
  pickFile,
  makePlantsCsv,
  waitForText,
  waitForTable,
} from './user_files.js';

const pausedRun = 'tab=ants&data=iris&method=gcaco&at=0';

test('a file is imported by drop, keyboard and paste, and becomes the data set of the other tabs', async ({
  openApp,
}) => {
  const app = await openApp(pausedRun, { permissions: ['clipboard-read', 'clipboard-write'] });
  await dropFile(app, makeFile('dropped.csv', makePlantsCsv()), () =>
    waitForText(app, 'drop', /stays in this browser/),
  );
  await waitForTable(app, { table: 'dropped.csv', rows: 40, columns: 5, features: 3, class: 'class' });
  assert.ok(!(await app.getIds()).includes('drop'));

  await pickFile(app, makeFile('keyed.tsv', makePlantsCsv('\t')), () =>
    app.getControl('own.open').press('Enter'),
  );
  await waitForTable(app, { table: 'keyed.tsv', rows: 40, features: 3 });

  await app.page.evaluate((text) => navigator.clipboard.writeText(text), makePlantsCsv('\t'));
  await app.press('ControlOrMeta+v');
  await waitForTable(app, { table: 'Pasted cells', rows: 40, features: 3 });
  await app.click('own.paste');
  await waitForTable(app, { table: 'Pasted cells (2)', rows: 40 });

  await app.click('data.select');
  await waitForText(app, 'data', /Pasted cells \(2\)/);
  await app.click('tab.generations');
  await waitForText(app, 'method');
  await waitForText(app, 'data', /Pasted cells \(2\)/);
});

test('a tap opens the file dialog inside its trusted event', async ({ openApp }) => {
  const app = await openApp('tab=data', { viewport: { width: 390, height: 844 }, hasTouch: true });
  await app.click('pane.settings');
  await app.page.evaluate(() =>
    document
      .querySelector('[type=file]')
      .addEventListener('click', () => (window.openedWithin = window.tapping)),
  );
  await app.page.evaluate(() => {
    addEventListener('click', ({ isTrusted }) => (window.tapping ||= isTrusted), { capture: true });
  });
  const { x, y } = await app.getBox('own.open');
  await pickFile(app, makeFile('tapped.csv', makePlantsCsv()), () =>
    app.page.touchscreen.tap(x + 20, y + 10),
  );
  await waitForTable(app, { table: 'tapped.csv' });
  await waitForText(app, 'sheet.cells', /plant-0/);
  assert.equal(await app.page.evaluate(() => window.openedWithin), true);
});

test('a failed read names its cause, leaves the run unchanged, and offers a remedy', async ({ openApp }) => {
  const app = await openApp(pausedRun);
  const before = await app.waitForFacts({ state: 'paused' });
  const assertImportError = async (file, pattern) => {
    await pickFile(app, file);
    await waitForText(app, 'reading.message', pattern);
  };
  const nonNumericCsv = makeCsv(['a', 'b', 'class'], 40, (i) => [
    i * 1.5,
    i === 7 ? 'n.a.' : i / 4,
    'xy'[i % 2],
  ]);

  await assertImportError(makeFile('book.xlsx', [0x50, 0x4b, 3, 4, 0, 0]), /book.xlsx.*damaged/);
  assert.ok(!(await app.getIds()).includes('reading.other'));
  await assertImportError(makeFile('empty.csv', ''), /empty.csv/);
  await assertImportError(makeFile('other.json', '{"a": 1}'), /neither saved work nor a lesson/);
  await assertImportError(makeFile('ragged.csv', `${makePlantsCsv()}\n1,2\n`), /Line 42/);
  await assertImportError(makeFile('open.csv', `${makePlantsCsv()}\n"x,1,2,3,fern\n`), /[Ll]ine 42/);
  await assertImportError(makeFile('header.csv', 'a,b,class\n'), /Line 1 is a header/);
  await assertImportError(makeFile('stray.csv', nonNumericCsv), /Line 9, column "b": "n.a."/);
  assert.deepEqual(await app.getFacts(), before);

  await app.click('reading.action.0');
  await waitForTable(app, { table: 'stray.csv', missing: 1 });
  await assertImportError(makeFile('again.csv', nonNumericCsv), /again.csv/);
  await app.click('reading.action.1');
  await waitForTable(app, { table: 'again.csv', missing: 0 });
  await waitForText(app, 'column.2', /categories/);

  // 身高 in GB 18030.
  const chinese = Buffer.concat([
    Buffer.from([0xc9, 0xed, 0xb8, 0xdf]),
    Buffer.from(makePlantsCsv().slice(2)),
  ]);
  await assertImportError(makeFile('chinese.csv', chinese), /not UTF-8/);
  await app.click('reading.other');
  await app.choose('retry.encoding', 'gb18030');
  await waitForText(app, 'column.1', /^身高:/);
  assert.ok(!(await app.getIds()).includes('reading.message'));
});

test('a file past the limit is rejected without being read, and one that changes on the disk stays open', async ({
  openApp,
}) => {
  const app = await openApp('tab=data');
  const filePath = path.join(makeTempDirectory(), 'disk.csv');
  fs.writeFileSync(filePath, makePlantsCsv());
  fs.truncateSync(filePath, 3e9);
  await pickFile(app, filePath);
  await waitForText(app, 'reading.message', /3,?000 MB, and the limit is/);

  fs.writeFileSync(filePath, makePlantsCsv());
  await pickFile(app, filePath);
  await waitForTable(app, { table: 'disk.csv', kept: 'tab' });
  fs.writeFileSync(filePath, 'something else');
  await app.navigate('tab=ants&data=own&method=fisher&size=1&at=end');
  await app.waitForFacts({ state: 'ended', features: 'height' });
});

const expectedShapes = {
  'vote.arff': [435, 17, 392],
  'soybean.arff': [683, 36, 2337],
  'wine.arff': [178, 14, 0],
  'australian-sparse.arff': [85, 15, 0],
  'cars_with_names.arff': [406, 9, 14],
  'airline.arff': [144, 2, 0],
  'hepatitis.data': [155, 20, 167],
  'breast-cancer-wisconsin.data': [699, 11, 16],
  'wdbc.data': [569, 33, 0],
  'ecoli.data': [336, 9, 0],
  'horse-colic.data': [300, 28, 1605],
  'allhypo.data': [2800, 30, 4556],
};

test('real-world files open with the expected dimensions', async ({ openApp }) => {
  test.skip(Boolean(testOnly('wild').skip), testOnly('wild').skip);
  const app = await openApp('tab=data');
  for (const [table, [rows, columns, missing]] of Object.entries(expectedShapes)) {
    await app.page.setInputFiles('[type=file]', testOnly(`wild/${table}`).file);
    const facts = await waitForTable(app, { table });
    assert.deepEqual([facts.rows, facts.columns, facts.missing].map(Number), [rows, columns, missing], table);
  }
});
