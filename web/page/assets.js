// Loads the site's files: over HTTP, or from the page itself in the single-file build.

/** From the page's script tag: a hash of the whole site, and the JSON map from each file's name to its hashed URL. */
export const { buildHash, manifest } = document.currentScript?.dataset ?? {};
/** @type {Record<string, string>} */
const urls = JSON.parse(manifest ?? '{}');

export const isSingleFile = buildHash === undefined;

/**
 * @param {string} name A path in the site, such as `data/iris.csv`.
 * @returns {Promise<Blob>}
 */
export async function loadAsset(name) {
  const path = name.split('/').map(encodeURIComponent).join('/');
  if (isSingleFile) {
    const element = /** @type {HTMLElement} */ (document.getElementById(`asset:${path}`));
    const text = atob(element.textContent ?? '');
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).blob();
  }
  let remedy = 'Check the connection and try again.';
  try {
    const response = await fetch(urls[path]);
    if (response.status === 404) remedy = 'The site may have been updated. Reload the page.';
    if (!response.ok) throw new Error(`status ${response.status}`);
    return await response.blob();
  } catch (cause) {
    throw new Error(`Could not download ${name}. ${remedy}`, { cause });
  }
}

/** @param {string} name */
export const loadJson = async (name) => JSON.parse(await (await loadAsset(name)).text());

/** @param {string} name */
export const loadModule = async (name) => WebAssembly.compile(await (await loadAsset(name)).arrayBuffer());
