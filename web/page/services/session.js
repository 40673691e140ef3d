// Values in sessionStorage, which survive a reload but not the tab. They are plain text, so whatever derives from a
// user's table goes through derived.js instead.

// Several copies of the site may share an origin.
export const siteName = `formicarium ${location.pathname.replace(/index\.html$/, '')}`;
const prefix = `${siteName} `;

/**
 * Returns false if storage is disabled or its quota is exceeded.
 * @param {{ key: string, value: unknown }} entry
 */
export function saveValue({ key, value }) {
  try {
    sessionStorage.setItem(prefix + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string} key
 * @returns {any} Null if `key` is absent.
 */
export function loadValue(key) {
  try {
    return JSON.parse(sessionStorage.getItem(prefix + key) ?? 'null');
  } catch {
    return null;
  }
}

/** @param {RegExp} keyPattern */
export function removeEntries(keyPattern) {
  try {
    for (const name of Object.keys(sessionStorage))
      if (name.startsWith(prefix) && keyPattern.test(name.slice(prefix.length)))
        sessionStorage.removeItem(name);
  } catch {
    // Without sessionStorage there is nothing to remove.
  }
}
