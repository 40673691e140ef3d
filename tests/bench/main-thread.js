// Main-thread timings from a Chromium trace. Software rendering competes with that thread for cores, so CPU time is
// reported as well as wall-clock time.

const computePercentile99 = (values) =>
  values.sort((a, b) => a - b)[Math.ceil(0.99 * values.length) - 1] ?? 0;
const computeMax = (values) => values.reduce((a, b) => Math.max(a, b), 0);

/**
 * Runs `work` and returns its `result`, with the 99th percentile of the page's own work in a `frame` and its
 * longest `task`, each as `{ cpu, clock }` in ms.
 */
export async function traceMainThread({ page }, work) {
  const browser = page.context().browser();
  await browser.startTracing(page, {
    categories: ['devtools.timeline', 'disabled-by-default-devtools.timeline'],
  });
  const result = await work();
  const allEvents = JSON.parse(await browser.stopTracing()).traceEvents.filter(({ ph }) => ph === 'X');
  const { pid, tid } = allEvents.find(({ name }) => name === 'FireAnimationFrame');
  const events = allEvents
    .filter((event) => event.pid === pid && event.tid === tid)
    .sort((a, b) => a.ts - b.ts || b.dur - a.dur);
  let frameEnd = 0;
  const frames = events.filter(({ name, ts, dur, args }) => {
    if (name === 'FireAnimationFrame') frameEnd = ts + dur;
    return name === 'FunctionCall' && ts < frameEnd && args.data.url?.includes('page.js');
  });
  const summariseTimes = (selectedEvents, summarise) => ({
    cpu: summarise(selectedEvents.map(({ tdur = 0 }) => tdur / 1000)),
    clock: summarise(selectedEvents.map(({ dur }) => dur / 1000)),
  });
  return {
    result,
    frame: summariseTimes(frames, computePercentile99),
    task: summariseTimes(
      events.filter(({ name }) => name === 'RunTask'),
      computeMax,
    ),
  };
}
