import { makeInputError } from '../../api/errors.js';
import { methods } from '../../api/methods.js';
import { formatTable } from '../output.js';

/**
 * What a setting takes, in a few words.
 * @param {import('../../api/methods.js').Setting} setting
 */
export function formatValidValues({ kind, valid, choices, zeroMeans }) {
  if (kind === 'choice') return choices.map(({ id }) => id).join(', ');
  if (kind === 'toggle') return 'on, off';
  if (kind === 'text') return 'text';
  return `${valid.low} to ${valid.high}${zeroMeans ? `; 0 is ${zeroMeans}` : ''}`;
}

/** @param {import('../../api/methods.js').Method} method */
function formatMethod(method) {
  const rows = method.settings.map((setting) => [
    `--${setting.id}`,
    setting.initial,
    formatValidValues(setting),
    setting.help,
  ]);
  return [
    `${method.id}: ${method.label} (${method.source})\n${method.summary}`,
    rows.length ? formatTable(['Flag', 'Default', 'Values', 'Meaning'], rows) : 'It has no settings.',
    ...method.presets.map((preset) => `--preset ${preset.id}: ${preset.help}`),
  ].join('\n\n');
}

/** @type {import('../dispatch.js').Command} */
export default {
  operands: '[METHOD]',
  summary: 'List the methods, or the settings of one',
  flags: {},
  async run({ operands: [id] }) {
    const all = methods();
    if (id === undefined) {
      const rows = all.map((method) => [method.id, method.task, method.label, method.summary]);
      return { json: all, text: formatTable(['Id', 'Task', 'Name', 'What it does'], rows) };
    }
    const method = all.find((candidate) => candidate.id === id);
    if (!method)
      throw makeInputError('unknownMethod')`There is no method "${id}". \`formicarium methods\` lists them.`;
    return { json: method, text: formatMethod(method) };
  },
};
