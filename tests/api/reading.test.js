// Tables as people export them, each of which must be read correctly with default options.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { cluster, exportTable, open, reopen, replay, save, select } from '../../web/api/index.js';
import { migrateReadOptions } from '../../web/api/migration.js';
import { applySchema, describeSchema } from '../../web/api/schema.js';
import { call } from '../../web/api/session.js';
import { cli, cliJson, root } from './support.js';

const caseDirectory = path.join(root, 'tests/fixtures/data/cases');
const getPath = (name) => path.join(caseDirectory, name);
const openCase = (name, options) => open(getPath(name), options);
const getFeatures = (table) => table.columns.filter(({ role }) => role === 'feature').map(({ name }) => name);

/** Opens a case, with the first remedy if it is refused. */
const openWithRemedy = (name) => openCase(name).catch(({ remedies }) => openCase(name, remedies[0].options));

for (const [name, rows, features, classColumn] of [
  ['survey-last-question.csv', 72, 5, null],
  ['sex-as-class.csv', 60, 4, null],
  ['name-ends-in-class.csv', 60, 5, null],
  ['numeric-target.csv', 60, 5, null],
  ['surveymonkey.csv', 50, 6, null],
  ['surveymonkey-ranks.csv', 40, 7, null],
  ['qualtrics-legacy.csv', 5, 3, null],
  ['qualtrics-metadata.csv', 60, 4, null],
  ['orange-header.tab', 30, 3, 'tree'],
  ['r-row-names.tsv', 30, 4, null],
  ['na-category.csv', 60, 3, 'class'],
  ['eastern-digits.csv', 50, 3, 'class'],
  ['excel-encoding.txt', 30, 2, 'class'],
]) {
  test(`${name} has ${rows} rows, ${features} features, no missing cell and the class ${classColumn}`, async () => {
    const table = await openCase(name);
    assert.deepEqual(
      [table.rows, table.features, table.missing, table.classColumn],
      [rows, features, 0, classColumn],
    );
  });
}

test('names join both header rows, and cells keep their values', async () => {
  assert.deepEqual(getFeatures(await openCase('surveymonkey.csv')).slice(0, 3), [
    'Do you work from home?',
    'Which do you use? Select all that apply. - Tea',
    'Which do you use? Select all that apply. - Coffee',
  ]);
  assert.equal(
    getFeatures(await openCase('qualtrics-metadata.csv'))[0],
    'Q1: How much do you like option A?',
  );
  assert.deepEqual((await openCase('r-row-names.tsv')).cells(0, 1), [['site1', '5.8', '23.1', '1.8', 'dry']]);
  assert.deepEqual((await openCase('eastern-digits.csv')).cells(0, 1)[0].slice(0, 2), ['20.7', '305']);
});

test('select and compare ask for a class, and the result names it', () => {
  const file = getPath('outcome-not-last.csv');
  for (const command of [['select'], ['compare', '--threads', '1']]) {
    const { status, stderr } = cli(...command, file);
    assert.equal(status, 2);
    assert.match(stderr, /Try --class Churned or --class Branch/);
  }
  assert.equal(cliJson('select', file, '--class', 'Churned', '--method', 'fisher').classColumn, 'Churned');
});

test('checkboxes and multi-select questions are selected first', async () => {
  const getFirst = async (name) => select(await openCase(name)).runs[0].features[0];
  assert.equal(await getFirst('tick-or-blank.csv'), 'hobby_1');
  assert.match(await getFirst('multi-select.csv'), /^How do you travel/);
  const { type, levels } = (await openCase('multi-select-codes.csv')).columns[1];
  assert.deepEqual([type, levels], ['multi-select', ['1', '2', '3', '4', '5']]);
});

test('a scale of numbers is ordinal, and gives the results that its numbers give', async () => {
  const ordinal = await openCase('ordinal.csv');
  assert.equal(ordinal.columns[0].levels.join(), '0,1,2,3,4,5,6,7,8,9,10');
  const numeric = await openCase('ordinal.csv', { numeric: ['1-6'] });
  for (const method of ['kmeans', 'fkm'])
    assert.deepEqual(cluster(ordinal, { method }).best.labels, cluster(numeric, { method }).best.labels);
});

