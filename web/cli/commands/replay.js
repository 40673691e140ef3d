import { InputError, makeInputError } from '../../api/errors.js';
import { replay } from '../../api/save.js';
import { showStage } from '../main-thread.js';
import { escapeForTerminal } from '../output.js';

/**
 * Returns an InputError as a result, so that one invalid file does not prevent replaying the others.
 * @param {string} file
 */
async function replayFile(file) {
  try {
    return { file, ...(await replay(file)) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { file, reproduced: false, error: error.message };
  }
}

/** @param {Awaited<ReturnType<typeof replayFile>>} outcome */
function formatOutcome(outcome) {
  if ('error' in outcome) return [`${outcome.file}: UNREADABLE. ${outcome.error}`];
  const { file, reproduced, difference, notes, data, method, settings, result } = outcome;
  const origin = data.bundled ? 'bundled' : 'embedded';
  const objectives = result.runs.map((run) => Number(run.objective));
  const resultText = result.labels
    ? `Lowest cost ${Number(objectives.reduce((a, b) => Math.min(a, b)).toPrecision(7))}.`
    : `First run's features: ${/** @type {string[]} */ (result.runs[0].features).join(', ')}.`;
  return [
    `${file}: ${reproduced ? 'reproduced.' : `NOT REPRODUCED. ${difference}`}`,
    `  ${method} on ${data.name} (${origin}, ${data.rows} rows, ${data.features} features), seed ${settings.seed ?? 1}. ${resultText}`,
    ...notes.map((note) => `  ${note}`),
  ];
}

/** @type {import('../dispatch.js').Command} */
export default {
  operands: 'FILE...',
  summary: 'Rerun saved work, and say whether its result is reproduced',
  flags: {},
  async run({ operands }) {
    const files = [];
    for (const file of operands) {
      showStage(`Replaying file ${files.length + 1} of ${operands.length}`);
      files.push(await replayFile(file));
    }
    const [first] = files;
    if (files.length === 1 && 'error' in first)
      throw makeInputError('unreadableWork')`${first.file}: ${first.error}`;
    const reproduced = files.every((outcome) => outcome.reproduced);
    const exitCode = files.some((outcome) => 'error' in outcome) ? 2 : reproduced ? 0 : 1;
    return {
      json: { reproduced, files },
      text: files.flatMap(formatOutcome).map(escapeForTerminal).join('\n'),
      exitCode,
    };
  },
};
