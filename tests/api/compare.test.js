import assert from 'node:assert/strict';
import { test } from 'node:test';
import { cluster } from '../../web/api/cluster.js';
import { compare, presets } from '../../web/api/compare.js';
import { open } from '../../web/api/data.js';
import { featureGraph } from '../../web/api/select.js';
import { call } from '../../web/api/session.js';
import { mean, noise, makeTable, omitTimings } from './study-support.js';
import { assertNear } from './support.js';

const quick = { methods: ['fisher', 'random', 'all'], classifiers: ['nb'], size: 3 };
const five = ['iris', 'wine', 'sonar', 'ionosphere', 'wdbc'];
const assertRejectsWith = (data, options, message) =>
  assert.rejects(compare(data, options), { name: 'InputError', message });

test('results are identical with one engine and with several', async () => {
  const studies = [
    [
      ['wine', 'zoo'],
      { methods: ['gcaco+', 'gcaco', 'relieff', 'random', 'psofs'], splits: 3, iterations: 4 },
    ],
    [['zoo'], { methods: ['fkm', 'gfkm'], runs: 25 }],
  ];
  for (const [data, options] of studies) {
    const alone = await compare(data, options);
    assert.ok(alone.complete && alone.results.every(({ error }) => error === null));
    assert.deepEqual(omitTimings(await compare(data, { ...options, threads: 3 })), omitTimings(alone));
  }
});

test('60 rows of pure noise in 2000 columns score chance', async () => {
  const scores = [];
  for (const seed of [1, 2, 3]) {
    const options = {
      methods: ['fisher', 'relieff', 'mrmr'],
      classifiers: ['svm', 'nb', 'knn'],
      size: 20,
      splits: 5,
    };
    scores.push(
      ...(await compare(await makeTable(noise(60, 2000, seed)), options)).results.map((row) => row.mean),
    );
  }
  // Selecting from all the rows first would score about 90.
  assertNear(mean(scores), 50, 7);
});

test('changing the test rows cannot change the selection, but changing the training rows does', async () => {
  const methods = call('methods').flatMap(({ id, task }) => (task === 'select' && id !== 'all' ? [id] : []));
  // Without stratification the split does not depend on the classes, so those can be changed too.
  const options = { methods, classifiers: ['nb'], splits: 1, stratify: false, iterations: 3 };
  const rows = noise(60, 40);
  const selected = async (table) => {
    const lines = (await (await compare(await makeTable(table), options)).export('scores'))
      .trim()
      .split('\n')
      .slice(1);
    assert.equal(lines.length, methods.length);
    return lines.map((line) => line.split(',').at(-1));
  };
  const [[split]] = await (await compare(await makeTable(rows), options)).splits();
  const others = noise(60, 40, 2).map((row, i) => [
    ...row.slice(0, -1).map((x, j) => (j === i % 40 ? '?' : x * 1000)),
    'ab'[(i >> 1) % 2],
  ]);
  const changed = (which) => rows.map((row, i) => (which.includes(i) ? others[i] : row));
  const original = await selected(rows);
  assert.deepEqual(await selected(changed(split.test)), original);
  assert.notDeepEqual(await selected(changed(split.train)), original);
});

test("a researcher's selector sees only training rows, runs once a split, and scores as its built-in twin", async () => {
  const table = await open('wine');
  let calls = 0;
  function ownFisher({ columns, classes, names, size }) {
    calls += 1;
    assert.equal(classes.length, 118);
    const score = (x) => {
      const groups = [0, 1, 2].map((label) => [...x].filter((_, row) => classes[row] === label));
      const within = groups.flatMap((group) => group.map((value) => (value - mean(group)) ** 2));
      return (
        mean(groups.flatMap((group) => group.map(() => (mean(group) - mean([...x])) ** 2))) / mean(within)
      );
    };
    const scores = new Map(names.map((name, i) => [name, score(columns[i])]));
    return names.sort((a, b) => scores.get(b) - scores.get(a)).slice(0, size);
  }
  const { results } = await compare(table, {
    methods: [ownFisher, 'fisher'],
    size: 4,
    splits: 3,
    threads: 2,
  });
  assert.equal(calls, 3);
  const getScores = (name) => results.filter(({ method }) => method === name).map(({ scores }) => scores);
  assert.equal(getScores('ownFisher').flat().length, 15);
  assert.deepEqual(getScores('ownFisher'), getScores('fisher'));
});

