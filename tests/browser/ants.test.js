import assert from 'node:assert/strict';
import { cliJson } from '../api/support.js';
import { reducedMotion, test } from './fixtures.js';

const getCaption = (app) => app.getControl('caption').textContent();
const getFeatures = (facts) => facts.features.split('; ');
const selectWithCli = (...args) => cliJson('select', ...args).runs[0].features;

test('the page opens playing the teaching preset on Spambase, and ends as the command line does', async ({
  openApp,
}) => {
  const app = await openApp();
  await app.waitForFacts({ phase: 'Prune', state: 'moving' });
  assert.match(await app.getControl('data').textContent(), /Spambase/);
  assert.equal(await app.getControl('preset.teaching').getAttribute('aria-current'), 'true');

  await app.click('end');
  const teachingFacts = await app.waitForFacts({ state: 'ended' });
  assert.deepEqual(
    getFeatures(teachingFacts),
    selectWithCli('spambase', '--method', 'gcaco', '--preset', 'teaching'),
  );
  assert.match(await getCaption(app), /keeps 16 of the 57 features/);

  await app.click('preset.published');
  await app.click('end');
  await app.waitUntil(
    (previous) => ![undefined, previous].includes(window.formicarium.facts.features),
    teachingFacts.features,
  );
  assert.deepEqual(getFeatures(await app.getFacts()), selectWithCli('spambase', '--method', 'gcaco'));
});

test('stepping back retraces stepping forward, at every step size', async ({ openApp }) => {
  const app = await openApp('data=wine&method=gcaco&ants=3&at=0', reducedMotion);
  for (const [stepSize, steps] of [
    [0, 14],
    [1, 10],
    [2, 6],
  ]) {
    await app.click('restart');
    await app.waitForFacts({ at: '0.0.0', state: 'paused' });
    await app.choose('grain', stepSize);
    const stepWithKey = async (key) => {
      const { at } = await app.getFacts();
      await app.page.keyboard.press(key);
      await app.waitUntil(
        (previous) => window.formicarium.facts.state === 'paused' && window.formicarium.facts.at !== previous,
        at,
      );
      return getCaption(app);
    };
    const captions = [await getCaption(app)];
    for (let i = 0; i < steps; i++) captions.push(await stepWithKey('ArrowRight'));
    assert.equal(new Set(captions).size, captions.length, 'each step has a distinct caption');
    for (let i = steps - 1; i >= 0; i--) assert.equal(await stepWithKey('ArrowLeft'), captions[i]);
  }
});

test('a click on an ant follows it, and the panel shows the same probabilities as the API', async ({
  openApp,
}) => {
  const { open, startSelection } = await import('../../web/api/index.js');
  const run = startSelection(await open('sonar'), { method: 'gcaco', ants: 4, q0: 0 }).nextIteration();
  const app = await openApp('data=sonar&method=gcaco&ants=4&q0=0&at=0', reducedMotion);
  await app.waitForFacts({ state: 'paused' });
  await app.click('phase.4');
  await app.waitForFacts({ phase: 'Walk', ant: 1 });
  await app.click('ant.3');
  const facts = await app.waitForFacts({ ant: 3 });
  const [pickFile] = run.explain(2);
  assert.equal(facts.picked, `“${pickFile.feature}”`);
  const arithmetic = await app.getControl('arithmetic').textContent();
  for (const candidate of pickFile.candidates.slice(0, 4)) {
    assert.ok(
      arithmetic.includes(`${candidate.feature}, Pherom. 0.200, Relev. ${candidate.relevance.toFixed(2)}`),
      arithmetic,
    );
  }
});

