import assert from 'node:assert/strict';
import test from 'node:test';
import * as api from '../../web/api/index.js';

const { cluster, exportCentres, exportClusters, exportFeatures, exportTable, open, save, select } = api;
const openText = (text, options) => open(new Blob([text]), options);
const getText = ({ files }) => files[0].text;

const contacts = [
  'id,phone,region,price,x',
  '06420,+447504695068,NA,$5,1.50',
  '123,+15551234567,EU,"1,200.00",2e0',
  '00077,+33123456789,eu,-12%,?',
  '9,+49301234567,n/a,7,-999',
];

test('source cells are exported as they were typed, in ignored columns too', async () => {
  const text = `${contacts.join('\n')}\n`;
  const table = await openText(text, { ignore: ['id', 'phone'], classColumn: 'none', missing: ['-999'] });
  assert.equal(getText(exportTable(table)), text);
  const lines = getText(exportClusters(table, cluster(table, { method: 'kmodes', k: 2 }))).split('\n');
  contacts.forEach((line, i) => assert.ok(lines[i].startsWith(`${line},`), lines[i]));
  assert.match(getText(exportTable(table, { format: 'arff' })), /^06420,\+447504695068,\?,5,1\.50$/m);
});

test('source cells are guarded against formulas once', async () => {
  const table = await openText("name,x\n=1+1,1\n'=2,2\n@a,3\n-2+3,4\n", { categorical: ['name'] });
  assert.equal(getText(exportTable(table)), "name,x\n'=1+1,1\n'=2,2\n'@a,3\n'-2+3,4\n");
});

test('decimal commas become points, and whole numbers stay as typed', async () => {
  const table = await openText('id;x\n007;1,5\n12;2,25\n');
  assert.equal(getText(exportTable(table)), 'id,x\n007,1.5\n12,2.25\n');
});

test('source_row is the spreadsheet row of each line when blank rows were skipped', async () => {
  const table = await openText('"two\nlines",x\na,1\n\n"b\nc",2\n,\n\nd,3\n\n');
  assert.equal(getText(exportTable(table)), '"two\nlines",x,source_row\na,1,2\n"b\nc",2,4\nd,3,7\n');
  assert.doesNotMatch(getText(exportTable(await openText('name,x\na,1\nb,2\n\n'))), /source_row/);
});

test('ARFF keeps the declared values, their order and the unused ones', async () => {
  const header = '@attribute sky {sun,fog,rain}\n@attribute x numeric\n@attribute play {no,yes}\n';
  const rows = 'rain,1.0,yes\nsun,2,no\n'.repeat(3);
  const table = await openText(`@relation r\n${header}@data\n${rows}{1 5}\n`);
  const expected = `@relation formicarium\n\n${header}\n@data\n${rows}sun,5,no\n`;
  assert.equal(getText(exportTable(table, { format: 'arff' })), expected);
  for (const { text } of exportFeatures(table, { method: 'fisher', size: 1, format: 'arff' }).files) {
    assert.match(text, /@attribute play \{no,yes\}/);
  }
});

test('a streamed export has the same bytes, in bounded chunks', async () => {
  const table = await openText(`städte,x\n${'a-long-category-name,1.2500\n'.repeat(100_000)}`);
  const chunks = [];
  assert.equal(getText(exportTable(table, { onChunk: (bytes) => chunks.push(bytes) })), '');
  assert.ok(chunks.length > 2 && chunks.every((bytes) => bytes.length < 1.1e6));
  assert.ok(Buffer.concat(chunks).equals(Buffer.from(getText(exportTable(table)))));
  assert.throws(() => exportTable(table, { onChunk: () => assert.fail('disk full') }), /disk full/);
});

test("another table's result is rejected, and that of the same file opened twice is not", async () => {
  const text = 'x,y,class\n1,2,a\n2,1,a\n8,9,b\n9,7,b\n';
  const [table, copy, other] = await Promise.all(
    [text, text, text.replace('8', '7')].map((t) => openText(t)),
  );
  const refusal = { name: 'InputError', message: /another table/ };
  for (const result of [cluster(table), api.startClustering(table).finish().result()]) {
    assert.throws(() => exportClusters(other, result), refusal);
    assert.throws(() => exportCentres(other, { ...result }), refusal);
    await assert.rejects(save(other, result), refusal);
    assert.equal(getText(exportClusters(copy, result)), getText(exportClusters(table, result)));
  }
  const selection = select(table, { method: 'fisher', size: 1 });
  await assert.rejects(save(other, selection), refusal);
  await assert.rejects(save(await table.withRoles({ ignore: ['y'] }), selection), refusal);
  assert.ok((await api.replay(await save(copy, selection))).reproduced);
});

test('windows-1252 has the euro sign and curly quotation marks', async () => {
  const bytes = Buffer.from('price,note\n\x8012.50,\x93a\x94\n\x803,b\n', 'latin1');
  const table = await open(new Blob([bytes]), { encoding: 'windows-1252' });
  assert.deepEqual([table.columns[0].type, table.cells()[0]], ['numeric', ['12.5', '“a”']]);
});

test('every function that takes a table names a wrong argument', async () => {
  const names = [
    ...[
      'cluster',
      'startClustering',
      'sweepK',
      'startSweep',
      'race',
      'startRace',
      'select',
      'startSelection',
    ],
    ...['featureGraph', 'classify', 'exportTable', 'exportClusters', 'exportCentres', 'exportRanking'],
    ...['exportFeatures', 'save'],
  ];
  const pending = open('iris');
  const cases = [
    ['iris', /Table.*the string "iris"/],
    [null, /Table.*not null/],
    [pending, /await missing/],
  ];
  for (const name of names) {
    for (const [argument, message] of cases) {
      await assert.rejects(async () => api[name](argument), { name: 'InputError', message }, name);
    }
  }
  for (const name of ['compare', 'reopen', 'replay', 'toCsv']) {
    await assert.rejects(
      async () => api[name](pending),
      { name: 'InputError', message: /await missing/ },
      name,
    );
  }
  const table = await pending;
  assert.throws(() => exportClusters(table, null), /result must be what cluster\(\) returned, not null/);
});
