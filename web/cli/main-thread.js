// What a command, in its worker thread, asks of the main thread (formicarium.js).
import { parentPort } from 'node:worker_threads';

/**
 * @typedef {object} Message
 * @property {'progress' | 'temporaryFile' | 'abortable' | 'finished' | 'stdout' | 'stderr'} type
 * @property {string} text
 */

const chunkLength = 1 << 18;

/**
 * @param {Message['type']} type
 * @param {string} [text]
 */
const postMessage = (type, text = '') => parentPort?.postMessage({ type, text });

let stageName = 'Working';
let stagePercent = -1;

/**
 * Sets the text of the progress line.
 * @param {string} name
 */
export function showStage(name) {
  stageName = name;
  stagePercent = -1;
  postMessage('progress', name);
}

/** @param {number} fraction Of the current stage, from 0 to 1. */
export function showProgress(fraction) {
  const percent = Math.floor(100 * fraction);
  if (percent !== stagePercent) postMessage('progress', `${stageName}: ${percent}%`);
  stagePercent = percent;
}

/**
 * Has `file` removed if the command is interrupted or crashes.
 * @param {string} file
 */
export const registerTemporaryFile = (file) => postMessage('temporaryFile', file);

/** Ends the progress line. From then on a signal ends the process immediately. */
export const finishWork = () => postMessage('finished');

/** A signal that Ctrl+C aborts. The command must then call `finishWork` promptly, or it is terminated. */
export function createInterruptSignal() {
  const controller = new AbortController();
  parentPort?.on('message', (message) => message === 'abort' && controller.abort());
  parentPort?.unref();
  postMessage('abortable');
  return controller.signal;
}

/**
 * Resolves to whether `stream` is still open, once `text` is written.
 * @param {'stdout' | 'stderr'} stream
 * @param {string} text
 * @returns {Promise<boolean>}
 */
function writeChunk(stream, text) {
  return new Promise((resolve) => {
    const handleReply = (/** @type {string} */ reply) => {
      if (reply === 'abort') return;
      parentPort?.off('message', handleReply).unref();
      resolve(reply === 'written');
    };
    parentPort?.on('message', handleReply).ref();
    postMessage(stream, text);
  });
}

/**
 * Prints `fragments` and a line end, one bounded chunk at a time.
 * @param {'stdout' | 'stderr'} stream
 * @param {Iterable<string>} fragments
 */
export async function printLine(stream, fragments) {
  finishWork();
  let chunk = '';
  for (const fragment of fragments) {
    chunk += fragment;
    if (chunk.length < chunkLength) continue;
    if (!(await writeChunk(stream, chunk))) return;
    chunk = '';
  }
  await writeChunk(stream, `${chunk}\n`);
}
