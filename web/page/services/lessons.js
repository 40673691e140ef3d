// The lessons: those that come with the site, and those that a teacher drops on the page.
import { loadJson } from '../assets.js';
import { emit } from '../events.js';
import { validateLesson } from '../lesson-schema.js';
import { parseLink } from '../link.js';
import { saveFile, saveAsset } from './files.js';

/** By id. @type {Map<string, import('../lesson-schema.js').Lesson>} */
const lessons = new Map();

export async function start() {
  for (const lesson of await loadJson('lessons.json')) lessons.set(lesson.id, lesson);
}

export const listLessons = () =>
  [...lessons.values()].map((lesson) => ({
    ...lesson,
    stops: lesson.stops.map((step) => ({ ...step, link: parseLink(step.link) })),
  }));

/**
 * Adds a teacher's lesson to the list, in place of one with the same title, and starts it.
 * @param {any} lesson
 */
export function addLesson(lesson) {
  validateLesson(lesson);
  const id = `own ${lesson.title}`;
  lessons.set(id, { ...lesson, id });
  emit('lessons', listLessons());
  emit('link', { tab: 'lessons', lesson: id });
}

/** Saves the first lesson, as a template. */
export function saveExample() {
  const [{ title, summary, stops }] = lessons.values();
  saveFile({
    name: 'lesson.json',
    content: JSON.stringify({ title, summary, stops }, null, 2),
    type: 'application/json',
  });
}

export const saveWorksheet = () => saveAsset('worksheet.md');
