// Keyboard, screen reader and touch access, themes and screen sizes.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { root } from '../api/support.js';
import { reducedMotion, test } from './fixtures.js';

const pausedLink = 'data=wine&method=gcaco&at=0';
const getFocusedId = (app) => app.page.evaluate(() => document.activeElement.dataset.id);

async function tabTo(app, id) {
  for (let presses = 0; (await getFocusedId(app)) !== id; presses++) {
    assert.ok(presses < 80, `Tab never reached ${id}`);
    await app.page.keyboard.press('Tab');
  }
}

test('the playback controls respond to Space, the arrow keys and a presentation remote', async ({
  openApp,
}) => {
  const app = await openApp(pausedLink, reducedMotion);
  await app.waitForFacts({ state: 'paused' });
  const keys = [
    ['PageDown', { phase: 'Prune' }],
    ['ArrowRight', { phase: 'Group' }],
    ['PageUp', { phase: 'Prune' }],
    ['ArrowLeft', { phase: 'Correlate' }],
    ['End', { state: 'ended' }],
    ['Home', { at: '0.0.0' }],
    ['Space', { state: 'moving' }],
    ['Space', { state: 'paused' }],
  ];
  for (const [key, facts] of keys) {
    await app.press(key);
    await app.waitForFacts(facts);
  }
});

test('menus and sliders work by keyboard alone', async ({ openApp }) => {
  const app = await openApp(pausedLink, reducedMotion);
  await tabTo(app, 'data');
  await app.press('Enter');
  await app.waitUntil(() => document.activeElement.dataset.id === 'data.wine');
  await app.press('ArrowUp');
  const chosen = await getFocusedId(app);
  await app.press('Enter');
  await app.waitUntil((id) => location.hash.includes(`data=${id}&`), chosen.slice('data.'.length));
  assert.equal(await getFocusedId(app), 'data');
  await tabTo(app, 'setting.rho');
  await app.press('ArrowLeft');
  await app.waitUntil(() => location.hash.includes('rho=0.89'));
  await tabTo(app, 'speed');
  await app.press('Enter');
  await app.getBox('speed.2');
  await app.press('Escape');
  assert.ok(!(await app.getIds()).includes('speed.2'));
});

test('with reduced motion the page opens paused', async ({ openApp }) => {
  const app = await openApp('', reducedMotion);
  await app.waitForFacts({ state: 'paused', at: '0.0.0' });
});

test('every control has a name, every setting its help, and the caption is a live region', async ({
  openApp,
}) => {
  const app = await openApp('data=wine&method=gcaco&at=9', reducedMotion);
  await app.waitForFacts({ state: 'paused' });
  await app.click('more-settings');
  for (const tab of ['ants', 'generations', 'compare', 'data', 'lessons']) {
    await app.click(`tab.${tab}`);
    await app.waitForIdle();
    const unlabelledIds = await app.page.evaluate(() =>
      [...document.querySelectorAll('#mirror > :is(button, input, [role=img])')]
        .filter(
          (element) =>
            !(element.ariaLabel || element.textContent) ||
            (/^setting\..*\.value$/.test(element.dataset.id) && !element.ariaDescription),
        )
        .map((element) => element.dataset.id),
    );
    assert.deepEqual(unlabelledIds, [], tab);
  }
  await app.click('tab.ants');
  assert.equal(await app.getControl('caption').getAttribute('aria-live'), 'polite');
});

test('the method panel marks the current step', async ({ openApp }) => {
  const app = await openApp(pausedLink, reducedMotion);
  await app.click('how');
  assert.match(await app.getText(), /Correlate \(now\)/);
  await app.click('forward');
  assert.match(await app.getText(), /Prune \(now\).*θ/);
});

