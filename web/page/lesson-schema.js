// The format of a lesson file; docs/teaching.md describes it.
import * as v from 'valibot';
import { parseLink } from './link.js';

/**
 * @typedef {object} LessonStep
 * @property {string} link A URL, or its fragment.
 * @property {string} text
 * @property {string} [point] The id of the widget to highlight.
 * @property {string[]} [choices] Predictions, one of which the user selects to continue.
 *
 * @typedef {{ id: string, title: string, summary?: string, stops: LessonStep[] }} Lesson
 */

const textSchema = v.pipe(v.string(), v.regex(/\S/));
const stepSchema = v.object({
  link: v.pipe(
    textSchema,
    v.check((link) => !parseLink(link).lesson),
  ),
  text: textSchema,
  choices: v.optional(v.array(textSchema)),
});
const lessonSchema = v.object({ title: textSchema, stops: v.pipe(v.array(stepSchema), v.nonEmpty()) });

/** @param {v.BaseIssue<unknown>} issue */
function formatIssue({ type, path }) {
  const [lessonKey = 'title', stepIndex, stepKey = 'link'] = path?.map(({ key }) => key) ?? [];
  if (lessonKey === 'title') return 'it has no "title"';
  if (stepIndex === undefined) return '"stops" must be a list of one or more stops';
  const step = `stop ${Number(stepIndex) + 1}`;
  if (stepKey === 'choices') return `the "choices" of ${step} must be a list of texts`;
  return type === 'check' ? `the link of ${step} opens a lesson` : `${step} has no "${stepKey}"`;
}

/**
 * Throws an error that names the first invalid stop and key.
 * @param {unknown} lesson
 */
export function validateLesson(lesson) {
  const { issues } = v.safeParse(lessonSchema, lesson, { abortEarly: true });
  if (issues) throw new Error(`This lesson cannot be used: ${formatIssue(issues[0])}.`);
}
