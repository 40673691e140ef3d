// EngineResource keys, quick taps, interrupted runs and denied clipboard access.
import assert from 'node:assert/strict';
import { reducedMotion, test } from './fixtures.js';
import { waitForText } from './user_files.js';

test('a held arrow key makes one history entry, and a failed history write is retried', async ({
  openApp,
}) => {
  const limitHistory = () => {
    window.writesLeft = 10;
    for (const method of ['pushState', 'replaceState']) {
      const original = history[method];
      history[method] = (...args) => {
        if (window.writesLeft-- <= 0) throw new DOMException('Too many calls.', 'SecurityError');
        original.apply(history, args);
      };
    }
  };
  const before = (page) => page.addInitScript(limitHistory);
  const app = await openApp('data=iris&method=gcaco&q0=0.1&at=0', { ...reducedMotion, before });
  await app.waitForFacts({ state: 'paused' });
  const getEntryCount = () => app.page.evaluate(() => history.length);
  const entryCount = await getEntryCount();
  await app.getControl('setting.q0').focus();
  for (let i = 0; i < 15; i++) {
    await app.page.keyboard.down('ArrowRight');
    await app.waitForFrames(2);
  }
  await app.page.keyboard.up('ArrowRight');
  await app.waitForIdle();
  assert.equal(await getEntryCount(), entryCount + 1);

  await app.page.evaluate(() => (window.writesLeft = 0));
  await app.click('tab.lessons');
  await app.page.evaluate(() => (window.writesLeft = Infinity));
  await app.waitUntil(() => location.hash.includes('tab=lessons'));
  assert.equal(await getEntryCount(), entryCount + 2);
});

test('Step and Play work after End, then Stop', async ({ openApp }) => {
  const app = await openApp('tab=ants&data=colon&method=psofs&seed=2&at=0', reducedMotion);
  await app.waitUntil(() => window.formicarium.facts.at);
  await app.getBox('stop');
  await app.press('End');
  await app.click('stop');
  await waitForText(app, 'stop', /Resume/);
  const { at: stoppedAt } = await app.waitForFacts({ state: 'paused' });
  await app.click('back');
  await app.waitUntil((at) => window.formicarium.facts.at !== at, stoppedAt);
  await app.click('forward');
  await app.waitForFacts({ at: stoppedAt, state: 'paused' });
  // The next step has not been computed, so Step resumes the run. So does Play.
  await app.click('forward');
  await waitForText(app, 'stop', /Stop/);
  await app.click('stop');
  await app.click('play');
  await waitForText(app, 'stop', /Stop/);
});

test('a tap within one frame is drawn', async ({ openApp }) => {
  const app = await openApp('data=iris&method=gcaco&at=0', { ...reducedMotion, hasTouch: true });
  await app.waitForFacts({ state: 'paused' });
  for (const id of ['how', 'forward', 'more']) {
    const { x, y, width, height } = await app.getBox(id);
    await app.waitForIdle();
    const textBefore = await app.getText();
    await app.page.evaluate(
      ([clientX, clientY]) => {
        const target = document.getElementById('canvas');
        const touch = new Touch({ identifier: 1, target, clientX, clientY });
        const options = { changedTouches: [touch], bubbles: true, cancelable: true };
        target.dispatchEvent(
          new TouchEvent('touchstart', { ...options, touches: [touch], targetTouches: [touch] }),
        );
        target.dispatchEvent(new TouchEvent('touchend', options));
      },
      [x + width / 2, y + height / 2],
    );
    await app.waitForIdle();
    const textAfter = await app.getText();
    assert.notEqual(textAfter, textBefore);
    await app.getCanvasImage(); // Forces more frames, which must have nothing left to show.
    assert.equal(await app.getText(), textAfter);
  }
});

test('Copy link writes inside the click event, and reports a denied write', async ({ openApp }) => {
  const mockClipboard = () => {
    navigator.clipboard.writeText = async (text) => {
      if (window.isClipboardDenied || window.event?.type !== 'click')
        throw new DOMException('', 'NotAllowedError');
      window.copiedText = text;
    };
  };
  const before = (page) => page.addInitScript(mockClipboard);
  for (const width of [1280, 375]) {
    const app = await openApp('data=iris&method=gcaco&at=0', {
      ...reducedMotion,
      before,
      viewport: { width, height: 720 },
    });
    await app.waitForFacts({ state: 'paused' });
    if (width === 375) await app.click('more');
    await app.click('copy-link');
    await waitForText(app, 'copy-link', /Link copied/);
    assert.match(await app.page.evaluate(() => window.copiedText), /data=iris/);
    await app.page.evaluate(() => (window.isClipboardDenied = true));
    await app.click('copy-link');
    await waitForText(app, 'notice', /did not allow copying/);
    await waitForText(app, 'copy-link', /Copy link/);
  }
});
