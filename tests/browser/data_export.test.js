// Exporting results, and reopening saved work.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { cli, cliJson, makeTempDirectory } from '../api/support.js';
import { reducedMotion, test } from './fixtures.js';
import {
  parseCsv,
  dropFile,
  exportFile,
  makeFile,
  pickFile,
  makePlantsCsv,
  waitForText,
  waitForTable,
} from './user_files.js';

/** Asserts that `formicarium replay` reproduces the saved work, and returns its output. */
function assertReplays({ name, bytes }) {
  const filePath = path.join(makeTempDirectory(), name);
  fs.writeFileSync(filePath, bytes);
  const { status, stdout, stderr } = cli('replay', filePath);
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

test('a selection exports the features on the screen, and by default a training and test pair', async ({
  openApp,
}) => {
  const app = await openApp('tab=ants&data=wine&method=gcaco+&seed=7&size=4&at=end');
  const features = (await app.waitForFacts({ state: 'ended' })).features.split('; ');
  const ranking = parseCsv(await exportFile(app, 'ranking.csv'));
  const featureIndex = ranking[0].indexOf('feature');
  assert.equal(ranking.length, 1 + 13);
  assert.deepEqual(
    ranking.slice(1, 1 + features.length).map((row) => row[featureIndex]),
    features,
  );

  const allRows = parseCsv(await exportFile(app, 'allRows.csv'));
  assert.deepEqual(allRows[0].toSorted(), [...features, 'class'].toSorted());
  assert.equal(allRows.length, 1 + 178);
  await waitForText(app, 'export.message', /flatter/);

  const names = [];
  app.page.on('download', (download) => names.push(download.suggestedFilename()));
  const second = app.page.waitForEvent('download', (download) =>
    download.suggestedFilename().includes('test'),
  );
  const train = await exportFile(app, 'pair.arff');
  await second;
  assert.deepEqual(names, ['wine-train.arff', 'wine-test.arff']);
  await waitForText(app, 'export.message', /training rows alone/);
  const testFile = await app.download(() => app.click('export.action.1'));
  const [trainRows, testRows] = [train, testFile].map(
    ({ bytes }) => String(bytes).split(/@data/i)[1].trim().split('\n').length,
  );
  assert.equal(trainRows + testRows, 178);
  assert.ok(trainRows > testRows);
});

test('a clustering exports its labels, memberships and centres, and its saved work replays', async ({
  openApp,
}) => {
  const app = await openApp('tab=generations&data=zoo&method=gfkm+&k=4&seed=5&at=end');
  await app.waitForFacts({ state: 'ended' });
  const { best } = cliJson('cluster', 'zoo', '--method', 'gfkm+', '--k', 4, '--seed', 5, '--runs', 1);
  const [header, ...rows] = parseCsv(await exportFile(app, 'clusters.csv'));
  const clusterIndex = header.indexOf('cluster');
  assert.deepEqual(
    rows.map((row) => row[clusterIndex] - 1),
    best.labels,
  );
  assert.deepEqual(
    rows.map((row) => row.slice(clusterIndex + 1).map(Number)),
    best.memberships,
  );
  const centres = parseCsv(await exportFile(app, 'centres.csv')).slice(1);
  assert.deepEqual(
    centres.map((row) => row.slice(-16)),
    best.centers,
  );

  const work = await exportFile(app, 'work.json');
  assert.match(assertReplays(work), /reproduced[^]*gfkm\+ on zoo \(bundled.*seed 5/);
  await app.navigate('tab=data');
  await dropFile(app, makeFile(work.name, work.bytes));
  await app.waitUntil(() => /tab=generations&data=zoo&method=gfkm(\+|%2B).*k=4&seed=5/.test(location.hash));
});

test('saved work restores the table, its columns, the tab and the run', async ({ openApp }) => {
  const app = await openApp('tab=data');
  await pickFile(app, makeFile('plants.csv', makePlantsCsv()));
  await waitForTable(app, { table: 'plants.csv' });
  await app.click('column.2');
  await app.choose('columns.role', 'ignored');
  await waitForTable(app, { features: 2 });
  await app.navigate('tab=ants&data=own&method=gcaco&seed=11&rho=0.3&at=end');
  const { features } = await app.waitForFacts({ state: 'ended' });
  const work = await exportFile(app, 'work.json');
  assert.equal(work.name, 'plants.formicarium.json');
  assert.ok(assertReplays(work).includes(`features: ${features.replaceAll(';', ',')}.`));

  const other = await openApp('tab=data', reducedMotion);
  await pickFile(other, makeFile('cut.json', work.bytes.subarray(0, 300)));
  await waitForText(other, 'reading.message', /damaged/);
  await pickFile(other, makeFile('wrong.json', String(work.bytes).replaceAll('"0.3"', '"7"')));
  await waitForText(other, 'reading.message', /wrong.json.*7/);
  await waitForTable(other, { table: 'Iris' });
  await pickFile(other, makeFile(work.name, work.bytes));
  await other.waitForFacts({ features });
  await other.waitUntil(() => /tab=ants&data=own&method=gcaco.*rho=0.3&seed=11/.test(location.hash));
  await other.click('tab.data');
  await waitForTable(other, { table: 'plants.csv', features: 2 });
});

test('saved work keeps the changes to a bundled set', async ({ openApp }) => {
  const app = await openApp('tab=data&data=iris');
  await app.type('sheet.find', 'petal');
  await app.choose('columns.role', 'ignored');
  await waitForTable(app, { table: 'Iris, changed' });
  await app.navigate('tab=ants&data=own&method=fisher&at=end');
  await app.waitForFacts({ state: 'ended' });
  const work = await exportFile(app, 'work.json');
  assert.match(assertReplays(work), /iris \(bundled, 150 rows, 2 features\)/);
  await app.click('tab.data');
  await app.click('own.close');
  await waitForTable(app, { table: 'Iris', features: 4 });
  await dropFile(app, makeFile(work.name, work.bytes));
  await waitForText(app, 'data', /Iris, changed/);
});

test('every figure saves as a PNG for print, with its title above and its source below', async ({
  openApp,
}) => {
  const app = await openApp('tab=ants&data=wine&method=gcaco&at=12');
  await app.waitForFacts({ state: 'paused' });
  const figures = await app.page.$$eval('[data-role=figure]', (elements) =>
    elements.map((element) => element.dataset.id),
  );
  assert.ok(figures.length >= 2);
  for (const id of figures) {
    const { name, bytes } = await exportFile(app, id);
    assert.match(name, /\w\.png$/);
    const { width, darkPixelCounts } = await app.page.evaluate(async (base64) => {
      const image = await createImageBitmap(
        new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]),
      );
      const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
      context.drawImage(image, 0, 0);
      const countDarkPixels = (from, to) => {
        const { data } = context.getImageData(
          0,
          from * image.height,
          image.width,
          (to - from) * image.height,
        );
        return data.filter((value, i) => i % 4 === 1 && value < 170).length;
      };
      return {
        width: image.width,
        darkPixelCounts: [countDarkPixels(0, 0.12), countDarkPixels(0.3, 0.7), countDarkPixels(0.9, 1)],
      };
    }, bytes.toString('base64'));
    assert.ok(width >= 2400, `${id} is ${width} pixels wide`);
    assert.ok(
      darkPixelCounts.every((pixels) => pixels > 500),
      `${id} has ${darkPixelCounts} dark pixels at its top, middle and bottom`,
    );
  }
});
