// The service worker, built as keeper.js. It caches one complete build, and activates only when every file is cached.
// An earlier build's cache is retained while a page that may use it is open.

/** @type {any} */
const scope = self;
/** web/tools/site.js prepends the definition of `self.site`. @type {{ buildHash: string, files: string[] }} */
const { buildHash, files } = scope.site;
// Several copies of the site may share an origin.
const cachePrefix = `formicarium ${scope.registration.scope} `;
const cacheName = cachePrefix + buildHash;
const pageUrl = new URL('index.html', location.href).href;

async function cacheSite() {
  const cache = await caches.open(cacheName);
  await cache.addAll(files.map((file) => new Request(file, { cache: 'no-cache' })));
  // A host may redirect index.html, and a browser will not open a page from a redirected response.
  const response = await fetch(pageUrl, { cache: 'no-cache' });
  const html = await response.text();
  if (!html.includes(buildHash))
    throw new Error(`Service worker install failed: index.html lacks build hash ${buildHash}.`);
  await cache.put(pageUrl, new Response(html, { headers: { 'content-type': 'text/html; charset=utf-8' } }));
  await scope.skipWaiting();
}

/** @param {string} url */
const isPageUrl = (url) => [pageUrl, scope.registration.scope].includes(url.split(/[?#]/)[0]);

/**
 * Replies to a page of another build. If the only open page is of this build, deletes the other builds' caches.
 * @param {{ data: string, source: any }} message `data` is the page's build hash.
 */
async function handleBuildHashReport({ data, source }) {
  if (data !== buildHash) return source.postMessage(buildHash);
  /** @type {{ id: string, url: string }[]} */
  const windows = await scope.clients.matchAll({ includeUncontrolled: true });
  const staleCacheNames = (await caches.keys()).filter(
    (name) => name.startsWith(cachePrefix) && name !== cacheName,
  );
  const { installing, waiting } = scope.registration;
  if (installing || waiting || windows.some(({ id, url }) => id !== source.id && isPageUrl(url))) return;
  await Promise.all(staleCacheNames.map((name) => caches.delete(name)));
}

/**
 * Every other file's URL holds a hash, so whichever cache has it has the right content.
 * @param {Request} request
 */
async function handleFetch(request) {
  const cached = isPageUrl(request.url)
    ? await caches.match(pageUrl, { cacheName, ignoreVary: true })
    : request.mode !== 'navigate' && (await caches.match(request, { ignoreVary: true }));
  return cached || fetch(request);
}

scope.addEventListener('install', (/** @type {any} */ event) => event.waitUntil(cacheSite()));
scope.addEventListener('activate', (/** @type {any} */ event) => event.waitUntil(scope.clients.claim()));
scope.addEventListener('message', (/** @type {any} */ event) =>
  event.waitUntil(handleBuildHashReport(event)),
);
scope.addEventListener('fetch', (/** @type {any} */ event) => event.respondWith(handleFetch(event.request)));
