// Diagnostic values, exposed as `window.formicarium`, for tests and benchmarks.

export const diagnostics = {
  /** The number of frames rendered. */
  frames: 0,
  /** Values reported by the active tab, by name. @type {Record<string, string>} */
  facts: {},
  /** The number of pending worker requests and storage writes. */
  requests: 0,
  getViewMemory: () => 0,
  /** Each worker's WebAssembly memory, in bytes. @type {Record<string, number>} */
  workerMemory: {},
  crashed: false,
};

Object.assign(window, { formicarium: diagnostics });
