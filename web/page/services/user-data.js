// Imports, changes, persists and exports the user's tables. The implementation is in ../user-data/.
import { getBanner } from '../user-data/banners.js';
import { listenForFiles } from '../user-data/file-input.js';
import { openFiles } from '../user-data/file-import.js';
import { restoreTables } from '../user-data/table-registry.js';
import { getPreferences } from './screen.js';
import { catalogueLoaded } from './tables.js';

export { cancelJob, listBanners } from '../user-data/banners.js';
export { exportFiles } from '../user-data/exports.js';
export { getReadOptions, changeReadOptions } from '../user-data/file-import.js';
export { persistTable, getPersistenceState, closeTable } from '../user-data/table-registry.js';

/** @param {import('#protocol').BannerResponse & { banner: import('../user-data/banners.js').Topic }} request */
export function runBannerAction({ banner, action, options }) {
  if (options) getBanner(banner)?.retry?.(options);
  else getBanner(banner)?.actions?.[action]?.run();
}

export async function start() {
  // The embedded page has no Data tab.
  if (getPreferences().embedded) return;
  await catalogueLoaded;
  await restoreTables();
  listenForFiles(openFiles);
}
