// Reads and writes the browser's storage directly.

/** All of IndexedDB, sessionStorage, localStorage, the cookies and the caches' URLs, as text. */
export const dumpStorage = (page) =>
  page.evaluate(async () => {
    const getResult = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const records = [];
    for (const { name } of await indexedDB.databases()) {
      const database = await getResult(indexedDB.open(name));
      for (const store of database.objectStoreNames)
        records.push(...(await getResult(database.transaction(store).objectStore(store).getAll())));
    }
    const cachedUrls = [];
    for (const name of await caches.keys())
      cachedUrls.push(...(await (await caches.open(name)).keys()).map(({ url }) => url));
    const decodeBytes = (_, value) =>
      value instanceof ArrayBuffer ? new TextDecoder().decode(value) : value;
    const historyUrls = navigation.entries().map(({ url }) => url);
    return {
      records: records.map((record) => JSON.stringify(record, decodeBytes)),
      other: JSON.stringify([sessionStorage, localStorage, document.cookie, cachedUrls, historyUrls]),
    };
  });

/** Creates the database in `json`, a dump in which each `iv` and `bytes` is base64. */
export const loadDatabase = (page, json) =>
  page.evaluate(async (text) => {
    const decodeBase64 = (value) => Uint8Array.from(atob(value), (character) => character.charCodeAt(0));
    const { name, version, labels, pieces } = JSON.parse(text, (key, value) =>
      key === 'iv' ? decodeBase64(value) : key === 'bytes' ? decodeBase64(value).buffer : value,
    );
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = () => {
      const labelStore = request.result.createObjectStore('labels', { keyPath: 'id' });
      const pieceStore = request.result.createObjectStore('pieces');
      for (const label of labels) labelStore.put(label);
      for (const { key, value } of pieces) pieceStore.put(value, key);
    };
    await new Promise((resolve, reject) => Object.assign(request, { onsuccess: resolve, onerror: reject }));
    request.result.close();
  }, json);
