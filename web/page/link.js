// Formats and parses links: the key-value pairs in a URL's fragment. It does not access the DOM.

/** @typedef {Record<string, string>} Link */

const leadingKeys = ['v', 'tab', 'data', 'method', 'preset'];

/**
 * The sort order of `key`: `leadingKeys` first, and `at` last.
 * @param {string} key
 */
function getKeyRank(key) {
  if (leadingKeys.includes(key)) return leadingKeys.indexOf(key);
  return leadingKeys.length + (key === 'at' ? 1 : 0);
}

/**
 * Returns the fragment, with its `#`. Spaces are written as %20, because `parseLink` reads a plus sign literally.
 * @param {Link} link
 * @param {string} version The value of the key `v`.
 */
export function formatLink(link, version) {
  const pairs = Object.entries({ ...link, v: version }).sort(([a], [b]) => getKeyRank(a) - getKeyRank(b));
  return `#${new URLSearchParams(pairs)}`.replaceAll('+', '%20');
}

/**
 * An unescaped plus sign, as in `method=gfkm+`, is literal.
 * @param {string} text A URL with a fragment, or a fragment with or without its `#`.
 * @returns {Link}
 */
export function parseLink(text) {
  const fragment = text.slice(text.indexOf('#') + 1);
  return Object.fromEntries(new URLSearchParams(fragment.replaceAll('+', '%2B')));
}

/**
 * Returns `link` without its playback position, `at`.
 * @param {Link} link
 */
export const omitPosition = (link) =>
  Object.fromEntries(Object.entries(link).filter(([key]) => key !== 'at'));
