// The Playwright fixtures of the browser suite.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test as base } from '@playwright/test';
import { serveDirectory } from '../../web/cli/server.js';
import { root } from '../api/support.js';
import { App } from './app.js';

/** Options for `openApp` with which the page opens paused and does not animate. */
export const reducedMotion = { reducedMotion: 'reduce' };

export const test = base.extend({
  /** `serveSite(directory)` serves a built site from a sub-path, with no special headers, and returns its URL. */
  serveSite: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern.
    async ({}, use) => {
      const servers = [];
      await use(async (directory) => {
        assert.ok(fs.existsSync(directory), `${directory} has not been built`);
        const { url, server } = await serveDirectory(directory, 0, '/course/week-3/');
        servers.push(server);
        return url;
      });
      for (const server of servers) server.close();
    },
    { scope: 'worker' },
  ],

  siteUrl: [
    async ({ serveSite }, use) => use(await serveSite(path.join(root, 'build/site'))),
    { scope: 'worker' },
  ],

  /** `addTeardown(callback)` runs `callback` after the test, even if the test fails. */
  // eslint-disable-next-line no-empty-pattern -- As above.
  addTeardown: async ({}, use) => {
    const callbacks = [];
    await use((callback) => callbacks.unshift(callback));
    for (const callback of callbacks) await callback();
  },

  /**
   * `openApp(link, options)` opens the page in a new context, with `link` as the URL's fragment. The test fails on
   * any console error unless `options.expectErrors` is set. The other options are `url` and those of `App.open`.
   */
  openApp: async ({ browser, siteUrl, addTeardown }, use) => {
    const checkedApps = [];
    await use(async (link = '', { url = siteUrl, expectErrors, ...options } = {}) => {
      const app = await App.open(browser, `${url}${link && `#${link}`}`, options);
      if (!expectErrors) checkedApps.push(app);
      return app;
    });
    addTeardown(() => Promise.all(browser.contexts().map((context) => context.close())));
    for (const app of checkedApps) assert.deepEqual(app.errors, []);
  },

  /** `openApp` on the Generations tab, with reduced motion. */
  openGenerations: ({ openApp }, use) =>
    use((link, options) => openApp(`tab=generations&${link}`, { ...reducedMotion, ...options })),
});
