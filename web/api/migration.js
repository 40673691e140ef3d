// Upgrades what version 0.2.0 stored. It recorded the user's read options but not the inferred schema.

/**
 * Options that read a stored table as it was read then. Every later version stores the key `rulesVersion`, so
 * its options are returned unchanged.
 * @param {import('./read.js').ReadOptions} [options]
 * @returns {import('./read.js').ReadOptions}
 */
export const migrateReadOptions = (options = {}) =>
  'rulesVersion' in options ? options : { ...options, rulesVersion: 1 };
