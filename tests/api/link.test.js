import assert from 'node:assert/strict';
import { test } from 'node:test';
import { validateLesson } from '../../web/page/lesson-schema.js';
import { formatLink, omitPosition, parseLink } from '../../web/page/link.js';

test('formatLink writes the leading keys first, the settings in their given order, and the position last', () => {
  const link = {
    at: '3.0.1',
    seed: '7',
    preset: 'teaching',
    method: 'gcaco',
    ants: '5',
    data: 'wine',
    tab: 'ants',
  };
  assert.equal(
    formatLink(link, '1.2.3'),
    '#v=1.2.3&tab=ants&data=wine&method=gcaco&preset=teaching&seed=7&ants=5&at=3.0.1',
  );
});

test('formatLink replaces the version, and escapes plus signs and spaces', () => {
  assert.equal(
    formatLink({ v: '0.0.1', method: 'gfkm+', lesson: 'own My lesson' }, '1.2.3'),
    '#v=1.2.3&method=gfkm%2B&lesson=own%20My%20lesson',
  );
});

test('parseLink accepts a URL or a fragment, and reads an unescaped plus sign literally', () => {
  for (const prefix of ['', '#', 'https://example.org/site/?embed#'])
    assert.deepEqual(parseLink(`${prefix}method=gfkm+&k=4`), { method: 'gfkm+', k: '4' });
  assert.deepEqual(parseLink(''), {});
});

test('parseLink keeps an invalid escape as text, and the last value of a repeated key', () => {
  assert.deepEqual(parseLink('#data=100%&k=2&k=3&hide'), { data: '100%', k: '3', hide: '' });
});

test('parseLink inverts formatLink for every pair of special characters', () => {
  const characters = [...' +%#&=?/,;"\n身é😀', '%20'];
  for (const text of characters.flatMap((first) => characters.map((second) => first + second))) {
    const link = { v: '1.2.3', data: text, [text]: 'value' };
    assert.deepEqual(parseLink(formatLink(link, link.v)), link);
  }
});

test('omitPosition removes only `at`', () => {
  assert.deepEqual(omitPosition({ tab: 'ants', at: 'end', seed: '2' }), { tab: 'ants', seed: '2' });
});

test('validateLesson names the first invalid stop and key', () => {
  const stop = { link: 'tab=ants', text: 'Look.' };
  const makeLesson = (secondStop) => ({ title: 'Mine', stops: [stop, secondStop] });
  validateLesson({ ...makeLesson({ ...stop, choices: ['Yes'], point: 'graph' }), author: 'extra key' });
  for (const [lesson, reason] of [
    [{ stops: [stop] }, 'it has no "title"'],
    [{ title: ' ', stops: [stop] }, 'it has no "title"'],
    [{ title: 'Mine', stops: [] }, '"stops" must be a list of one or more stops'],
    [{ title: 'Mine', stops: 'tab=ants' }, '"stops" must be a list of one or more stops'],
    [makeLesson(null), 'stop 2 has no "link"'],
    [makeLesson({ ...stop, link: 7 }), 'stop 2 has no "link"'],
    [makeLesson({ link: 'tab=ants' }), 'stop 2 has no "text"'],
    [makeLesson({ ...stop, link: 'https://example.org/#lesson=ants' }), 'the link of stop 2 opens a lesson'],
    [makeLesson({ ...stop, choices: ['Yes', ''] }), 'the "choices" of stop 2 must be a list of texts'],
    [makeLesson({ ...stop, choices: 'Yes' }), 'the "choices" of stop 2 must be a list of texts'],
  ])
    assert.throws(() => validateLesson(lesson), { message: `This lesson cannot be used: ${reason}.` });
});
