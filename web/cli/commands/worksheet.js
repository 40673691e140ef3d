import { parseInteger } from '../../api/settings.js';
import { makeAnswerKey } from '../answer-key.js';
import { showStage } from '../main-thread.js';

/** @type {import('../dispatch.js').Command} */
export default {
  operands: 'SEED...',
  summary: "Print the lab worksheet's answer key for each student's seed",
  flags: {},
  async run({ operands }) {
    const keys = [];
    for (const seed of operands.map((operand) => Number(parseInteger('A seed', operand)))) {
      showStage(`Computing answer key ${keys.length + 1} of ${operands.length}`);
      keys.push({ seed, answers: await makeAnswerKey(seed) });
    }
    const sheets = keys.map(({ seed, answers }) =>
      [
        `Answer key for seed ${seed}`,
        ...answers.map((answer, i) => `${String(i + 1).padStart(2)}. ${answer}`),
      ].join('\n'),
    );
    return { json: keys, text: sheets.join('\n\n') };
  },
};
