// A synthetic survey with planted groups.

export const agreementScale = ['Strongly disagree', 'Disagree', 'Neutral', 'Agree', 'Strongly agree'];

export const surveyQuestions = [
  'cycle to the campus on most days if there were a protected lane all the way from my home',
  'pay more for parking if the money were spent on making the evening buses more frequent',
  'rather attend a lecture online than spend more than half an hour travelling to it',
  'share a car with other students from my neighbourhood if an app arranged it for us',
  'move closer to the campus even if that meant a smaller room or a higher rent',
  'use the train more often if a student season ticket also covered the local buses',
  'walk home after dark if the paths through the park were lit and patrolled',
  'choose my courses so that I have to come in on as few days of the week as possible',
].map((text) => `How far do you agree? I would ${text}.`);

/** Returns CSV with the questions and then "Faculty". With a `groupCount` of 1, the columns are independent. */
export function makeSurveyCsv({ rowCount, groupCount }) {
  let state = 12345;
  const nextInt = (count) => Math.floor(((state = (state * 48271) % 2147483647) / 2147483647) * count);
  const rows = Array.from({ length: rowCount }, (_, row) => {
    const answers = surveyQuestions.map((_, column) => {
      if (groupCount === 1 || nextInt(5) === 0) return agreementScale[nextInt(5)];
      return agreementScale[((row + column) % groupCount === 0 ? 3 : 0) + nextInt(2)];
    });
    return [...answers, ['Arts', 'Science', 'Law'][nextInt(3)]];
  });
  return [[...surveyQuestions, 'Faculty'], ...rows].map((row) => `${row.join(',')}\n`).join('');
}
