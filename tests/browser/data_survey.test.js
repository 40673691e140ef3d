// Surveys and workbooks: tables without a class, the survey column types, and the choice of a sheet.
import assert from 'node:assert/strict';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { root } from '../api/support.js';
import { makeWorkbook } from '../api/workbook-support.js';
import { reducedMotion, test } from './fixtures.js';
import {
  dropFile,
  exportFile,
  makeCsv,
  makeFile,
  pickFile,
  waitForTable,
  waitForText,
} from './user_files.js';

const scale = ['Never', 'Rarely', 'Sometimes', 'Often', 'Always'];
const header = [
  'How often do you cook for yourself?',
  'How often do you eat out with your friends at the weekend?',
  'Spice',
  'Hours',
  'Where do you live?',
];
/** Even rows cook, odd rows eat out. */
const makeAnswers = (i) => [
  scale[(i % 2 ? 0 : 3) + (i % 3 ? 0 : 1) + (i === 3 ? 1 : 0)],
  scale[(i % 2 ? 3 : 0) + (i % 5 ? 0 : 1) + (i === 10 ? 1 : 0)],
  ['hot', 'mild', 'medium'][i % 3],
  (i % 2 ? 2 : 9) + ((i * 7) % 11) / 4,
  i % 2 ? 'Town' : 'Country',
];
const makeSurveyCsv = () => makeFile('survey.csv', makeCsv(header, 60, makeAnswers));
const makeSurveyWorkbook = () =>
  makeFile(
    'survey.xlsx',
    makeWorkbook({
      Answers: [header, ...Array.from({ length: 60 }, (_, i) => makeAnswers(i))],
      Pilot: [header, ...Array.from({ length: 24 }, (_, i) => makeAnswers(i))],
    }),
  );

const waitForLevels = (app, expectedLevels) =>
  app.waitUntil(
    (levels) =>
      levels.every((level, i) => document.querySelector(`[data-id="level.${i + 1}"]`)?.textContent === level),
    expectedLevels,
  );

test('a dropped workbook is clustered without a setting, and its saved work reopens', async ({ openApp }) => {
  const readerRequests = [];
  const before = (page) =>
    page.on('request', (request) => /workbook/.test(request.url()) && readerRequests.push(request.url()));
  const app = await openApp('tab=data', { ...reducedMotion, before });
  await waitForTable(app, { table: 'Iris' });
  assert.equal(readerRequests.length, 0);

  await dropFile(app, makeSurveyWorkbook());
  await waitForTable(app, { table: 'survey.xlsx', rows: 60, features: 5, class: '' });
  await waitForText(app, 'column.1', /ordinal, feature/);
  await app.click('data.cluster');
  await app.click('end');
  await app.waitForFacts({ state: 'ended' });
  assert.equal(readerRequests.length, 1);

  const work = await exportFile(app, 'work.json');
  const { labels } = JSON.parse(work.bytes).result;
  const cookingClusters = new Set(labels.filter((_, i) => i % 2 === 0));
  assert.ok(labels.every((label, i) => cookingClusters.has(label) === (i % 2 === 0)));
  await dropFile(app, makeFile(work.name, work.bytes));
  await waitForText(app, 'data', /survey.xlsx \(2\)/);
  await app.click('tab.data');
  await waitForTable(app, { table: 'survey.xlsx (2)', rows: 60, features: 5, class: '' });
});

test('the single file opens a workbook offline, and offers its other sheets', async ({ openApp }) => {
  const url = pathToFileURL(path.join(root, 'build/formicarium.html')).href;
  const app = await openApp('tab=data', { url, offline: true });
  await pickFile(app, makeSurveyWorkbook());
  await waitForText(app, 'reading.message', /2 sheets, and this is “Answers”/);
  await app.click('reading.action.0');
  await waitForTable(app, { table: 'survey.xlsx', rows: 24, kept: 'tab' });
  await app.page.reload();
  await waitForTable(app, { table: 'survey.xlsx', rows: 24 });
  await waitForText(app, 'read.sheet', /Pilot/);
  await app.choose('read.sheet', '1');
  await waitForTable(app, { rows: 60 });
});

test('Ants and Compare ask which column to predict, and name it', async ({ openApp }) => {
  const app = await openApp('tab=data', reducedMotion);
  await pickFile(app, path.join(root, 'tests/fixtures/data/cases/outcome-not-last.csv'));
  await waitForTable(app, { table: 'outcome-not-last.csv', class: '' });
  await app.click('data.select');
  await waitForText(app, 'predict.1', /^Churned$/);
  await app.click('predict.1');
  await app.click('end');
  await app.waitForFacts({ state: 'ended', class: 'Churned' });
  assert.match(await app.getText(), /The column to predict is “Churned”/);

  await app.choose('class', 'none');
  await app.click('predict.other');
  await waitForTable(app, { class: '' });
  await app.click('data.compare');
  await app.waitForFacts({ state: 'awaiting class' });
  await app.click('predict.1');
  await app.waitForFacts({ state: 'ready', study: 'selection' });
  assert.match(await app.getText(), /The class of outcome-not-last.csv is “Churned”/);

  await pickFile(app, makeSurveyCsv());
  await waitForTable(app, { table: 'survey.csv' });
  await app.click('data.compare');
  await app.click('predict.cluster');
  await app.waitForFacts({ state: 'ready', study: 'clusterings' });
});

test('level order, missing codes and the descriptive role are set on the Data tab, and stored', async ({
  openApp,
}) => {
  const app = await openApp('tab=data', { viewport: { width: 1600, height: 900 } });
  await pickFile(app, makeSurveyCsv());
  await app.waitForFacts({ table: 'survey.csv' });
  await app.click('column.1');
  await waitForLevels(app, scale);
  await app.click('levels.reverse');
  await waitForText(app, 'histogram.bins', /^Always.*Often.*Sometimes.*Rarely.*Never/);

  await app.type('sheet.find', 'Spice');
  await app.choose('columns.type', 'ordinal');
  await waitForLevels(app, ['hot', 'mild', 'medium']);
  await app.click('level.1.down');
  await waitForLevels(app, ['mild', 'hot', 'medium']);
  await app.click('level.3.up');
  await waitForText(app, 'histogram.bins', /^mild.*medium.*hot/);
  // "Town" is in another column, where it stays a value.
  await app.type('column.missing', 'hot; Town');
  await waitForTable(app, { missing: 20 });
  await app.type('column.missing', ' ');
  await waitForTable(app, { missing: 0 });

  await app.type('sheet.find', 'live');
  await app.choose('columns.role', 'descriptive');
  await waitForTable(app, { features: 4, kept: 'tab' });
  await app.page.reload();
  await waitForTable(app, { features: 4 });
  await waitForText(app, 'column.5', /categories, descriptive/);
  await app.click('column.3');
  await waitForLevels(app, ['mild', 'medium', 'hot']);
});
