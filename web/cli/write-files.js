// The one way in which commands write files.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { InputError, makeInputError } from '../api/errors.js';
import { registerTemporaryFile } from './main-thread.js';

/**
 * @typedef {object} WriteOptions
 * @property {boolean} force Replace files that exist.
 * @property {string[]} inputFiles These are never replaced.
 * @property {boolean} [createDirectories]
 *
 * @typedef {(fileIndex: number, chunk: string | Uint8Array) => void} AppendChunk
 */

/** @param {string} file */
const resolvePath = (file) => (fs.existsSync(file) ? fs.realpathSync(file) : path.resolve(file));

/**
 * Whether `file` is a device or a pipe, which is written directly because it cannot be replaced.
 * @param {string} file
 */
function isStream(file) {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  return (
    /^\/dev\/(stdout$|stderr$|fd\/)/.test(file) || Boolean(stats?.isCharacterDevice() || stats?.isFIFO())
  );
}

/**
 * Runs `action`, and turns a system error into an InputError that names `file`.
 * @template Result
 * @param {string} file
 * @param {() => Result} action
 */
function reportWriteErrors(file, action) {
  try {
    return action();
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw makeInputError('fileUnwritable')`Cannot write "${file}": ${/** @type {Error} */ (error).message}`;
  }
}

/**
 * @param {string} file
 * @param {string[]} reservedFiles The inputs and the other destinations.
 * @param {WriteOptions} options
 */
function checkDestination(file, reservedFiles, { force, createDirectories }) {
  if (isStream(file)) return;
  const target = resolvePath(file);
  if (reservedFiles.some((other) => resolvePath(other) === target)) {
    throw makeInputError(
      'invalidDestination',
    )`"${file}" is already the data or another export of this command. Choose another name.`;
  }
  let directory = path.dirname(target);
  while (createDirectories && !fs.existsSync(directory)) directory = path.dirname(directory);
  const stats = fs.statSync(target, { throwIfNoEntry: false });
  if (!fs.existsSync(directory) || stats?.isDirectory() || file.endsWith(path.sep)) {
    throw makeInputError('fileUnwritable')`Cannot write "${file}": name a file in a directory that exists.`;
  }
  if (stats && !force)
    throw makeInputError(
      'fileExists',
    )`${file} exists. Choose another destination, or replace it with --force.`;
  fs.accessSync(directory, fs.constants.W_OK);
  if (stats) fs.accessSync(target, fs.constants.W_OK);
}

/**
 * Opens a temporary file beside `file`, with the permissions of the file that it will replace.
 * @param {string} file
 */
function openOutput(file) {
  if (isStream(file)) return { descriptor: fs.openSync(file, 'a'), target: file };
  const target = resolvePath(file);
  const temporaryFile = path.join(path.dirname(target), `.formicarium-${randomUUID()}.tmp`);
  registerTemporaryFile(temporaryFile);
  fs.mkdirSync(path.dirname(target), { recursive: true });
  const mode = fs.statSync(target, { throwIfNoEntry: false })?.mode;
  return { descriptor: fs.openSync(temporaryFile, 'wx', mode), target, temporaryFile };
}

/**
 * Checks every destination, runs `produce`, and renames the finished files into position. A file to which
 * `produce` appends nothing is not written. If `produce` fails, no destination changes.
 * @template Result
 * @param {string[]} files
 * @param {WriteOptions} options
 * @param {(append: AppendChunk) => Promise<Result>} produce
 */
export async function writeFiles(files, options, produce) {
  const checkDestinations = () =>
    files.forEach((file, i) =>
      reportWriteErrors(file, () =>
        checkDestination(file, [...options.inputFiles, ...files.slice(0, i)], options),
      ),
    );
  checkDestinations();
  /** @type {Map<number, ReturnType<typeof openOutput>>} */
  const outputs = new Map();
  let result;
  try {
    result = await produce((fileIndex, chunk) =>
      reportWriteErrors(files[fileIndex], () => {
        const output = outputs.get(fileIndex) ?? openOutput(files[fileIndex]);
        outputs.set(fileIndex, output);
        fs.writeFileSync(output.descriptor, chunk);
      }),
    );
  } finally {
    // The main thread removes the temporary files that are not renamed.
    for (const [i, { descriptor }] of outputs) reportWriteErrors(files[i], () => fs.closeSync(descriptor));
  }
  // A destination may have appeared during the work.
  checkDestinations();
  for (const [i, { temporaryFile, target }] of outputs) {
    if (temporaryFile) reportWriteErrors(files[i], () => fs.renameSync(temporaryFile, target));
  }
  return result;
}
