// ImGui and SDL in a browser: input, pixel ratio, context loss, failures and memory.
import assert from 'node:assert/strict';
import { reducedMotion, test } from './fixtures.js';

const pausedLink = 'data=wine&method=gcaco&at=9';
const getFrameCount = (app) => app.page.evaluate(() => window.formicarium.frames);
const waitForOverlayMessage = (app) =>
  app.waitUntil(
    () =>
      !document.getElementById('loading-overlay-reload').hidden &&
      document.getElementById('loading-overlay-text').textContent,
  );

test('a paused page draws no frames, on any tab', async ({ openApp }) => {
  const app = await openApp(pausedLink);
  for (const tab of ['ants', 'generations', 'compare', 'data', 'lessons']) {
    await app.click(`tab.${tab}`);
    if (tab === 'generations') await app.click('forward');
    await app.waitForIdle();
    const before = await getFrameCount(app);
    await app.waitForFrames(30);
    assert.equal(await getFrameCount(app), before, tab);
  }
});

test('browser shortcuts and page zoom are not intercepted', async ({ openApp }) => {
  const app = await openApp(pausedLink);
  await app.waitForFacts({ state: 'paused' });
  const wasCancelled = await app.page.evaluate(() => {
    const isCancelled = (event) => !document.getElementById('canvas').dispatchEvent(event);
    const common = { bubbles: true, cancelable: true };
    const keys = [
      { key: 'F5' },
      { key: 'F12' },
      { key: 'l', ctrlKey: true },
      { key: '+', ctrlKey: true },
      { key: 'Tab' },
      { key: ' ' },
    ];
    return [
      ...keys.map((key) => isCancelled(new KeyboardEvent('keydown', { ...key, ...common }))),
      isCancelled(
        new WheelEvent('wheel', { ctrlKey: true, deltaY: 100, clientX: 20, clientY: 300, ...common }),
      ),
    ];
  });
  assert.deepEqual(wasCancelled, [false, false, false, false, false, true, false]);
});

test('a field pastes from the system clipboard', async ({ openApp }) => {
  const app = await openApp(pausedLink, { permissions: ['clipboard-read', 'clipboard-write'] });
  await app.page.evaluate(() => navigator.clipboard.writeText('31415'));
  await app.click('setting.seed.value');
  for (const key of ['ControlOrMeta+a', 'ControlOrMeta+v', 'Enter']) await app.press(key);
  await app.waitUntil(() => location.hash.includes('seed=31415'));
});

test('the wheel scrolls a panel as far as it would a page', async ({ openApp }) => {
  const app = await openApp(pausedLink, { viewport: { width: 1280, height: 600 }, deviceScaleFactor: 1 });
  await app.click('more-settings');
  const before = await app.getBox('setting.rho');
  await app.page.mouse.wheel(0, 100);
  await app.waitForFrames(5);
  assert.equal(Math.round(before.y - (await app.getBox('setting.rho')).y), 100);
});

test('the canvas and its fonts follow a change of pixel ratio', async ({ openApp }) => {
  const app = await openApp(pausedLink, {
    ...reducedMotion,
    viewport: { width: 500, height: 700 },
    deviceScaleFactor: 2,
  });
  await app.waitForFacts({ state: 'paused' });
  const expectedImage = await app.getCanvasImage();
  const other = await openApp(pausedLink, {
    ...reducedMotion,
    viewport: { width: 500, height: 700 },
    deviceScaleFactor: 1,
  });
  await other.waitForFacts({ state: 'paused' });
  const session = await other.page.context().newCDPSession(other.page);
  await session.send('Emulation.setDeviceMetricsOverride', {
    width: 500,
    height: 700,
    deviceScaleFactor: 2,
    mobile: false,
  });
  // Emulation, unlike a real screen, does not by itself make the browser look at media queries again.
  await other.page.emulateMedia({ contrast: 'more' });
  await other.waitUntil(() => document.getElementById('canvas').width === 1000);
  assert.ok(
    (await other.getCanvasImage()) === expectedImage,
    'it draws just what a page opened at that ratio draws',
  );
});

test('a lost graphics context is rebuilt, with the run intact', async ({ openApp }) => {
  const app = await openApp(pausedLink, reducedMotion);
  await app.waitForFacts({ state: 'paused' });
  const before = await app.getCanvasImage();
  await app.page.evaluate(async () => {
    const canvas = document.getElementById('canvas');
    const once = (event) =>
      new Promise((resolve) => canvas.addEventListener(event, () => setTimeout(resolve), { once: true }));
    const loss = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    loss.loseContext();
    await once('webglcontextlost');
    loss.restoreContext();
    await once('webglcontextrestored');
  });
  assert.ok((await app.getCanvasImage()) === before);
});

