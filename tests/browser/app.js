// The page driver of the browser tests and benchmarks. It finds widgets by id, and clicks them on the canvas.
import fs from 'node:fs';
import path from 'node:path';
import { chromium, expect } from '@playwright/test';
import { findBrowser } from '../../web/tools/browsers.js';

const timeoutMs = 45_000;
const pollIntervalMs = 40;

export const launchOptions = {
  executablePath: findBrowser('chromium'),
  args: ['--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'],
};

export const launchChromium = (options) => chromium.launch({ ...launchOptions, ...options });

export class App {
  errors = [];

  constructor(page, baseUrl) {
    this.page = page;
    this.baseUrl = baseUrl;
    page.setDefaultTimeout(timeoutMs);
  }

  /** `before(page)` runs before loading; `wait: false` does not wait for a frame; the rest are Playwright's. */
  static async open(browser, url, { before, wait = true, ...options } = {}) {
    // Software rendering time is proportional to the pixel count. Halving the ratio does not change the layout.
    const defaults = {
      viewport: { width: 1280, height: 800 },
      deviceScaleFactor: 0.5,
      serviceWorkers: 'block',
    };
    const context = await browser.newContext({ ...defaults, ...options });
    const app = new App(await context.newPage(), url.split('#')[0]);
    app.page.on('console', (message) => message.type() === 'error' && app.errors.push(message.text()));
    app.page.on('pageerror', (error) => app.errors.push(error.stack ?? error.message));
    await before?.(app.page);
    await app.page.goto(url);
    if (wait) await app.waitUntil(() => window.formicarium.frames > 1);
    return app;
  }

  /** Opens `link` in another tab of the same context. `before(page)` runs before loading. */
  async openTab(link, before) {
    const tab = new App(await this.page.context().newPage(), this.baseUrl);
    await before?.(tab.page);
    await tab.page.goto(`${this.baseUrl}#${link}`);
    return tab;
  }

  /** Returns the first truthy result of `condition(argument)`, evaluated in the page. Fails early if the page crashes. */
  async waitUntil(condition, argument) {
    let result;
    const evaluateCondition = async () => {
      // Read first, since the condition may be that the page reports its crash.
      const hasCrashed = await this.page.evaluate(() => window.formicarium?.crashed);
      result = await this.page.evaluate(condition, argument);
      if (hasCrashed && !result) throw new Error('The page crashed.');
      return result;
    };
    try {
      await expect.poll(evaluateCondition, { timeout: timeoutMs, intervals: [pollIntervalMs] }).toBeTruthy();
    } catch (cause) {
      const facts = JSON.stringify(await this.getFacts());
      throw new Error(
        `waitUntil failed: ${condition} with ${JSON.stringify(argument)}. Facts: ${facts}. Errors: ${this.errors}`,
        { cause },
      );
    }
    return result;
  }

  /** The HTML element of the widget `id`. */
  getControl(id) {
    return this.page.locator(`[data-id=${JSON.stringify(id)}]`);
  }

  /** The ids of the widgets on the screen. */
  getIds() {
    return this.page.evaluate(() =>
      [...document.querySelectorAll('[data-id]')].map((element) => element.dataset.id),
    );
  }

  /** Everything that a screen reader would read. */
  getText() {
    return this.page.evaluate(() =>
      [...document.querySelectorAll('[data-id]')]
        .map((element) => element.ariaLabel ?? element.textContent)
        .join('\n'),
    );
  }

  getFacts() {
    return this.page.evaluate(() => window.formicarium?.facts);
  }

  /** Waits until the active tab's facts include `expectedFacts`, and returns them all. */
  waitForFacts(expectedFacts) {
    return this.waitUntil((expected) => {
      const { facts } = window.formicarium;
      return Object.entries(expected).every(([name, value]) => facts[name] === String(value)) && facts;
    }, expectedFacts);
  }

  /** Waits for `frameCount` animation frames, in which the page handles pending input. */
  async waitForFrames(frameCount = 3) {
    for (let i = 0; i < frameCount; i++) await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  /** Waits until the page has stopped drawing and has no pending requests. */
  async waitForIdle() {
    const isIdle = async () => {
      const before = window.formicarium.frames;
      for (let i = 0; i < 12; i++) await new Promise(requestAnimationFrame);
      return window.formicarium.frames === before && window.formicarium.requests === 0;
    };
    await this.waitUntil(isIdle);
  }

  /** Runs `read(canvas, argument)` in the page just after a frame, which is when the canvas can be read. */
  async readCanvas(read, argument) {
    await this.waitForIdle();
    const frameExpression = `(dispatchEvent(new UIEvent('resize')), new Promise(requestAnimationFrame))`;
    return this.page.evaluate(
      `${frameExpression}.then(() => (${read})(document.getElementById('canvas'), ${JSON.stringify(argument)}))`,
    );
  }

  getCanvasImage() {
    return this.readCanvas((canvas) => canvas.toDataURL());
  }

  getPixel(x, y) {
    const read = (canvas, [left, top]) => {
      const context = new OffscreenCanvas(1, 1).getContext('2d');
      context.drawImage(canvas, -left, -top);
      return [...context.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    };
    return this.readCanvas(read, [x, y]);
  }

  /** Returns a widget's bounding box, once it is scrolled into view and stable. */
  async getBox(id) {
    await this.waitUntil(
      (widgetId) =>
        [...document.querySelectorAll('[data-id]')].some((element) => element.dataset.id === widgetId),
      id,
    );
    let box;
    let attemptCount = 0;
    const isStable = async () => {
      if (attemptCount++ > 0) await this.waitForFrames(1);
      const previous = JSON.stringify(box);
      box = await this.getControl(id).boundingBox();
      if (box?.height > 8 && JSON.stringify(box) === previous) return true;
      // Keyboard focus scrolls the widget into view.
      if (attemptCount % 4 === 3)
        await this.getControl(id).evaluate(
          (element) => (element.blur(), element.focus({ focusVisible: true })),
        );
      return false;
    };
    await expect
      .poll(isStable, { message: `${id} is in view`, timeout: timeoutMs, intervals: [0] })
      .toBe(true);
    return box;
  }

  /** Clicks the canvas at the fractions `x` and `y` of a widget's box. */
  async click(id, x = 0.5, y = 0.5) {
    const box = await this.getBox(id);
    await this.page.mouse.click(box.x + x * box.width, box.y + y * box.height);
    await this.waitForFrames();
  }

  /** Picks `choice` from the dropdown `id`. */
  async choose(id, choice) {
    await this.click(id);
    await this.click(`${id}.${choice}`);
  }

  /** Types into the field `id`. */
  async type(id, text) {
    await this.click(id, 0.9);
    await this.page.keyboard.press('ControlOrMeta+a');
    await this.page.keyboard.type(String(text));
    await this.press('Enter');
  }

  async press(key) {
    await this.page.keyboard.press(key);
    await this.waitForFrames();
  }

  /** Navigates to another link without reloading. */
  async navigate(link) {
    await this.page.evaluate((hash) => (location.hash = hash), link);
    await this.waitForFrames();
  }

  /** The file that `action` downloads. */
  async download(action) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), action()]);
    return {
      name: path.basename(download.suggestedFilename()),
      bytes: fs.readFileSync(await download.path()),
    };
  }
}
