// Types and conversions for the messages of src/protocol. '#protocol' declares each struct as C++ encodes it.
/** @import { Operations } from '#protocol' */

/** @typedef {Int8Array | Uint8Array | Int16Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array} NumericArray */

/**
 * What C++ decodes as a `T`: any field may be absent or null, and any list of numbers will do.
 * @template T
 * @typedef {T extends NumericArray ? ArrayLike<number> : T extends (infer Item)[] ? (Input<Item> | null | undefined)[]
 *   : T extends object ? { [Key in keyof T]?: Input<T[Key]> | null } : T} Input
 */

/**
 * The keys of `Given`, at any depth, that `Expected` lacks. TypeScript's own check for excess keys skips
 * variables and spreads.
 * @template Given, Expected
 * @typedef {Expected extends NumericArray | string | number | boolean | null ? never
 *   : Given extends (infer Item)[] ? (Expected extends (infer ExpectedItem)[] ? UnknownKeys<Item, ExpectedItem> : never)
 *   : Given extends object
 *     ? { [Key in keyof Given]-?: Key extends keyof Expected ? UnknownKeys<Given[Key], Expected[Key]> : Key }[keyof Given]
 *   : never} UnknownKeys
 */

/**
 * The `this` of a call: unconstrained, unless the request has keys that its struct lacks.
 * @template Keys
 * @typedef {[Keys] extends [never] ? unknown : { unknownKeys: Keys }} RejectKeys
 */

/**
 * @typedef {keyof Operations} Operation
 * @typedef {(fraction: number) => void} ProgressListener
 */

/**
 * @template {Operation} Name
 * @typedef {Input<Operations[Name]['request']>} Request
 */

/**
 * @template {Operation} Name
 * @typedef {Operations[Name]['reply']} Reply
 */

/**
 * Runs one request and returns its reply. `onChunk` receives a streamed export.
 * @typedef {<Name extends Operation, Given extends Request<Name>>(
 *   this: NoInfer<RejectKeys<UnknownKeys<Given, Operations[Name]['request']>>>, operation: Name, request?: Given,
 *   onProgress?: ProgressListener, onChunk?: (bytes: Uint8Array) => void) => Reply<Name>} Call
 */

/**
 * The same for an engine that may be in another thread.
 * @typedef {<Name extends Operation, Given extends Request<Name>>(
 *   this: NoInfer<RejectKeys<UnknownKeys<Given, Operations[Name]['request']>>>, operation: Name, request?: Given,
 *   onProgress?: ProgressListener) => Reply<Name> | Promise<Reply<Name>>} AsyncCall
 */

/**
 * Forwards a request that a `Call` has already checked.
 * @typedef {<Name extends Operation>(operation: Name, request?: object, onProgress?: ProgressListener,
 *   onChunk?: (bytes: Uint8Array) => void) => Reply<Name>} ForwardingCall
 */

/**
 * @template T
 * @typedef {T extends NumericArray ? number[]
 *   : T extends { rows: number, columns: number, values: ArrayLike<infer Cell> } ? Cell[][]
 *   : T extends object ? { [Key in keyof T]: Plain<T[Key]> } : T} Plain
 */

/**
 * @template Cell
 * @param {{ rows: number, columns: number, values: ArrayLike<Cell> }} matrix
 * @returns {Cell[][]}
 */
function splitRows({ rows, columns, values }) {
  const result = new Array(rows);
  for (let i = 0; i < rows; i++) {
    const row = (result[i] = new Array(columns));
    for (let j = 0; j < columns; j++) row[j] = values[i * columns + j];
  }
  return result;
}

/**
 * @param {unknown} value
 * @returns {unknown}
 */
function convertArrays(value) {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(convertArrays);
  if (ArrayBuffer.isView(value)) {
    const values = /** @type {NumericArray} */ (value);
    return splitRows({ rows: 1, columns: values.length, values })[0];
  }
  if (Object.keys(value).join() === 'rows,columns,values')
    return splitRows(/** @type {Parameters<typeof splitRows>[0]} */ (value));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, convertArrays(item)]));
}

/**
 * A deep copy of a reply in which a typed array is an Array, and a Matrix is an Array of rows.
 * @template T
 * @param {T} reply
 */
export const toPlain = (reply) => /** @type {Plain<T>} */ (convertArrays(reply));
