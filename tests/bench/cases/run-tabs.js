// The two run tabs in Chromium, on every data set: the cost of a frame, the longest task, and how soon a change shows.
import { datasets } from '../../../web/api/index.js';
import { serveDirectory } from '../../../web/cli/server.js';
import { ensureBrowser } from '../../../web/tools/browsers.js';
import { root, testOnly } from '../../api/support.js';
import { App, launchChromium } from '../../browser/app.js';
import { pickFile } from '../../browser/user_files.js';
import { traceMainThread } from '../main-thread.js';

/** Runs in the page. Opens each link in turn, draws some frames of it, and returns the latency of each. */
async function visitLinks(links) {
  const diagnostics = window.formicarium;
  const latencies = [];
  for (const link of links) {
    const at = /at=(\d+)/.exec(link)?.[1];
    const start = performance.now();
    location.hash = link;
    await new Promise((resolve, reject) => {
      let facts = diagnostics.facts;
      const set = (next) => {
        facts = next;
        if (facts.failure) reject(new Error(`${link}: ${facts.failure}`));
        if (at ? facts.at?.startsWith(`${at}.`) : facts.at && facts.state !== 'working') resolve();
      };
      Object.defineProperty(diagnostics, 'facts', { get: () => facts, set, configurable: true });
    });
    latencies.push(performance.now() - start);
    // Each of these requests a frame, as an animation would.
    for (let i = 0; i < 16; i++)
      await (dispatchEvent(new WheelEvent('wheel')), new Promise(requestAnimationFrame));
  }
  return latencies;
}

const arcene = testOnly('paper/arcene.csv');
const runs = [
  ['Ants', 'tab=ants&method=gcaco', [0, 61, 1, 90, 2, 20]],
  ['Generations', 'tab=generations&method=gfkm', [1, 62, 3, 44, 70, 15]],
  ['k-means', 'tab=generations&method=kmeans', [1, 0, 2]],
];

/** Without `withRendering` it visits the small sets alone, and drops the draw calls that a GPU would execute. */
async function measureAllDataSets(withRendering) {
  const { url, server } = await serveDirectory(`${root}/build/site`, 0);
  const browser = await launchChromium();
  const app = await App.open(browser, `${url}#data=iris&method=fisher&at=0`);
  await app.waitForIdle();
  if (!withRendering)
    await app.page.evaluate(() => void (WebGL2RenderingContext.prototype.drawElements = () => {}));
  const measurements = [];
  const measureDataSet = async (id, title, isSmall) => {
    for (const [tab, link, steps] of runs) {
      const linkSuffixes = [
        'at=end',
        ...steps.map((at) => `at=${at}`),
        ...(isSmall ? ['seed=2&at=1', 'seed=3&at=2'] : []),
      ];
      const { result, frame, task } = await traceMainThread(app, () =>
        app.page.evaluate(
          visitLinks,
          linkSuffixes.map((end) => `${link}&data=${id}&${end}`),
        ),
      );
      const [jumps, restarts] = [result.slice(1, 1 + steps.length), result.slice(1 + steps.length)];
      measurements.push({
        name: `${tab}, ${title}`,
        frame,
        task,
        jump: { clock: Math.max(...jumps) },
        restart: isSmall && { clock: Math.max(...restarts) },
      });
    }
  };
  for (const { id, classes, rows, features } of await datasets()) {
    const isSmall = rows * features < 20_000;
    if (classes > 0 && (isSmall || withRendering)) await measureDataSet(id, id, isSmall);
  }
  if (withRendering && !arcene.skip) {
    await pickFile(app, arcene.file);
    await app.waitUntil(() => location.hash.includes('data=own'));
    await measureDataSet('own', 'arcene', false);
  }
  await browser.close();
  server.close();
  return measurements;
}

const measurementCache = {};

/** The maximum of one metric over the tabs and data sets. */
function makeWorstCase(name, budget, metric, timer, withRendering = true) {
  return {
    name: `page: ${name}`,
    budget,
    get skip() {
      return !ensureBrowser('chromium') && 'no Chromium';
    },
    async ours() {
      const measurements = (
        await (measurementCache[withRendering] ??= measureAllDataSets(withRendering))
      ).filter((measurement) => measurement[metric]);
      const ranked = measurements
        .map((measurement) => ({ name: measurement.name, ms: measurement[metric][timer] }))
        .sort((a, b) => b.ms - a.ms);
      const overBudget = ranked.filter(({ ms }) => ms >= budget);
      const slowest = ranked
        .slice(0, 4)
        .map((measurement) => `${measurement.name} ${measurement.ms.toFixed(1)}`);
      const median = ranked[ranked.length >> 1].ms.toFixed(1);
      return {
        ms: ranked[0].ms,
        quality: `${overBudget.length} of ${ranked.length} over${arcene.skip ? ', without arcene' : ''}; median ${median}; ${slowest.join('; ')}`,
      };
    },
  };
}

export const cases = [
  makeWorstCase('a frame, 99th percentile, processor time', 6, 'frame', 'cpu'),
  makeWorstCase('a frame, 99th percentile, by the clock', 6, 'frame', 'clock'),
  makeWorstCase('longest task, processor time', 50, 'task', 'cpu'),
  makeWorstCase('longest task, by the clock', 50, 'task', 'clock'),
  makeWorstCase('first step after a changed setting, small sets', 100, 'restart', 'clock'),
  makeWorstCase('the same, without software rendering', 100, 'restart', 'clock', false),
  makeWorstCase('a jump on the timeline', 200, 'jump', 'clock'),
];
