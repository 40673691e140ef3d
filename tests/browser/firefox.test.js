// Playwright cannot drive Debian's Firefox, so a wrapper page runs the app in an iframe and reports its results.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { serveDirectory } from '../../web/cli/server.js';
import { findBrowser, findProgram } from '../../web/tools/browsers.js';
import { cliJson, root, makeTempDirectory } from '../api/support.js';
import { test } from './fixtures.js';

async function runInWrapperPage() {
  const app = frames[0];
  const report = [];
  for (const link of [
    'data=sonar&method=gcaco&seed=5',
    'tab=generations&data=voting&method=gfkm&k=4&seed=5',
  ]) {
    while (!app.formicarium?.frames) await new Promise(requestAnimationFrame);
    const before = app.formicarium.facts;
    app.location.hash = `${link}&at=end`;
    while (app.formicarium.facts === before || app.formicarium.facts.state !== 'ended')
      await new Promise(requestAnimationFrame);
    // The canvas can be read only in the animation frame in which it was drawn.
    app.dispatchEvent(new UIEvent('resize'));
    await new Promise(app.requestAnimationFrame);
    const context = new OffscreenCanvas(300, 200).getContext('2d');
    context.drawImage(app.document.getElementById('canvas'), 0, 0, 300, 200);
    report.push({
      ...app.formicarium.facts,
      colours: new Set(new Uint32Array(context.getImageData(0, 0, 300, 200).data.buffer)).size,
    });
  }
  await fetch(`report?${encodeURIComponent(JSON.stringify(report))}`);
}

const firefox = findBrowser('firefox');
const display = findProgram('xvfb-run');
const skipReason = !(firefox && display) && 'Firefox or xvfb-run is not installed';

test('Firefox draws the page and gets the same results for one seed', async ({ addTeardown }) => {
  test.skip(Boolean(skipReason), skipReason);
  const [directory, profile] = [makeTempDirectory(), makeTempDirectory()];
  fs.symlinkSync(path.join(root, 'build/site'), path.join(directory, 'site'));
  const frame = '<iframe src="site/index.html#data=iris&at=0" width="1100" height="700"></iframe>';
  fs.writeFileSync(path.join(directory, 'index.html'), `${frame}<script>(${runInWrapperPage})()</script>`);
  // With name look-ups off, Firefox can reach nothing but our server's address.
  const preferences = [
    'network.dns.disabled',
    'webgl.force-enabled',
    'browser.aboutwelcome.disabled',
    'termsofuse.bypassNotification',
  ];
  fs.writeFileSync(
    path.join(profile, 'user.js'),
    preferences.map((name) => `user_pref("${name}", true);\n`).join(''),
  );
  const { url, server } = await serveDirectory(directory, 0);
  const env = { ...process.env, HOME: profile, LIBGL_ALWAYS_SOFTWARE: '1' };
  const child = spawn(display, ['--auto-servernum', firefox, '--no-remote', '--profile', profile, url], {
    env,
    detached: true,
    stdio: 'ignore',
  });
  addTeardown(async () => {
    process.kill(-child.pid);
    await once(child, 'exit');
    server.close();
    server.closeAllConnections();
  });
  const [ants, generations] = await new Promise((resolve) =>
    server.on(
      'request',
      ({ url: requestUrl }) =>
        requestUrl.startsWith('/report?') && resolve(JSON.parse(decodeURIComponent(requestUrl.slice(8)))),
    ),
  );
  assert.deepEqual(
    ants.features.split('; '),
    cliJson('select', 'sonar', '--method', 'gcaco', '--seed', 5).runs[0].features,
  );
  const [{ objective }] = cliJson('cluster', 'voting', '--method', 'gfkm', '--k', 4, '--seed', 5).runs;
  assert.equal(Number(generations['final cost']).toFixed(2), objective.toFixed(2));
  assert.ok(ants.colours > 200 && generations.colours > 200, 'the canvas is not blank');
});
