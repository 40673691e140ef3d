import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open } from '../../web/api/data.js';
import { featureGraph, select, startSelection } from '../../web/api/select.js';
import { cli, cliJson } from './support.js';

const sonar = await open('sonar');
const assertRejectsWith = (action, message) => assert.throws(action, { name: 'InputError', message });

test('stepping, watching, a batch and the command line give one result for one seed', () => {
  for (const method of ['gcaco', 'gcaco+']) {
    const batch = select(sonar, { method, seed: 6, runs: 2 });
    assert.deepEqual(
      batch.runs.map((run) => run.seed),
      [6, 7],
    );

    const run = startSelection(sonar, { method, seed: 7 }).nextIteration();
    while (!run.done) {
      const foretold = run.explain(3).map((pick) => pick.feature);
      assert.deepEqual(run.nextIteration().colony().walks[3].picks, foretold);
    }
    assert.deepEqual(run.result().features, batch.runs[1].features);
    assert.deepEqual(
      cliJson('select', 'sonar', '--method', method, '--seed', 7).runs[0].features,
      run.result().features,
    );
  }
});

test('gcaco+ is the default, and any setting is a flag', () => {
  const { method, settings, runs } = cliJson('select', 'wine', '--size', 3, '--ants', 7);
  assert.deepEqual([method, settings.ants, runs[0].features.length], ['gcaco+', '7', 3]);
  assert.ok(runs[0].ms > 0);
});

test('the command prints a ranking for one run, a tally for several, and its notes', () => {
  assert.match(
    cli('select', 'iris', '--method', 'fisher', '--size', 2).stdout,
    /^fisher chose 2 of 4 features from 150 rows[^]*1 +petal/,
  );
  assert.match(
    cli('select', 'voting', '--runs', 3).stdout,
    /seeds 1 to 3[^]*physician-fee-freeze\S* +3 [^]*392 missing/,
  );
});

test('bad input exits 2 with one message', () => {
  for (const [flags, message] of [
    [['--method', 'ants'], /no selection method called "ants"/],
    [['--rho', '2'], /rho must be a number from 0 to 1, not "2"/],
    [['--runs', '0'], /runs must be a whole number/],
    [['--class', 'none'], /needs two or more classes/],
  ]) {
    const { status, stderr } = cli('select', 'wine', ...flags);
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
});

test('a run rejects queries that are invalid in its state', () => {
  const run = startSelection(sonar, { method: 'gcaco' });
  assertRejectsWith(() => run.result(), /no result yet/);
  assertRejectsWith(() => run.explain(0), /Step it further/);
  assertRejectsWith(() => run.nextIteration().explain(100), /from 0 to 99/);
  assertRejectsWith(() => run.finish().explain(0), /The run is done/);
  assertRejectsWith(() => startSelection(sonar, { method: 'fisher' }).colony(), /no ants/);
});

test('the feature graph puts every feature in one group', () => {
  const { groups, pairs } = featureGraph(sonar);
  assert.deepEqual(
    [groups.length, new Set(groups.flat()).size, groups.flat().length, pairs],
    [4, 60, 60, 1770],
  );
  assertRejectsWith(() => featureGraph(sonar, { theta: 2 }), /theta must be/);
});