test('workers continue while no frames are drawn, and the view catches up', async ({ openApp }) => {
  const app = await openApp(pausedLink, reducedMotion);
  await app.waitForIdle();
  // Frames stop, as in a hidden tab, once the new run has been requested.
  await app.page.evaluate(() => {
    const request = window.requestAnimationFrame;
    const deferredCallbacks = [];
    window.resumeFrames = () =>
      (window.requestAnimationFrame = request) && deferredCallbacks.forEach((callback) => request(callback));
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      if (message.operation === 'recordSelection')
        window.requestAnimationFrame = (callback) => deferredCallbacks.push(callback);
      this.addEventListener('message', ({ data }) => (window.finished ||= data.reply?.done), { once: true });
      post.call(this, message);
    };
    location.hash = 'data=sonar&method=gcaco&ants=300&iterations=400&at=end';
  });
  await app.waitUntil(() => window.finished);
  assert.notEqual((await app.getFacts()).state, 'ended');
  await app.page.evaluate(() => window.resumeFrames());
  await app.waitForFacts({ state: 'ended', round: 400 });
});

test('without WebGL2 or SIMD, or when a download fails, there is a message and a reload link', async ({
  openApp,
}) => {
  const open = (before) => openApp('', { before, wait: false, expectErrors: true });
  const noWebGl = await open((page) =>
    page.addInitScript(() => {
      const getContext = HTMLCanvasElement.prototype.getContext;
      HTMLCanvasElement.prototype.getContext = function (kind, options) {
        return kind.startsWith('webgl') ? null : getContext.call(this, kind, options);
      };
    }),
  );
  assert.match(await waitForOverlayMessage(noWebGl), /cannot draw with WebGL2/);
  const noSimd = await open((page) =>
    page.addInitScript(
      () => (WebAssembly.compile = () => Promise.reject(new WebAssembly.CompileError('0xfd'))),
    ),
  );
  assert.match(await waitForOverlayMessage(noSimd), /lacks WebAssembly with SIMD/);
  const noEngine = await open((page) => page.route(/ui\.wasm/, (route) => route.abort()));
  assert.match(await waitForOverlayMessage(noEngine), /Could not download ui/);
});

test('a data set that fails to download, or a worker that crashes, can be retried', async ({ openApp }) => {
  const before = (page) => page.route(/wine\.csv/, (route) => route.abort(), { times: 1 });
  const app = await openApp(pausedLink, { ...reducedMotion, before, expectErrors: true });
  assert.match(
    await app.waitUntil(() => window.formicarium.facts.failure),
    /Could not download data\/wine\.csv/,
  );
  await app.click('retry');
  await app.waitForFacts({ state: 'paused' });

  const crash = () => void (self.onmessage = () => reportError(new Error('out of order')));
  await Promise.all(app.page.workers().map((worker) => worker.evaluate(crash)));
  await app.click('end');
  assert.match(await app.waitUntil(() => window.formicarium.facts.failure), /stopped unexpectedly/);
  await app.click('retry');
  await app.click('end');
  await app.waitForFacts({ state: 'ended' });
});

test('200 switches of data set and method do not increase memory use', async ({ openApp }) => {
  const app = await openApp(pausedLink, { ...reducedMotion, viewport: { width: 400, height: 520 } });
  const links = [
    ...[
      'wine&method=gcaco',
      'sonar&method=relieff',
      'iris&method=ufsaco',
      'ionosphere&method=gcaco+',
      'wdbc&method=mrmr',
    ].map((rest) => `tab=ants&data=${rest}`),
    ...[
      'voting&method=gfkm',
      'iris&method=kmeans',
      'zoo&method=fkm',
      'soybean-four&method=gfkm+',
      'wine&method=fcm',
    ].map((rest) => `tab=generations&data=${rest}`),
  ];
  const switchAndMeasureMemory = (count) =>
    app.page.evaluate(
      async ([all, times]) => {
        const diagnostics = window.formicarium;
        for (let i = 0; i < times; i++) {
          const before = diagnostics.facts;
          location.hash = `${all[i % all.length]}&at=end`;
          while (diagnostics.facts === before || diagnostics.facts.state !== 'ended')
            await new Promise(requestAnimationFrame);
        }
        return Object.values(diagnostics.workerMemory).reduce(
          (sum, bytes) => sum + bytes,
          diagnostics.getViewMemory(),
        );
      },
      [links, count],
    );
  const initialBytes = await switchAndMeasureMemory(40);
  const finalBytes = await switchAndMeasureMemory(160);
  assert.ok(finalBytes <= initialBytes * 1.1, `${initialBytes} bytes grew to ${finalBytes}`);
  assert.ok((await app.getIds()).length < 100);
});