test('the wheel zooms and a drag pans', async ({ openApp }) => {
  const app = await openApp('data=wine&method=gcaco&at=0', reducedMotion);
  await app.click('phase.4');
  const measureAntDistance = async () => {
    const [first, second] = [await app.getBox('ant.1'), await app.getBox('ant.2')];
    return Math.hypot(first.x - second.x, first.y - second.y);
  };
  const [viewport, before] = [await app.getBox('stage'), await measureAntDistance()];
  const middle = [viewport.x + viewport.width / 2, viewport.y + viewport.height / 2];
  await app.page.mouse.move(...middle);
  await app.page.mouse.wheel(0, -50);
  await app.getBox('stage.fit');
  assert.ok((await measureAntDistance()) > before);
  const { x } = await app.getBox('ant.1');
  await app.page.mouse.down();
  await app.waitForFrames();
  await app.page.mouse.move(middle[0] + 20, middle[1]);
  await app.waitForFrames();
  await app.page.mouse.up();
  assert.ok(Math.abs((await app.getBox('ant.1')).x - x - 20) < 2);
});

test('every selector runs to a result in the page', async ({ openApp }) => {
  const app = await openApp('data=iris&method=fisher&at=0', reducedMotion);
  for (const { id } of cliJson('methods').filter(({ task }) => task === 'select')) {
    await app.navigate(`data=wine&method=${id}&at=end`);
    await app.waitUntil((method) => location.hash.includes(`method=${encodeURIComponent(method)}&`), id);
    assert.deepEqual(
      getFeatures(await app.waitForFacts({ state: 'ended' })),
      selectWithCli('wine', '--method', id),
      id,
    );
  }
});

test('a change of data set in mid-run shows nothing of the old run', async ({ openApp }) => {
  const app = await openApp('data=madelon-binned&method=psofs&at=end', reducedMotion);
  await app.getBox('stop');
  await app.choose('data', 'iris');
  await app.choose('method', 'fisher');
  await app.click('end');
  await app.waitForFacts({ state: 'ended', pairs: 6 });
  await app.waitForFrames(20);
  assert.doesNotMatch(await app.getText(), /V\d/);
});

test('a long run can be stopped and resumed', async ({ openApp }) => {
  const app = await openApp('data=spambase&method=psofs&at=0', reducedMotion);
  await app.waitForFacts({ state: 'working', at: '0.0.0' });
  await app.click('stop');
  await app.waitUntil(() => document.querySelector('[data-id=stop]').textContent === 'Resume');
  await app.waitForIdle();
  const stoppedAt = await app.getControl('computed').textContent();
  await app.click('stop');
  await app.waitUntil(
    (previous) => document.querySelector('[data-id=computed]')?.textContent !== previous,
    stoppedAt,
  );
});

test('a typed setting that is invalid is rejected, and the run is unchanged', async ({ openApp }) => {
  const app = await openApp('data=iris&method=gcaco&at=1');
  await app.type('setting.rho.value', '7');
  assert.match(await app.getControl('notice').textContent(), /rho must be a number from 0 to 1, not "7"/);
  await app.waitForFacts({ at: '1.0.0' });
  await app.type('setting.rho.value', '0.123');
  await app.waitUntil(() => location.hash.includes('rho=0.123'));
});

test('a table without classes gets a prompt, and an unsupervised method still runs', async ({ openApp }) => {
  const app = await openApp('data=four-points&method=gcaco');
  await app.waitForFacts({ state: 'awaiting class' });
  await app.choose('method', 'laplacian');
  await app.click('end');
  await app.waitForFacts({ state: 'ended' });
});

test('the result is scored on held-out rows, as the API scores it', async ({ openApp }) => {
  const app = await openApp('data=wdbc&method=gcaco&size=5&at=end', reducedMotion);
  await app.click('worth');
  const facts = await app.waitForFacts({ state: 'ended', majority: '62.6%' });
  const { results } = cliJson(
    'compare',
    'wdbc',
    '--methods',
    'gcaco,all',
    '--classifiers',
    'svm',
    '--size',
    5,
  );
  assert.deepEqual(
    [facts['svm chosen'], facts['svm all']],
    results.map(({ mean }) => `${mean.toFixed(1)}%`),
  );
  assert.match(await app.getText(), /sees only the 379 training rows/);
  const ids = await app.getIds();
  for (const id of ['accuracy', 'balanced', 'sizes', 'tallies']) assert.ok(ids.includes(id), id);
  await app.waitUntil(() => location.hash.endsWith('at=end.0.1'));
  await app.click('back');
  await app.getBox('graph');
});
