// The messages between the page and its workers.
/** @import { Operations } from '#protocol' */
/** @import { Input } from '../api/messages.js' */
/** @import { PageOperationTable } from './user-data/worker-operations.js' */

/**
 * @typedef {keyof Operations | keyof PageOperationTable} WorkerOperation
 * @typedef {{ handle: string, reading?: string, blob: Blob, options: import('../api/read.js').ReadOptions,
 *   schema?: import('../api/schema.js').TableSchema }} TableSource
 */

/**
 * @template {WorkerOperation} Name
 * @typedef {Name extends keyof Operations ? Input<Operations[Name]['request']>
 *   : Name extends keyof PageOperationTable ? Parameters<PageOperationTable[Name]>[1] : never} WorkerRequest
 */

/**
 * @template {WorkerOperation} Name
 * @typedef {Name extends keyof Operations ? Operations[Name]['reply']
 *   : Name extends keyof PageOperationTable ? Awaited<ReturnType<PageOperationTable[Name]>> : never} WorkerReply
 */

/**
 * @typedef {{ module: WebAssembly.Module, opening: boolean }} StartMessage
 * @typedef {{ operation: WorkerOperation, request: object, table?: TableSource }} RequestMessage
 * @typedef {StartMessage | RequestMessage | { releasePrefix: string }} MessageToWorker
 *
 * @typedef {{ progress: number } | { reply: unknown, memory: number }
 *   | { error: import('../api/errors.js').SerializedError }} MessageFromWorker
 */

/** The name of the error with which a worker reports that its script lacks the workbook reader. */
export const workbookReaderError = 'WorkbookReaderError';