test('a failed cell gives its reason, the rest go on, and resuming tries it again', async () => {
  let broken = true;
  const methods = [
    { name: 'flaky', select: () => (broken ? Promise.reject(new Error('No luck')) : [0]) },
    { name: 'greedy', select: () => [0, 1, 2, 3] },
    { name: 'lost', select: () => ['no such'] },
    { name: 'stutter', select: () => [1, 1] },
    'fisher',
  ];
  const comparison = await compare('wine', { ...quick, methods, splits: 2 });
  const errors = comparison.results.map(({ error }) => error);
  [/No luck/, /4 features, but must choose from 1 to 3/, /"no such"/, /twice/].forEach((reason, i) =>
    assert.match(errors[i], reason),
  );
  assert.equal(comparison.results[0].mean, null);
  assert.ok(comparison.results[4].mean > 80);
  assert.match(comparison.report().failures.join(), /flaky failed on .*No luck/);
  broken = false;
  assert.equal((await comparison.resume()).results[0].error, null);

  const { results } = await compare([await open('iris', { classColumn: 'none' }), 'wine'], quick);
  assert.match(results[0].error, /needs a class column/);
  assert.equal(results.at(-1).error, null);
});

test('a study stops, keeps what it has, and resumes to the same results', async () => {
  const stop = new AbortController();
  const seen = [];
  const onProgress = (progress) => seen.push(progress) === 8 && stop.abort();
  const comparison = await compare(['wine', 'sonar'], { ...quick, signal: stop.signal, onProgress });
  assert.equal(comparison.complete, false);
  assert.equal(comparison.results.flatMap(({ scores }) => scores).length, 8);
  assert.match(comparison.report().sections[0].verdict, /Nothing can be concluded/);
  assert.ok(seen[0].secondsLeft === null && seen[7].secondsLeft > 0);
  await comparison.resume({ onProgress });
  assert.deepEqual(
    seen.map(({ done }) => done),
    Array.from({ length: 60 }, (_, i) => i + 1),
  );
  assert.deepEqual(omitTimings(comparison), omitTimings(await compare(['wine', 'sonar'], quick)));
});

test('without a size every method keeps ω for each group; a data set may have its own', async () => {
  const options = {
    methods: ['gcaco', 'fisher', 'random'],
    classifiers: ['nb'],
    splits: 3,
    omega: 3,
    iterations: 2,
  };
  const { results } = await compare(['sonar', { table: 'wine', size: 5 }], options);
  assertNear(results[0].groups, featureGraph(await open('sonar')).groups.length, 1.5);
  results.forEach((row, i) => assertNear(row.size, i < 3 ? 3 * results[0].groups : 5, 1e-9));
});

test('folds test each row once, and keep a group on one side', async () => {
  const rows = noise(60, 3).map((row, i) => [`p${Math.floor(i / 4)}`, ...row]);
  const table = await makeTable(rows, undefined, { groupColumn: 'x0' });
  const comparison = await compare(table, { ...quick, folds: 5, repeats: 2 });
  const [splits] = await comparison.splits();
  assert.equal(comparison.results[0].scores.length, 10);
  assert.deepEqual(
    splits
      .slice(0, 5)
      .flatMap(({ test }) => [...test])
      .sort((a, b) => a - b),
    [...rows.keys()],
  );
  assert.notDeepEqual(splits.slice(0, 5), splits.slice(5));
  for (const { train, test } of splits)
    assert.ok(test.every((row) => train.every((other) => other >> 2 !== row >> 2)));
});

