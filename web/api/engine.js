// The engine module behind one typed call. The page's workers and the API both start it here.
import createEngine from '#engine';
import { deserializeError } from './errors.js';
import { instantiate } from './instantiate.js';

/** @import { ForwardingCall, Operation, ProgressListener, Reply } from './messages.js' */

/**
 * @typedef {object} Engine
 * @property {ForwardingCall} call
 * @property {() => number} getMemoryBytes
 */

/**
 * @typedef {{ [Name in Operation]: (request: unknown) =>
 *   { reply: Reply<Name>, error?: import('./errors.js').SerializedError } }} EngineModule
 */

/**
 * @param {WebAssembly.Module} compiled
 * @param {(options: object) => Promise<EngineModule>} [create] The JavaScript that was linked with `compiled`.
 * @returns {Promise<Engine>}
 */
export async function startEngine(compiled, create = createEngine) {
  /** @type {ProgressListener | undefined} */
  let progressListener;
  /** @type {((bytes: Uint8Array) => void) | undefined} */
  let chunkListener;
  const { instance, memory } = await instantiate(create, compiled, {
    onProgress: (/** @type {number} */ fraction) => progressListener?.(fraction),
    onChunk: (/** @type {Uint8Array} */ view) => chunkListener?.(view.slice()),
  });
  return {
    call(operation, request, onProgress, onChunk) {
      progressListener = onProgress;
      chunkListener = onChunk;
      const { reply, error } = instance[operation](request);
      if (error) throw deserializeError(error);
      return reply;
    },
    getMemoryBytes: () => memory.buffer.byteLength,
  };
}
