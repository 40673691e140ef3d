// Parses the arguments and runs the command, in a worker thread.
// Each file in commands/ is one command; a flag that it does not declare is a setting.
import fs from 'node:fs';
import { parseArgs } from 'node:util';
import { workerData } from 'node:worker_threads';
import { InputError, makeInputError } from '../api/errors.js';
import { printLine } from './main-thread.js';
import { escapeForTerminal, serializeJson, formatTable } from './output.js';

/**
 * @typedef {object} Flag
 * @property {string} [value] What stands for its value in the help, such as `N`. A switch has none.
 * @property {string} help
 *
 * @typedef {object} Arguments
 * @property {string[]} operands
 * @property {Record<string, string>} flags The declared flags that were given; a switch is 'on'.
 * @property {Record<string, string>} settings The other flags.
 *
 * @typedef {object} Command
 * @property {string} operands For the help, such as `DATA...`; it also fixes how many are taken.
 * @property {string} summary
 * @property {Record<string, Flag>} flags
 * @property {boolean} [takesSettings]
 * @property {(args: Arguments) => Promise<{ json: unknown, text: string, exitCode?: number }>} run
 */

const commandNames = fs
  .readdirSync(new URL('commands', import.meta.url))
  .map((file) => file.replace(/\.js$/, ''));

/** @type {Record<string, Flag>} */
const commonFlags = { json: { help: 'Print JSON instead of a table' }, help: { help: 'Print this help' } };

/**
 * @param {string} name
 * @returns {Promise<Command>}
 */
const loadCommand = async (name) => (await import(`./commands/${name}.js`)).default;

async function formatOverview() {
  const commands = await Promise.all(commandNames.map(loadCommand));
  const rows = commands.map((command, i) => [`${commandNames[i]} ${command.operands}`, command.summary]);
  return [
    'Usage: formicarium COMMAND [flags]',
    formatTable(['Command', 'What it does'], rows),
    'DATA is a file or the id of a bundled data set. `formicarium COMMAND --help` lists its flags.',
  ].join('\n\n');
}

/**
 * @param {string} name
 * @param {Command} command
 */
function formatHelp(name, command) {
  const flags = Object.entries({ ...command.flags, ...commonFlags });
  const rows = flags.map(([flag, about]) => [`--${flag} ${about.value ?? ''}`, about.help]);
  if (command.takesSettings)
    rows.push(['--SETTING VALUE', 'Any setting that `formicarium methods METHOD` lists']);
  const usage = `Usage: formicarium ${name} ${command.operands}`;
  return [usage, command.summary, formatTable(['Flag', 'Meaning'], rows)].join('\n\n');
}

/**
 * @param {string} name
 * @param {Command} command
 * @param {string[]} args
 * @returns {Arguments}
 */
function parseArguments(name, command, args) {
  const declared = new Map(Object.entries({ ...command.flags, ...commonFlags }));
  const isSwitch = (/** @type {string} */ flag) => declared.has(flag) && !declared.get(flag)?.value;
  const seen = args.flatMap((arg) => /^--([^=]+)/.exec(arg)?.[1] ?? []);
  /** @type {Record<string, { type: 'boolean' | 'string' }>} */
  const options = Object.fromEntries(
    seen.map((flag) => [flag, { type: isSwitch(flag) ? 'boolean' : 'string' }]),
  );
  /** @type {Arguments} */
  const parsed = { operands: [], flags: {}, settings: {} };
  for (const token of parseArgs({ args, options, strict: false, tokens: true }).tokens) {
    if (token.kind === 'positional') parsed.operands.push(token.value);
    if (token.kind !== 'option') continue;
    if (!declared.has(token.name) && !(command.takesSettings && token.rawName.startsWith('--'))) {
      throw makeInputError(
        'unknownFlag',
      )`${name} has no flag ${token.rawName}. See \`formicarium ${name} --help\`.`;
    }
    if (isSwitch(token.name) && token.value !== undefined)
      throw makeInputError('invalidFlagValue')`${token.rawName} takes no value.`;
    const value = isSwitch(token.name) ? 'on' : token.value;
    if (value === undefined || (!token.inlineValue && value.startsWith('--'))) {
      throw makeInputError('invalidFlagValue')`${token.rawName} needs a value.`;
    }
    (declared.has(token.name) ? parsed.flags : parsed.settings)[token.name] = value;
  }
  const words = command.operands.split(' ').filter(Boolean);
  const minOperandCount = words.filter((word) => !word.startsWith('[')).length;
  const maxOperandCount = command.operands.includes('...') ? Infinity : words.length;
  if (
    !parsed.flags.help &&
    (parsed.operands.length < minOperandCount || parsed.operands.length > maxOperandCount)
  ) {
    throw makeInputError(
      'invalidOperands',
    )`Usage: formicarium ${name} ${command.operands} [flags]. Add --help for more.`;
  }
  return parsed;
}

/** @param {string[]} argv */
async function main([name, ...args]) {
  if (name === undefined || ['help', '--help', '-h'].includes(name)) return formatOverview();
  if (name === '--version') return (await import('../api/version.js')).version;
  if (!commandNames.includes(name))
    throw makeInputError(
      'unknownCommand',
    )`There is no command "${name}". Choose from ${commandNames.join(', ')}.`;
  const command = await loadCommand(name);
  const parsed = parseArguments(name, command, args);
  if (parsed.flags.help) return formatHelp(name, command);
  const { json, text, exitCode } = await command.run(parsed);
  process.exitCode = exitCode;
  return parsed.flags.json ? serializeJson(json) : text;
}

try {
  const output = await main(workerData);
  await printLine('stdout', typeof output === 'string' ? [output] : output);
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  await printLine('stderr', [`formicarium: ${escapeForTerminal(error.message)}`]);
  process.exitCode = 2;
}
