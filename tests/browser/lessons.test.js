import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { root } from '../api/support.js';
import { reducedMotion, test } from './fixtures.js';
import { dropFile, makeFile } from './user_files.js';

const directory = path.join(root, 'assets/lessons');
const lessons = fs
  .readdirSync(directory)
  .map((name) => JSON.parse(fs.readFileSync(path.join(directory, name), 'utf8')));

/** The text of stop `number`, once its placeholders are filled. */
const waitForStopText = (app, number) =>
  app.waitUntil((prefix) => {
    const text = (id) => document.querySelector(`[data-id="lesson.${id}"]`)?.textContent;
    return text('title')?.startsWith(prefix) && text('text');
  }, `${number} /`);

test('there are seven lessons, and each asks for a prediction', () => {
  assert.equal(lessons.length, 7);
  for (const { id, stops } of lessons)
    assert.ok(
      stops.some((stop) => stop.choices),
      id,
    );
});

for (const { id, stops } of lessons) {
  test(`the lesson ${id} plays through, with its figures from the run`, async ({ openApp }) => {
    const app = await openApp('tab=lessons', reducedMotion);
    await app.click(`lesson.${id}`);
    for (const [index, stop] of stops.entries()) {
      const text = await waitForStopText(app, index + 1);
      assert.doesNotMatch(text, /[{}]/, 'every figure is known');
      assert.equal(text.startsWith('You predicted'), Boolean(stops[index - 1]?.choices));
      assert.ok(!(await app.getIds()).includes('notice'), 'all of the link was used');
      await app.waitUntil(
        (point) => document.querySelector(`[data-id="${point}"]`)?.offsetHeight > 0,
        stop.point,
      );
      await app.click(stop.choices ? 'lesson.choice.1' : 'lesson.next');
    }
    await app.getBox(`lesson.${id}`);
  });
}

test('the claims of the lesson lowest-cost hold', async ({ openApp }) => {
  const app = await openApp('tab=lessons', reducedMotion);
  const facts = [];
  await app.click('lesson.lowest-cost');
  for (const [index, stop] of lessons.find(({ id }) => id === 'lowest-cost').stops.entries()) {
    await app.waitUntil(
      (prefix) => document.querySelector('[data-id="lesson.title"]')?.textContent.startsWith(prefix),
      `${index + 1} /`,
    );
    facts.push(await app.waitForFacts({ state: 'ended' }));
    await app.click(stop.choices ? 'lesson.choice.1' : 'lesson.next');
  }
  const [single, optimum, resampled, mixture] = facts;
  const getCost = (stop) => Number(stop['final cost']);
  const getRand = (stop) => Number(stop['corrected Rand']);
  assert.ok(getCost(optimum) < getCost(single), 'gfkm+ has the lower cost');
  assert.ok(Math.abs(getRand(optimum)) < 0.02, 'the lowest cost agrees with the classes by chance only');
  assert.ok(getRand(single) > 0.2, 'the higher cost agrees better');
  assert.ok(Number(resampled['lowest stability']) < 0.75, 'the lowest cost is unstable');
  assert.ok(getRand(mixture) > getRand(single), 'the mixture agrees best');
});

test('a teacher’s lesson plays when it is dropped on the page, and an invalid one reports its error', async ({
  openApp,
}) => {
  const app = await openApp('tab=lessons', reducedMotion);
  const dropLesson = (lesson) => dropFile(app, makeFile('mine.json', JSON.stringify(lesson)));
  await dropLesson({ title: 'Mine', stops: [{ link: 'tab=ants' }] });
  await app.waitUntil(() =>
    document.querySelector('[data-id="reading.message"]')?.textContent.includes('stop 1 has no "text"'),
  );
  await dropLesson({
    title: 'Mine',
    stops: [
      {
        link: 'https://example.org/#tab=ants&data=iris&method=gcaco&at=0',
        text: '<b>{pairs}</b> pairs, {typo}',
      },
      { link: 'tab=ants&data=wine&method=gcaco&at=0', text: '{1:pairs}, then {pairs}' },
    ],
  });
  assert.equal(await waitForStopText(app, 1), '<b>6</b> pairs, {typo}');
  await app.press('PageDown');
  assert.equal(await waitForStopText(app, 2), '6, then 78');
});
