// Viewing and overriding inferred read options and column roles.
import assert from 'node:assert/strict';
import { test } from './fixtures.js';
import {
  parseCsv,
  makeCsv,
  exportFile,
  makeFile,
  pickFile,
  makePlantsCsv,
  waitForText,
  waitForTable,
} from './user_files.js';

test('each inferred read option is shown and can be changed', async ({ openApp }) => {
  const app = await openApp('tab=data');
  await pickFile(app, makeFile('german.csv', `My plants\n${makePlantsCsv(';').replaceAll('.', ',')}`));
  await waitForTable(app, { rows: 40, columns: 5, features: 3 });
  await waitForText(app, 'read.separator', /Semicolon/);
  await waitForText(app, 'read.decimal', /Comma/);
  assert.equal(await app.getControl('read.skipLines').inputValue(), '1');
  await waitForText(app, 'sheet.cells', /Row 2: plant-1; 9.5; 1.25; 0.375; fern/);
  await waitForText(app, 'ignored.1', /^id$/);

  await app.type('read.missing', 'fern');
  await waitForTable(app, { missing: 20 });
  await app.type('read.missing', ' ');
  await waitForTable(app, { missing: 0 });
  await app.choose('read.class', '0');
  await waitForTable(app, { class: '', features: 4 });
  await app.click('use.1');
  await waitForTable(app, { features: 5 });

  await app.type('read.noteRows', 2);
  await app.choose('read.totals', 'yes');
  await waitForTable(app, { rows: 37 });
  await app.type('read.noteRows', 0);
  await app.choose('read.totals', 'no');

  // The names are then cells, so numeric columns contain text.
  await app.choose('read.header', 'no');
  await waitForText(app, 'reading.message', /Nothing was changed.*"height"/);
  await waitForTable(app, { rows: 40, features: 5 });
  await app.type('read.skipLines', 12);
  await waitForTable(app, { rows: 30 });
  await waitForText(app, 'read.header', /None/);
});

test('many columns change at once, and a changed bundled set is distinct from the original', async ({
  openApp,
}) => {
  const app = await openApp('tab=ants&data=wine&method=fisher&size=2&at=end');
  const originalFacts = await app.waitForFacts({ state: 'ended' });
  await app.click('tab.data');
  await waitForTable(app, { table: 'Wine', features: 13 });
  assert.match(await app.getText(), /Credit: Forina[^]*Source: [^]*What preparation does/);

  await app.type('sheet.find', '5-14');
  await app.choose('columns.role', 'ignored');
  await waitForTable(app, { table: 'Wine, changed', features: 4, class: 'class', kept: 'tab' });
  await app.waitUntil(() => location.hash.includes('data=own'));
  await app.click('columns.all');
  await app.type('sheet.find', 'ASH');
  await waitForText(app, 'columns.all', /2 selected/);
  await app.choose('columns.type', 'categorical');
  await waitForText(app, 'column.4', /categories/);
  await waitForText(app, 'column.3', /categories/);
  await waitForTable(app, { kept: 'tab' });

  await app.page.reload();
  await waitForTable(app, { table: 'Wine, changed', features: 4 });
  await app.click('tab.ants');
  await app.waitForFacts({ 'features kept': 2 });
  assert.notEqual((await app.getFacts()).features, originalFacts.features);
  await app.waitUntil(() => /data=own.*method=fisher/.test(location.hash));

  await app.click('tab.data');
  await app.click('own.close');
  await waitForTable(app, { table: 'Wine', features: 13 });
  await app.click('tab.ants');
  await app.waitForFacts({ features: originalFacts.features });
});

test('a likely leak and a repeating id are reported, with a button for each', async ({ openApp }) => {
  const app = await openApp('tab=data');
  const visits = makeCsv(['patient', 'pulse', 'bill', 'class'], 60, (i) => [
    1_000_003 + 7919 * Math.min(i, 55),
    60 + ((i * 7) % 23),
    i % 2 ? 'high' : 'low',
    i % 2 ? 'ill' : 'well',
  ]);
  await pickFile(app, makeFile('visits.csv', visits));
  await waitForTable(app, { table: 'visits.csv', features: 2, group: '' });
  assert.match(await app.getText(), /"bill" is a copy of the class/);
  await app.click('fix.3');
  await waitForTable(app, { features: 1 });
  await app.click('fix.1');
  await waitForTable(app, { features: 1, group: 'patient' });
});

test('names and cells are shown and exported as text, whatever they contain', async ({ openApp }) => {
  const app = await openApp('tab=data', { viewport: { width: 1600, height: 800 } });
  const names = ['قد', '身高', '%s%n', '##', '<b>x', '=1+1'];
  await pickFile(
    app,
    makeFile(
      '<i>%s.csv',
      makeCsv(names, 12, (i) => names.map((_, c) => names[(c + (i % 3)) % 6])),
    ),
  );
  await waitForTable(app, { table: '<i>%s.csv', columns: 6 });
  await app.choose('read.header', 'yes');
  await waitForTable(app, { rows: 12 });
  for (const [c, name] of names.entries())
    assert.ok((await waitForText(app, `column.${c + 1}`)).startsWith(`${name}:`));
  assert.ok((await waitForText(app, 'sheet.cells')).startsWith(`Row 1: ${names.join('; ')};`));
  assert.equal(await app.page.locator('#mirror :is(b, i)').count(), 0);
  const cells = parseCsv(await exportFile(app, 'table.csv'));
  assert.deepEqual(cells[0].slice(0, 2), names.slice(0, 2));
  assert.ok(cells.flat().every((cell) => !/^"?=/.test(cell)));
});
