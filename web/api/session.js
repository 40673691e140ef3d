// The one engine that the API's functions share, in the calling thread.
import { loadBytes } from '#files';
import { startEngine } from './engine.js';

const engine = await startEngine(await WebAssembly.compile(await loadBytes('engine.wasm')));

/** @type {((fraction: number) => void) | undefined} */
let progressListener;

/**
 * Sets the listener for the progress of requests and runs that have none of their own.
 * @param {(fraction: number) => void} listener
 */
export function setProgressListener(listener) {
  progressListener = listener;
}

/** @type {import('./messages.js').ForwardingCall} */
export const forwardCall = (operation, request, onProgress = progressListener, onChunk = undefined) =>
  engine.call(operation, request, onProgress, onChunk);

/** @type {import('./messages.js').Call} */
export const call = forwardCall;

const progressIntervalMs = 100;

let handleCount = 0;
const handleFinalizer = new FinalizationRegistry((/** @type {string} */ handle) =>
  call('release', { handle }),
);

/** An object in the memory of the engine. It is freed by `close()`, or some time after it is unreachable. */
export class EngineResource {
  /** @param {string} kind */
  constructor(kind) {
    /** Its key in the engine. */
    this.handle = `${kind} ${++handleCount}`;
    handleFinalizer.register(this, this.handle);
  }

  close() {
    call('release', { handle: this.handle });
  }
}

/** An algorithm in progress, which the caller advances. */
export class Run extends EngineResource {
  done = false;
  /** From 0 to 1. */
  progress = 0;

  constructor() {
    super('run');
  }

  /**
   * Takes one step, and more until `milliseconds` have elapsed.
   * @param {number} [milliseconds]
   * @returns {this}
   */
  step(milliseconds = 0) {
    ({ done: this.done, progress: this.progress } = call('stepRun', { run: this.handle, milliseconds }));
    return this;
  }

  /**
   * @param {(fraction: number) => void} [onProgress]
   * @returns {this}
   */
  finish(onProgress = progressListener) {
    while (!this.step(progressIntervalMs).done) onProgress?.(this.progress);
    return this;
  }
}
