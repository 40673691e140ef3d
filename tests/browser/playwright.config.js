// npx playwright test --config tests/browser [FILE...]: the browser suite, on what `npm run build` has built.
import { defineConfig } from '@playwright/test';
import { launchOptions } from './app.js';

export default defineConfig({
  testMatch: '*.test.js',
  outputDir: '../../build/test-results',
  reporter: 'list',
  fullyParallel: true,
  workers: 2,
  timeout: 240_000,
  // The product's code is imported as it is, without Playwright's transpiler.
  build: { external: ['**/web/**', '**/build/**'] },
  use: {
    launchOptions,
    screenshot: 'only-on-failure',
    // A screencast and DOM snapshots would slow down every test, and the snapshots would not show the canvas.
    trace: { mode: 'retain-on-failure', screenshots: false, snapshots: false },
  },
});
