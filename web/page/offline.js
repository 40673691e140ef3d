// Registers the service worker, after the first view has finished downloading.
import { buildHash, isSingleFile } from './assets.js';
import { emit } from './events.js';
import { diagnostics } from './diagnostics.js';

/** Requests that this origin's storage is not evicted. The browser may deny it. */
export function requestPersistentStorage() {
  navigator.storage?.persist?.().catch(() => {});
}

/** The service worker replies if its build hash differs. A service worker of a site in a parent directory is ignored. */
function reportBuildHash() {
  const { controller } = navigator.serviceWorker;
  if (controller?.scriptURL === new URL('keeper.js', location.href).href) controller.postMessage(buildHash);
}

export async function registerServiceWorker() {
  if (isSingleFile || !('serviceWorker' in navigator)) return;
  for (let attempt = 0; attempt < 20 && !diagnostics.facts.at; attempt++)
    await new Promise((resolve) => setTimeout(resolve, 500));
  navigator.serviceWorker.onmessage = () =>
    emit('notice', 'A new version is ready. Reload the page to use it.');
  navigator.serviceWorker.oncontrollerchange = reportBuildHash;
  reportBuildHash();
  // Firefox would show every visitor a permission prompt, so there it waits for "Keep on this computer".
  if (!navigator.userAgent.includes('Firefox')) requestPersistentStorage();
  // Registration fails in private windows and some iframes; the next visit then needs the network.
  navigator.serviceWorker.register('keeper.js', { updateViaCache: 'none' }).catch(() => {});
}
