import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { cliJson, root } from '../api/support.js';
import { reducedMotion, test } from './fixtures.js';

const seed = 23;
const worksheet = fs.readFileSync(path.join(root, 'docs/worksheet.md'), 'utf8');
const links = [...worksheet.matchAll(/^`#(.*)S`$/gm)].map(([, link]) => link + seed);
let answers;

test.beforeAll(() => {
  [{ answers }] = cliJson('worksheet', seed);
});

test('the key has an answer for each question of the worksheet', () => {
  const numbers = [...worksheet.matchAll(/^(\d+)\. /gm)].map(([, number]) => Number(number));
  assert.deepEqual(
    numbers,
    answers.map((_, i) => i + 1),
  );
});

test('the key agrees with what a student sees at the worksheet’s links', async ({ openApp }) => {
  const app = await openApp('tab=lessons', reducedMotion);
  /** Opens link `index` at a step, and checks that the answer quotes these facts. */
  const assertAnswerMatches = async (question, index, at, state, ...names) => {
    await app.navigate('tab=lessons');
    await app.waitForFacts({ lessons: 7 });
    await app.navigate(links[index].replace(/at=\w+/, `at=${at}`));
    const facts = await app.waitForFacts({ state });
    assert.ok(!(await app.getIds()).includes('notice'), 'all of the link was used');
    for (const name of names) {
      const fact = facts[name].replace(/[“”%]/g, '');
      assert.ok(
        answers[question - 1].includes(fact),
        `${name} is ${fact}, but the key says: ${answers[question - 1]}`,
      );
    }
  };
  await assertAnswerMatches(1, 0, 1, 'paused', 'cost', 'centre 1', 'centre 2');
  await assertAnswerMatches(2, 0, 2, 'paused', 'centre 1', 'centre 2');
  await assertAnswerMatches(4, 1, 'end', 'ended', 'cost', 'corrected Rand', 'misclassified');
  await assertAnswerMatches(8, 2, 2, 'paused', 'parents drawn');
  await assertAnswerMatches(9, 2, 'end', 'ended', 'best cost');
  await assertAnswerMatches(11, 3, '3.0.1', 'paused', 'picked', 'q');
  await assertAnswerMatches(12, 3, '3.0.2', 'paused', 'picked', 'relevance', 'redundancy');
  await assertAnswerMatches(13, 3, '3.2.0', 'paused', 'quality');
  await assertAnswerMatches(14, 4, 'end', 'ended', 'leader', 'mean quality');
  await assertAnswerMatches(15, 5, 'end', 'finished', 'leader mean', 'runner-up mean');
});
