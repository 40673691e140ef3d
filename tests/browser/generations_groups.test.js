// The mixture methods, the verdict, profiles, cluster names and the report.
import assert from 'node:assert/strict';
import { test } from './fixtures.js';
import { exportFile, makeCsv, makeFile, pickFile, waitForText } from './user_files.js';

const answers = ['Strongly disagree', 'Disagree', 'Neutral', 'Agree', 'Strongly agree'];
const topics = ['cycle lanes', 'bus routes', 'car parks', 'tram stops', 'footpaths', 'ferry links'];
const questions = topics.map(
  (topic) => `How much do you agree that the council should spend more on ${topic} over the next five years?`,
);

/** A survey of 150 people in three planted groups, or with independent answers if `hasGroups` is false. */
function makeSurvey(hasGroups) {
  let state = 7;
  const nextInt = (bound) => (state = (state * 48271) % 2147483647) % bound;
  const drawAnswer = (row, question) =>
    answers[hasGroups ? ((question + row) % 3 === 0 ? 3 : 0) + nextInt(2) : nextInt(5)];
  const makeName = (row) => `Ann ${String.fromCharCode(65 + (row % 26), 97 + Math.floor(row / 26))}`;
  const makeRow = (row) => [
    new Date(1.7e12 + row * 61_000).toISOString(),
    makeName(row),
    ...questions.map((_, question) => drawAnswer(row, question)),
  ];
  return makeFile('survey.csv', makeCsv(['Timestamp', 'Name', ...questions], 150, makeRow));
}

async function openSurvey(openGenerations, hasGroups, options) {
  const app = await openGenerations('at=0', options);
  await pickFile(app, makeSurvey(hasGroups));
  await app.waitForFacts({ table: 'survey.csv' });
  await app.click('tab.generations');
  await app.click('view.understand');
  return app;
}

test('a survey gets a verdict, whole questions, ordered answers and named rows', async ({
  openGenerations,
}) => {
  const app = await openSurvey(openGenerations, true);
  await app.waitForFacts({ k: 3, verdict: 'real' });
  await waitForText(app, 'stability.3', /stability (1\.00|0\.9)/);
  await waitForText(app, 'trait', /^How much .* five years\? = (Strongly a|A)gree: \d+% here, 0% elsewhere/);
  await app.click('table.columns');
  await waitForText(app, 'level');
  const levels = (await app.getText()).split('\n').filter((line) => line.includes('in cluster 1;'));
  assert.deepEqual(
    levels.slice(0, 4).map((line) => line.split(':')[0]),
    answers.filter((answer) => answer !== 'Neutral'),
  );
  await app.click('table.rows');
  await waitForText(app, 'members.line.1', /^Ann Aa: cluster/);
});

test('cluster names reach exports and saved work, and are deleted with the table', async ({
  openGenerations,
}) => {
  const name = 'Keen <b>cyclists';
  const app = await openSurvey(openGenerations, true);
  const waitForName = () =>
    app.waitUntil((text) => document.querySelector('[data-id="name.1"]')?.value === text, name);
  await app.waitForFacts({ verdict: 'real' });
  await app.type('name.1', name);
  await app.waitForIdle();
  assert.doesNotMatch(
    app.page.url() + (await app.page.evaluate(() => JSON.stringify(sessionStorage))),
    /cyclists/,
  );
  await app.page.reload();
  await waitForName();
  assert.match(String((await exportFile(app, 'clusters.csv')).bytes), /Keen <b>cyclists/);
  const report = await app.download(() => app.click('report'));
  assert.match(String(report.bytes), /Keen &#60;b&#62;cyclists/);
  const work = await exportFile(app, 'work.json');

  await app.click('tab.data');
  await app.click('own.close');
  await pickFile(app, makeSurvey(true));
  await app.waitForFacts({ table: 'survey.csv' });
  await app.click('tab.generations');
  await app.waitForFacts({ view: 'understand', verdict: 'real' });
  assert.equal(await app.getControl('name.1').inputValue(), '');
  await pickFile(app, makeFile(work.name, work.bytes));
  await waitForName();
});

test('noise has no groups, and no profiles unless they are requested', async ({ openGenerations }) => {
  const app = await openSurvey(openGenerations, false);
  await app.waitForFacts({ k: 1, verdict: 'none' });
  await app.click('view.sweep');
  await app.waitForFacts({ state: 'ended', 'suggested k': 1, groups: 'none' });
  await waitForText(app, 'caption', /^No groups/);
  await app.click('sweep.k.2');
  await app.waitForFacts({ view: 'understand', k: 2, verdict: 'none' });
  assert.ok(!(await app.getIds()).some((id) => id.startsWith('trait')));
  await app.click('profiles.show');
  await app.waitUntil(() => document.querySelector('[data-id^="trait"]') !== null);
});

test('the mixture methods have their own captions, distributions and arithmetic', async ({
  openGenerations,
}) => {
  const app = await openGenerations('data=voting&method=glca&at=4');
  await waitForText(app, 'caption', /one cluster was removed and another split in two/);
  await app.navigate('tab=generations&data=voting&method=glca&at=5&inspect=child.1');
  await waitForText(app, 'caption', /\d+ EM steps/);
  await waitForText(app, 'level', /% in cluster 1; .*% in cluster 2;/);
  await app.navigate('tab=generations&data=voting&method=lca&at=1&row=1');
  await waitForText(app, 'caption', /in proportion to its probability/);
  const facts = await app.waitUntil(
    () => window.formicarium.facts['row distances'] && window.formicarium.facts,
  );
  const [first, second] = facts['row distances'].split(', ').map(Number);
  const membership = Number.parseFloat(facts['row memberships']);
  assert.ok(Math.abs(membership - 1 / (1 + Math.exp(first - second))) < 0.02);
});
