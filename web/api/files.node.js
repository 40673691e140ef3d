// Where the API finds files under Node.
import { openAsBlob } from 'node:fs';
import fs from 'node:fs/promises';
import { makeInputError } from './errors.js';

/**
 * One of the package's own files, by its path in the site: `engine.wasm` or `data/iris.csv`.
 * @param {string} name
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export function loadBytes(name) {
  const directory = name.endsWith('.wasm') ? '../../build/wasm/modules/' : '../../assets/';
  return fs.readFile(new URL(directory + name, import.meta.url));
}

/**
 * A user's file, by its path; or null if there is none.
 * @param {string} location
 * @returns {Promise<Blob | null>}
 */
export async function loadUserFile(location) {
  try {
    // A regular file is read lazily, so that one past the limit is rejected by its size alone.
    return (await fs.stat(location)).isFile()
      ? await openAsBlob(location)
      : new Blob([await fs.readFile(location)]);
  } catch (error) {
    const { code, message } = /** @type {NodeJS.ErrnoException} */ (error);
    if (code === 'ENOENT') return null;
    throw makeInputError('fileUnreadable')`Cannot read ${location}: ${message}`;
  }
}
