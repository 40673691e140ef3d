// Download size, offline use and the single-file build.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { serveDirectory } from '../../web/cli/server.js';
import { assemble } from '../../web/tools/site.js';
import { cliJson, root, makeTempDirectory, testOnly } from '../api/support.js';
import { reducedMotion, test } from './fixtures.js';

test('the first view needs under 1.1 MB gzipped, all of it from its own origin', async ({
  openApp,
  siteUrl,
}) => {
  const requests = [];
  const before = (page) => page.context().on('request', (request) => requests.push(request.url()));
  const app = await openApp('', { before });
  await app.waitForFacts({ phase: 'Correlate' });
  const downloads = requests.filter((url) => !/^(blob|data):/.test(url));
  assert.deepEqual(
    downloads.filter((url) => !url.startsWith(siteUrl)),
    [],
  );
  const getFilePath = (url) =>
    path.join(root, 'build/site', url.slice(siteUrl.length).split(/[?#]/)[0] || 'index.html');
  const bytes = downloads.reduce((sum, url) => sum + gzipSync(fs.readFileSync(getFilePath(url))).length, 0);
  console.log(`${bytes} bytes in ${downloads.length} files`);
  assert.ok(bytes < 1.1e6, `${bytes} bytes`);
});

test('a loading state shows before any script has loaded', async ({ openApp }) => {
  const before = (page) =>
    page.route(/page\.js/, (route) => route.fulfill({ contentType: 'text/javascript', body: '' }));
  const app = await openApp('', { before, wait: false });
  assert.ok(await app.page.getByText('Loading…').isVisible());
});

test('the Content-Security-Policy blocks the page and its workers from other origins', async ({
  openApp,
  addTeardown,
}) => {
  const other = await serveDirectory(makeTempDirectory(), 0);
  addTeardown(() => other.server.close());
  let requestCount = 0;
  other.server.on('request', () => requestCount++);
  const app = await openApp('data=iris&at=0', { expectErrors: true });
  await app.waitForFacts({ state: 'paused' });
  const tryFetch = (url) =>
    fetch(url, { mode: 'no-cors' }).then(
      () => 'sent',
      () => 'blocked',
    );
  for (const context of [app.page, app.page.workers()[0]])
    assert.equal(await context.evaluate(tryFetch, other.url), 'blocked');
  assert.equal(requestCount, 0);
});

test('after one visit the site works offline, and a new deployment replaces it cleanly', async ({
  openApp,
  addTeardown,
}) => {
  const [out, dataDirectory] = [makeTempDirectory(), makeTempDirectory()];
  await assemble({ out, oneFile: false });
  const host = await serveDirectory(path.join(out, 'site'), 0, '/ants/');
  addTeardown(() => host.server.close());
  const app = await openApp('data=iris&at=0', {
    ...reducedMotion,
    url: host.url,
    serviceWorkers: 'allow',
    expectErrors: true,
  });
  await app.waitUntil(() => Boolean(navigator.serviceWorker.controller));

  const [handleRequest] = host.server.listeners('request');
  host.server.removeListener('request', handleRequest).on('request', (request) => request.socket.destroy());
  await app.page.reload();
  await app.navigate('tab=generations&data=zoo&method=fkm&at=end');
  await app.waitForFacts({ state: 'ended' });

  fs.writeFileSync(
    path.join(dataDirectory, 'pets.csv'),
    'legs,weight,class\n4,30,dog\n4,26,dog\n2,1,hen\n2,2,hen\n',
  );
  await assemble({ out, data: dataDirectory, oneFile: false });
  host.server.removeAllListeners('request').on('request', handleRequest);
  await app.page.reload();
  await app.waitUntil(() => document.querySelector('[data-id=notice]')?.textContent.includes('new version'));
  await app.page.reload();
  await app.navigate('tab=ants&data=pets&method=fisher&at=end');
  await app.waitForFacts({ state: 'ended', pairs: 1 });
  await app.waitUntil(async () => (await caches.keys()).length === 1);
});

test('the one-file version runs from a disk, data sets included', async ({ openApp }) => {
  const file = path.join(makeTempDirectory(), 'usb drive', 'formicarium.html');
  fs.cpSync(path.join(root, 'build/formicarium.html'), file);
  const app = await openApp('data=colon&method=gcaco&at=end', {
    ...reducedMotion,
    url: pathToFileURL(file).href,
    offline: true,
  });
  const { features } = await app.waitForFacts({ state: 'ended' });
  assert.deepEqual(features.split('; '), cliJson('select', 'colon', '--method', 'gcaco').runs[0].features);
  await app.click('tab.generations');
  await app.click('end');
  await app.waitForFacts({ state: 'ended', round: 15 });
});

const paper = testOnly('paper');
test('--data adds a directory of data sets to the picker, and Hepatitis and Arcene run', async ({
  openApp,
  serveSite,
}) => {
  test.skip(Boolean(paper.skip), paper.skip);
  const out = makeTempDirectory();
  const { status, stderr } = spawnSync('npm', ['run', 'build', '--', '--data', paper.file, '--out', out], {
    cwd: root,
    encoding: 'utf8',
  });
  assert.equal(status, 0, stderr);
  const app = await openApp('data=iris&method=gcaco&at=0', {
    ...reducedMotion,
    url: await serveSite(path.join(out, 'site')),
  });
  for (const [id, pairs] of [
    ['hepatitis', '171'],
    ['arcene', '49,995,000'],
  ]) {
    await app.choose('data', id);
    await app.waitForFacts({ pairs });
    await app.click('phase.3');
    await app.waitForFacts({ phase: 'Group' });
  }
  assert.ok(!fs.readFileSync(path.join(root, 'build/site/index.html'), 'utf8').includes('arcene'));
});