test('one question covers every ambiguous cell, and its flag answers it', () => {
  for (const [name, question, flags, expected] of [
    [
      'missing-codes.csv',
      /"age".*"weight".*"hours".*Try --missing -99 or/,
      ['--missing', '-99'],
      [60, 3, 24],
    ],
    [
      'typed-numbers.csv',
      /"about 4".*"less than one".*"10\+".*"3 or 4".*"forty".*Try --missing '10\+,3 or 4,about 4,forty,less than one'/,
      ['--missing-in', 'years=10+,3 or 4,about 4,less than one;age=forty'],
      [80, 3, 5],
    ],
    ['genes-as-rows.csv', /Try --transpose/, ['--transpose'], [12, 60, 0]],
  ]) {
    assert.match(cli('inspect', getPath(name)).stderr, question);
    const { rows, features, missing, classColumn } = cliJson('inspect', getPath(name), ...flags);
    assert.deepEqual([rows, features, missing, classColumn], [...expected, 'class']);
  }
});

test('flags set types, orders and the descriptive role', () => {
  const flags = ['--levels', 'Home=Village,Town,City', '--ordinal', '3', '--describe', '2'];
  const { columns } = cliJson('inspect', getPath('multi-select.csv'), ...flags);
  assert.deepEqual([columns[1].type, columns[1].role], ['multi-select', 'descriptive']);
  assert.deepEqual(columns[2].levels, ['18-29', '30-49', '50+']);
  assert.deepEqual(columns[3].levels.slice(0, 2), ['Village', 'Town']);
});

for (const name of fs.readdirSync(caseDirectory)) {
  test(`${name} is the same table from its schema alone, from saved work and from its export`, async () => {
    const table = await openWithRemedy(name);
    const schema = await describeSchema(call, table.handle);
    const pinned = await openCase(name, applySchema(table.options, schema));
    assert.deepEqual(await describeSchema(call, pinned.handle), schema);
    assert.deepEqual(pinned.cells(), table.cells());
    assert.equal((await replay(await save(table, cluster(table, { method: 'fkm', k: 2 })))).difference, null);
    const exported = await open(new Blob([exportTable(table).files[0].text]), {
      missing: table.options.missing,
    });
    assert.equal(exported.rows, table.rows);
    assert.deepEqual(exported.cells(), table.cells());
  });
}

test('saved work opens with its schema, whatever would be inferred', async () => {
  const table = await openCase('survey-last-question.csv');
  const saved = JSON.parse(await (await save(table, cluster(table, { method: 'fkm', k: 2 }))).text());
  assert.equal(saved.formatVersion, 2);
  Object.assign(saved.schema.columns[1], { type: 'ordinal', levels: ['No', 'Yes'], role: 'descriptive' });
  const { type, levels, role } = (await reopen(new Blob([JSON.stringify(saved)]))).table.columns[1];
  assert.deepEqual([type, levels, role], ['ordinal', ['No', 'Yes'], 'descriptive']);
});

test('a table that version 0.2.0 stored gets its roles back from its options alone', async () => {
  const directory = path.join(root, 'tests/fixtures/data/saved-0.2.0');
  for (const name of fs.readdirSync(directory)) {
    const { data, options, roles } = JSON.parse(fs.readFileSync(path.join(directory, name), 'utf8'));
    const table = await open(data.id ?? new Blob([data.text]), migrateReadOptions(options));
    const { classColumn, groupColumn, ignored } = table;
    assert.deepEqual({ classColumn, groupColumn, ignored }, roles);
    assert.ok(table.columns.every(({ levels, keep }) => levels.length + keep.length === 0));
  }
  const { options } = await openCase('sex-as-class.csv');
  assert.equal(migrateReadOptions(JSON.parse(JSON.stringify(options))).rulesVersion, null);
});
