// The clustering report and cluster names, from the page.
import assert from 'node:assert/strict';
import { cluster, exportReport, open, save } from '../../web/api/index.js';
import { test } from './fixtures.js';
import { dropFile, exportFile, makeFile, parseCsv } from './user_files.js';

test('names in saved work reach the report and the exports, and the report fits a phone', async ({
  openApp,
}) => {
  const table = await open('iris');
  const result = cluster(table, { method: 'kmeans', seed: 2 });
  const names = ['<b>Small</b>', '', 'Large'];
  const work = await save(table, result, { names });
  const app = await openApp('tab=data');
  await dropFile(app, makeFile('iris.formicarium.json', await work.text()));
  await app.waitUntil(() => /tab=generations.*method=kmeans/.test(location.hash));

  const centres = parseCsv(await exportFile(app, 'centres.csv'));
  assert.deepEqual(
    centres.map((row) => row[1]),
    ['cluster_name', names[0], 'Cluster 2', 'Large'],
  );
  assert.deepEqual(JSON.parse((await exportFile(app, 'work.json')).bytes).clusterNames, names);
  const report = await exportFile(app, 'report.html');
  assert.equal(report.name, 'iris-report.html');
  assert.equal(String(report.bytes), exportReport(table, result, { names }).files[0].text);

  const page = await app.page.context().newPage();
  await page.setViewportSize({ width: 375, height: 667 });
  await page.setContent(String(report.bytes));
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
  assert.ok(await page.getByRole('heading', { name: `1. ${names[0]}` }).isVisible());
});