test('five data sets get the Friedman test and its diagram; fewer get the paired tests', async () => {
  const many = await compare(five, quick);
  const meanRank = (name) =>
    mean(many.results.filter(({ method }) => method === name).map(({ rank }) => rank));
  for (const method of quick.methods) assertNear(many.friedman[0].meanRanks[method], meanRank(method), 1e-12);
  assert.deepEqual(Object.keys(many.otherTests), ['size', 'time']);
  assert.deepEqual([many.otherTests.size.chiSquare, many.otherTests.size.p], [0, 1]);
  const titles = (comparison) =>
    comparison
      .report()
      .sections[0].blocks.map(({ title }) => title)
      .join();
  assert.match(titles(many), /Critical difference/);
  assert.match(many.report().sections[0].verdict, /^Over 5 data sets/);

  const one = await compare('wine', { ...quick, size: 1 });
  assert.deepEqual(one.friedman, []);
  assert.match(titles(one), /against the best/);
  assert.match(
    one.report().sections[0].verdict,
    /All features has the best accuracy and beats .* says nothing of other data/,
  );
});

test('identical rankings put the infinite statistic in words', async () => {
  const { sections } = (
    await compare(five, { methods: ['all', 'random'], classifiers: ['knn'], size: 1, splits: 3 })
  ).report();
  assert.match(JSON.stringify(sections[0]), /same order, so F is infinite/);
  assert.doesNotMatch(JSON.stringify(sections), /\bnan\b|\binf\b/i);
});

test('balanced accuracy is not fooled by a large class', async () => {
  const table = await makeTable(noise(90, 2).map((row, i) => [1, 2, i < 81 ? 'a' : 'b']));
  const score = async (measure) =>
    (await compare(table, { methods: ['all'], classifiers: ['tree'], measure })).results[0].mean;
  assertNear(await score('accuracy'), 90, 1e-9);
  assertNear(await score('balanced-accuracy'), 50, 1e-9);
  assertNear(await score('macro-f1'), 100 * (0.9 / 1.9), 1e-9);
});

test('a clustering study reports the runs that cluster() makes', async () => {
  const table = await open('soybean-four');
  const comparison = await compare(table, { methods: ['gfkm'], runs: 23, seed: 5 });
  const { runs } = cluster(table, { method: 'gfkm', runs: 23, seed: 5 });
  const [row] = comparison.results;
  assert.deepEqual(
    row.objectives,
    runs.map(({ objective }) => objective),
  );
  assertNear(row.meanAri, mean(runs.map(({ ari }) => ari)), 1e-12);
  assert.equal(row.perfectRuns, runs.filter(({ ari }) => ari > 0.99999).length);
  assertNear(row.bestObjective, 166.436, 0.001);
  const [confusion, memberships] = comparison
    .report()
    .sections[0].blocks.slice(-2)
    .map(({ table }) => table.rows);
  assert.deepEqual(
    confusion.map((cells) => cells.slice(1).find(({ text }) => text !== '·').text),
    ['10', '10', '10', '17'],
  );
  assert.equal(memberships.length, 47);
  const hits = runs.filter(({ objective }) => objective < 166.437).length;
  const [cells] = comparison.report().sections[0].blocks[0].table.rows;
  assertNear(Number(cells.at(-1).text), (row.ms * 23) / hits, 0.51);
});

