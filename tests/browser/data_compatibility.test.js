// indexeddb-v1.json is the database that version 0.2.0 wrote for three tables with "Keep on this computer" on.
// Never regenerate it: every later version must open it.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from './fixtures.js';
import { exportFile, waitForTable } from './user_files.js';
import { loadDatabase } from './storage.js';

const fixture = fs.readFileSync(new URL('../fixtures/browser/indexeddb-v1.json', import.meta.url), 'utf8');

const expectedTables = [
  // Both the class and the ignored column were guessed.
  {
    table: 'survey-last-question.csv',
    rows: 72,
    columns: 6,
    features: 4,
    class: 'Where do you live?',
    ignored: ['Timestamp'],
  },
  // The user ignored `width`.
  { table: 'plants.csv', rows: 40, columns: 5, features: 2, class: 'class', ignored: ['id', 'width'] },
  {
    table: 'Iris, changed',
    rows: 150,
    columns: 5,
    features: 2,
    class: 'class',
    ignored: ['sepal_length', 'sepal_width'],
  },
];

test('tables kept in IndexedDB version 1 open whole, with their class and ignored columns', async ({
  openApp,
  siteUrl,
}) => {
  const before = async (page) => {
    await page.route('**/blank.html', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
    await page.goto(`${siteUrl}blank.html`);
    await loadDatabase(page, fixture);
  };
  const app = await openApp('tab=data', { before, reducedMotion: 'reduce' });
  for (const [index, { ignored, ...facts }] of expectedTables.entries()) {
    const { id } = JSON.parse(fixture).labels[index];
    await app.navigate(`tab=data&data=${id}`);
    await waitForTable(app, { ...facts, missing: 0, kept: 'computer' });
    await app.navigate(`tab=ants&data=${id}&method=fisher&size=1&at=end`);
    await app.waitForFacts({ state: 'ended' });
    const { roles } = JSON.parse((await exportFile(app, 'work.json')).bytes);
    assert.deepEqual(roles.ignored, ignored);
  }

  // The records now hold the schema and the class column's name.
  await app.waitForFacts({ class: 'class' });
  await app.page.reload();
  await app.navigate(`tab=ants&data=${JSON.parse(fixture).labels[0].id}&method=fisher&size=1&at=end`);
  await app.waitForFacts({ state: 'ended', class: expectedTables[0].class });
});
