// The JavaScript API: the engine that the page runs, called directly. See docs/api/.
export { InputError, ReadError } from './errors.js';
export { version } from './version.js';
export { datasets, open, Table } from './data.js';
export * from './methods.js';
export * from './cluster.js';
export * from './select.js';
export * from './classify.js';
export * from './compare.js';
export * from './export.js';
export * from './report.js';
export * from './save.js';
