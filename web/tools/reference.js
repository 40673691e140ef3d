// npm run reference: writes docs/settings.md from the table of methods and settings.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { methods } from '../api/methods.js';
import { formatValidValues } from '../cli/commands/methods.js';
import { root } from './toolchain.js';

/** @param {string[]} cells */
const formatRow = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;

/** @param {import('../api/methods.js').Method} method */
function formatSection({ id, label, summary, source, settings, presets }) {
  const rows = settings
    .filter((setting) => setting.id !== 'seed')
    .map((setting) =>
      formatRow([`\`${setting.id}\``, setting.initial, formatValidValues(setting), setting.help]),
    );
  const heading = [formatRow(['Setting', 'Default', 'Values', 'Meaning']), formatRow(Array(4).fill('---'))];
  const seedNote = settings.length > rows.length ? ' Takes a `seed`.' : '';
  return [
    `### \`${id}\`: ${label}`,
    `${summary}${source && ` Source: ${source}.`}${seedNote}`,
    ...(rows.length ? [[...heading, ...rows].join('\n')] : []),
    ...presets.map((preset) => `Preset \`${preset.id}\`: ${preset.help}`),
  ];
}

export function formatSettingsPage() {
  const tasks = { cluster: 'Clustering', select: 'Feature selection', classify: 'Classifiers' };
  const parts = Object.entries(tasks).flatMap(([task, title]) => [
    `## ${title}`,
    ...methods()
      .filter((method) => method.task === task)
      .flatMap(formatSection),
  ]);
  const introduction =
    'A setting has one id: `--alpha 1.5` on the command line, `alpha=1.5` in a link, and `{ alpha: 1.5 }` in the API.\n' +
    'The `seed` is 1 by default. `npm run reference` writes this page from the table that the controls and flags use.';
  return `${['# Methods and settings', introduction, ...parts].join('\n\n')}\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  fs.writeFileSync(path.join(root, 'docs/settings.md'), formatSettingsPage());