test('text colours meet WCAG AA on every background, in both themes', () => {
  const source = fs.readFileSync(path.join(root, 'src/ui/widgets/theme.cpp'), 'utf8');
  const computeLuminance = (hex) =>
    [0.2126, 0.7152, 0.0722].reduce((sum, weight, i) => {
      const c = parseInt(hex.slice(2 * i, 2 * i + 2), 16) / 255;
      return sum + weight * (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
    }, 0.05);
  const themes = source.split('constexpr Theme ').slice(1);
  assert.equal(themes.length, 2);
  for (const theme of themes) {
    const getLuminance = (name) =>
      computeLuminance(new RegExp(`\\.${name} = makeColour\\(0x(\\w{6})`).exec(theme)[1]);
    for (const text of ['text', 'muted', 'accent', 'warning']) {
      for (const background of [
        'panelBackground',
        'viewBackground',
        'accentBackground',
        'warningBackground',
      ]) {
        const ratio = getLuminance(text) / getLuminance(background);
        assert.ok(Math.max(ratio, 1 / ratio) >= 4.5, `${text} on ${background}`);
      }
    }
  }
});

test('the theme follows the system until the user chooses', async ({ openApp }) => {
  const app = await openApp(pausedLink, { colorScheme: 'dark' });
  assert.deepEqual(await app.getPixel(4, 4), [0x17, 0x1b, 0x24]);
  await app.click('more');
  await app.click('dark');
  assert.deepEqual(await app.getPixel(4, 4), [255, 255, 255]);
});

test('projector mode keeps the main view, the caption, one chart and one setting, in large type', async ({
  openApp,
}) => {
  const app = await openApp('data=wine&method=gcaco&at=12', reducedMotion);
  const normalBox = await app.getBox('play');
  await app.click('projector');
  await app.getBox('quality');
  assert.ok((await app.getBox('play')).height > 1.2 * normalBox.height);
  const ids = await app.getIds();
  assert.deepEqual(
    ids.filter((id) => /^(tab\.|setting\.\w+$)/.test(id)),
    ['setting.rho'],
  );
  await app.press('Escape');
  await app.getBox('tab.ants');
});

test('the playback controls are visible at every size from a phone to 4K', async ({ openApp }) => {
  const app = await openApp('data=wine&method=gcaco&at=12', reducedMotion);
  for (const [width, height] of [
    [390, 844],
    [844, 390],
    [768, 1024],
    [1024, 768],
    [3840, 2160],
  ]) {
    await app.page.setViewportSize({ width, height });
    await app.waitForIdle();
    for (const id of ['graph', 'caption', 'restart', 'end', 'grain', 'timeline', 'speed']) {
      const box = await app.getControl(id).boundingBox();
      assert.ok(
        box.width >= 24 &&
          box.height >= 20 &&
          box.x + box.width <= width + 1 &&
          box.y + box.height <= height + 1,
        `${id} at ${width}`,
      );
    }
  }
});

test('on a phone, a swipe scrolls the settings without changing them, and a pinch zooms', async ({
  openApp,
}) => {
  const app = await openApp('data=wine&method=gcaco&at=12', {
    ...reducedMotion,
    viewport: { width: 390, height: 600 },
    hasTouch: true,
  });
  const session = await app.page.context().newCDPSession(app.page);
  const performGesture = async (getTouchPoints) => {
    for (let step = 0; step <= 6; step++) {
      const touchPoints = getTouchPoints(step / 6).map(([x, y], id) => ({ x, y, id }));
      await session.send('Input.dispatchTouchEvent', {
        type: step ? 'touchMove' : 'touchStart',
        touchPoints,
      });
      await app.waitForFrames(2);
    }
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await app.waitForFrames();
  };
  await app.waitForFacts({ state: 'paused' });
  await performGesture((fraction) => [
    [170 - 80 * fraction, 300],
    [220 + 80 * fraction, 300],
  ]);
  await app.getBox('stage.fit');

  const pane = await app.getBox('pane.settings');
  await app.page.touchscreen.tap(pane.x + 20, pane.y + 10);
  const slider = await app.getBox('setting.ants');
  const link = await app.waitUntil(() => location.hash.includes('seed') && location.hash);
  await performGesture((fraction) => [[300, slider.y + 12 - 90 * fraction]]);
  assert.ok((await app.getBox('setting.ants')).y < slider.y - 40);
  assert.equal(await app.page.evaluate(() => location.hash), link);
});
