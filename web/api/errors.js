// Errors that carry a code with arguments, and their transfer between threads.
/** @import { Diagnostic } from '#protocol' */

/** Invalid data or settings. Programs branch on `code`; `message` names the cause and the remedy. */
export class InputError extends Error {
  name = 'InputError';

  /**
   * @param {string} message
   * @param {Partial<Diagnostic>} [diagnostic]
   */
  constructor(message, { code = 'invalidInput', arguments: values = [] } = {}) {
    super(message);
    this.code = code;
    /** The values in `message`, in order. */
    this.arguments = values;
  }
}

/** A failure to read a file that each of `remedies` would avoid. */
export class ReadError extends InputError {
  /**
   * @param {string} message
   * @param {import('./read.js').Remedy[]} remedies
   * @param {Partial<Diagnostic>} [diagnostic]
   */
  constructor(message, remedies, diagnostic) {
    super(message, diagnostic);
    this.remedies = remedies;
  }
}

/**
 * Returns a template tag that makes an InputError whose arguments are the template's substitutions.
 * @param {string} code
 * @returns {(strings: TemplateStringsArray, ...values: unknown[]) => InputError}
 */
export const makeInputError =
  (code) =>
  (strings, ...values) => {
    const texts = values.map(String);
    return new InputError(String.raw({ raw: strings }, ...texts), { code, arguments: texts });
  };

/** @typedef {Diagnostic & { name: string, remedies?: ReadError['remedies'] }} SerializedError */

/**
 * Structured cloning drops an error's class and fields, so a worker posts this instead.
 * @param {unknown} error
 * @returns {SerializedError}
 */
export function serializeError(error) {
  const { name, message } = error instanceof Error ? error : new Error(String(error));
  if (!(error instanceof InputError)) return { name, message, code: 'internalError', arguments: [] };
  const remedies = error instanceof ReadError ? error.remedies : undefined;
  return { name, message, code: error.code, arguments: error.arguments, remedies };
}

/**
 * @param {SerializedError} error From `serializeError`, or from the engine.
 * @returns {Error}
 */
export function deserializeError({ name, message, remedies, ...diagnostic }) {
  if (remedies) return new ReadError(message, remedies, diagnostic);
  if (name === 'InputError') return new InputError(message, diagnostic);
  return Object.assign(new Error(message), diagnostic);
}

/** @param {Diagnostic[]} diagnostics */
export const getMessages = (diagnostics) => diagnostics.map(({ message }) => message);
