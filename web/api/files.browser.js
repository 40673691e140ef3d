// Where the API finds files in a browser: its bundle sits in the site's folder, beside them.

/** Each file's hashed URL, by its URL-encoded path. web/tools/site.js defines it. @type {Record<string, string>} */
const urlByPath = /** @type {any} */ (import.meta).siteManifest;

/**
 * One of the package's own files, by its path in the site: `engine.wasm` or `data/iris.csv`.
 * @param {string} name
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function loadBytes(name) {
  const response = await fetch(
    new URL(urlByPath[name.split('/').map(encodeURIComponent).join('/')], import.meta.url),
  );
  if (!response.ok) throw new Error(`Could not download ${response.url}: status ${response.status}.`);
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * A browser has no paths: callers pass a File or a Blob instead.
 * @type {(location: string) => Promise<Blob | null>}
 */
export const loadUserFile = async () => null;
