// Each kind of real-world table in tests/fixtures/data/cases, opened in one page.
import assert from 'node:assert/strict';
import path from 'node:path';
import { root } from '../api/support.js';
import { test } from './fixtures.js';
import { makeFile, makePlantsCsv, waitForTable, waitForText } from './user_files.js';

/** `question` is the expected message, whose first remedy is clicked. `headings` are by column number. */
const cases = {
  'survey-last-question.csv': { facts: { rows: 72, class: '', features: 5 } },
  'sex-as-class.csv': { facts: { class: '' }, headings: { 2: /^Gender: categories, feature/ } },
  'outcome-not-last.csv': { facts: { class: '', features: 5 } },
  'name-ends-in-class.csv': { facts: { class: '' }, headings: { 2: /^BuildingSubClass: .*feature/ } },
  'numeric-target.csv': { facts: { class: '', features: 5 } },
  'surveymonkey.csv': { facts: { rows: 50 }, headings: { 4: /^Which do you use.*Coffee/ } },
  'surveymonkey-ranks.csv': { facts: { rows: 40 }, headings: { 3: /^Which matter.*Speed/ } },
  'qualtrics-legacy.csv': { facts: { rows: 5, features: 3 } },
  'qualtrics-metadata.csv': { facts: { rows: 60, features: 4 } },
  'orange-header.tab': { facts: { rows: 30, class: 'tree' } },
  'r-row-names.tsv': { facts: { rows: 30, columns: 5 }, headings: { 1: /ignored/, 2: /^depth: numbers/ } },
  'tick-or-blank.csv': { facts: { missing: 0 }, headings: { 1: /^hobby_1: categories, feature/ } },
  'multi-select.csv': { headings: { 2: /multi-select, feature/ } },
  'multi-select-codes.csv': { headings: { 2: /multi-select, feature/ } },
  'ordinal.csv': { headings: { 1: /ordinal, feature/ } },
  'missing-codes.csv': { question: /-99 in "age".*"weight".*"hours"/, facts: { rows: 60, missing: 24 } },
  'na-category.csv': { facts: { missing: 0 } },
  'eastern-digits.csv': { headings: { 1: /numbers, feature/, 2: /numbers, feature/ } },
  'typed-numbers.csv': { question: /about 4.*less than one.*3 or 4.*forty/, facts: { rows: 80, missing: 5 } },
  'genes-as-rows.csv': { question: /Transpose/, facts: { rows: 12, features: 60 } },
  'excel-encoding.txt': { facts: { rows: 30 }, headings: { 1: /^Größe:/ } },
};

test('each table opens as it should, or after one question', async ({ openApp }) => {
  const app = await openApp('tab=data', { viewport: { width: 1400, height: 600 }, reducedMotion: 'reduce' });
  for (const [table, { question, facts = {}, headings = {} }] of Object.entries(cases)) {
    await app.page.setInputFiles('[type=file]', path.join(root, 'tests/fixtures/data/cases', table));
    if (question) {
      assert.match(await waitForText(app, 'reading.message', new RegExp(table)), question);
      await app.click('reading.action.0');
    }
    const actualFacts = await waitForTable(app, { table });
    for (const [name, value] of Object.entries(facts))
      assert.equal(actualFacts[name], String(value), `${table}: ${name}`);
    for (const [number, pattern] of Object.entries(headings))
      assert.match(await waitForText(app, `column.${number}`), pattern, table);
  }

  await app.page.setInputFiles('[type=file]', makeFile('short.csv', `${makePlantsCsv()}\nplant-40,2\n`));
  await app.click('reading.action.0');
  await waitForTable(app, { table: 'short.csv', rows: 41, missing: 3 });
});