test('a clustering method may have its own number of runs, as ours has in the preset', async () => {
  const counts = ({ results }) => results.map(({ objectives }) => objectives.length);
  assert.deepEqual(
    counts(await compare('zoo', { methods: [{ id: 'fkm', runs: 31 }, 'gfkm'], runs: 2 })),
    [31, 2],
  );
  const preset = await compare('soybean-four', { preset: 'clustering' });
  assert.deepEqual(counts(preset), [100, 100, 20]);
  assert.match(preset.report().protocol, /100 runs of each method, but 20 of Genetic fuzzy k-modes\+/);
  await assert.rejects(compare('zoo', { methods: [{ id: 'fkm', runs: 0 }] }), /runs must be a whole number/);
  await assert.rejects(compare('zoo', { methods: [{ id: 'fisher', runs: 3 }] }), /same splits/);
});

test('each point of a sweep is the study at that value, and a method that it cannot affect runs once', async () => {
  let total;
  const options = { ...quick, splits: 2, onProgress: (progress) => ({ total } = progress) };
  const swept = await compare('sonar', { ...options, sweep: { setting: 'size', values: [8, 2] } });
  assert.equal(total, 2 * (2 + 2 + 1));
  const scores = (rows) => rows.map((row) => row.scores);
  assert.deepEqual(
    scores(swept.results.filter(({ value }) => value === 8)),
    scores((await compare('sonar', { ...options, size: 8 })).results),
  );
  const { results } = await compare('zoo', {
    methods: ['fkm'],
    runs: 5,
    sweep: { setting: 'k', values: [2, 7] },
  });
  assert.deepEqual(
    results.map(({ k }) => k),
    [2, 7],
  );
});

test('every preset runs, and says which data are stand-ins or absent', async () => {
  for (const { id } of presets) {
    const { notes, sections } = (await compare([], { preset: id, signal: AbortSignal.abort() })).report();
    assert.ok(sections.length > 0, id);
    if (id === 'filters')
      assert.match(notes.join(' '), /Madelon here is a stand-in.*Hepatitis and Arcene, absent here/);
  }
  const options = { preset: 'filters', methods: ['gcaco+', 'mrmr'], classifiers: ['svm'], splits: 2 };
  const wine = await compare('wine', options);
  assert.deepEqual(
    wine.results.map(({ published }) => published),
    [null, 80.48],
  );
  assert.equal(wine.results[1].size, 6);
  assert.match(
    JSON.stringify(wine.report()),
    /widest gap is mRMR on Wine: [\d.]+ here, and 80.5 as published/,
  );
  assert.equal((await compare('wine', { ...options, size: 3 })).results[1].published, null);
});

test('a design that cannot run is rejected before any work', async () => {
  await assertRejectsWith('wine', { methods: ['fishr'] }, /no selection method called "fishr"/);
  await assertRejectsWith('wine', { methods: ['fisher', 'kmeans'] }, /no clustering method called "fisher"/);
  await assertRejectsWith('wine', { ...quick, classifiers: ['net'] }, /no classifier called "net"/);
  await assertRejectsWith('wine', { ...quick, rho: 0.5 }, /setting "rho"/);
  await assertRejectsWith('wine', { methods: ['gcaco'], rho: 7 }, /rho must be .* not "7"/);
  await assertRejectsWith('wine', { methods: ['fisher', 'fisher'] }, /listed twice/);
  await assertRejectsWith(['wine', { table: 'wine', name: 'again' }], quick, /same table/);
  await assertRejectsWith([], quick, /at least one data set/);
  await assertRejectsWith('wine', { ...quick, folds: 1 }, /2 or more/);
  await assertRejectsWith(
    'wine',
    { ...quick, sweep: { setting: 'omega', values: [2, 3] } },
    /omega does nothing/,
  );
  await assertRejectsWith('wine', { ...quick, threads: 0 }, /threads must be/);
  await assertRejectsWith('wine', { preset: 'best' }, /no preset "best"/);
});

test('a job that fails in the engine keeps its error code', async () => {
  const comparison = await compare('zoo', { methods: ['fkm'], k: 100, runs: 2 });
  assert.deepEqual(
    comparison.errors.map(({ code }) => code),
    ['tooManyClusters'],
  );
  assert.equal(comparison.results[0].error, comparison.errors[0].message);
});
