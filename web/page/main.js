// Starts the page: the views on this thread, and the services that they call.
import createUi from '#ui';
import { instantiate } from '../api/instantiate.js';
import { loadJson, loadModule } from './assets.js';
import { showOverlay, hideOverlay } from './loading-overlay.js';
import { connectEvents, getErrorMessage } from './events.js';
import { registerServiceWorker } from './offline.js';
import { diagnostics } from './diagnostics.js';
import * as urlState from './services/url-state.js';
import * as derived from './services/derived.js';
import * as files from './services/files.js';
import * as lessons from './services/lessons.js';
import * as accessibility from './services/accessibility.js';
import * as userData from './services/user-data.js';
import * as screen from './services/screen.js';
import * as session from './services/session.js';
import * as study from './services/study.js';
import * as tables from './services/tables.js';
import * as text from './services/text.js';
import * as workers from './services/workers.js';

/** @import { AssertNever, ServiceErrors } from './service-types.js' */

/**
 * The functions that src/ui/platform/browser.cpp binds.
 * @typedef {object} UiModule
 * @property {(methods: import('#protocol').MethodSpec[]) => boolean} start
 * @property {(event: string, payload: unknown) => void} emit
 * @property {(requestId: number, succeeded: boolean, result: unknown) => void} settle
 */

/**
 * The views call these as "module.function". A module's `start`, if it has one, runs before they do.
 */
const services = {
  urlState,
  derived,
  files,
  lessons,
  accessibility,
  userData,
  screen,
  session,
  study,
  tables,
  text,
  workers,
};

/** @typedef {AssertNever<ServiceErrors<typeof services>>} ServiceCheck */

/**
 * @param {string} name
 * @param {unknown} argument
 */
function callService(name, argument) {
  const [module, functionName] = name.split('.');
  return Reflect.get(services, module)[functionName](argument);
}

/**
 * After an exception in the views their memory may be corrupt, so they are not called again.
 * @template {unknown[]} Args
 * @param {(...args: Args) => void} entryPoint
 * @returns {(...args: Args) => void}
 */
const guardAgainstCrash =
  (entryPoint) =>
  (...args) => {
    if (diagnostics.crashed) return;
    try {
      entryPoint(...args);
    } catch (error) {
      diagnostics.crashed = true;
      showOverlay('Something went wrong in the page. Reloading brings back your settings.');
      throw error;
    }
  };

async function startViews() {
  /** @type {(name: string, argument: unknown, requestId: number) => Promise<void>} */
  const awaitService = async (name, argument, requestId) => {
    await undefined; // Let the caller return first: the views are not re-entrant.
    const result = new Promise((resolve) => resolve(callService(name, argument)));
    await result.then(
      (reply) => settleRequest(requestId, true, reply),
      (error) => settleRequest(requestId, false, getErrorMessage(error)),
    );
  };
  const options = { canvas: screen.canvas, callService, awaitService };
  const { instance, memory } = await instantiate(
    /** @type {(options: object) => Promise<UiModule>} */ (createUi),
    await loadModule('ui.wasm'),
    options,
  );
  const settleRequest = guardAgainstCrash(instance.settle);
  diagnostics.getViewMemory = () => memory.buffer.byteLength;
  return instance;
}

async function main() {
  const [ui, methods] = await Promise.all([
    startViews(),
    loadJson('methods.json'),
    ...Object.values(services).map((service) => ('start' in service ? service.start() : undefined)),
  ]);
  if (!ui.start(methods)) {
    throw new Error(
      'This browser cannot draw with WebGL2. Turn on hardware acceleration, or try another browser.',
    );
  }
  connectEvents(guardAgainstCrash(ui.emit));
  urlState.listenForNavigation();
  hideOverlay();
  registerServiceWorker();
}

main().catch((error) => {
  diagnostics.crashed = true;
  const isUnsupported = typeof WebAssembly === 'undefined' || error instanceof WebAssembly.CompileError;
  const unsupportedMessage =
    'This browser lacks WebAssembly with SIMD. Use a current Chrome, Edge, Firefox or Safari (16.4 or later).';
  showOverlay(isUnsupported ? unsupportedMessage : getErrorMessage(error));
});
