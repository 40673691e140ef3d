// The canvas: its frames, its size, its theme, and the keys and wheel that belong to it.
import { emit } from '../events.js';
import { diagnostics } from '../diagnostics.js';
import { pageState } from '../state.js';
import { loadValue, saveValue } from './session.js';

export const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById('canvas'));

const prefersDark = matchMedia('(prefers-color-scheme: dark)');
const prefersReducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
const embedded = new URLSearchParams(location.search).has('embed');
const handledKeyPattern = /^( |Arrow\w+|PageUp|PageDown|Home|End|Escape|[-+=])$/;

export function getPreferences() {
  const dark = pageState.darkModeOverride ?? prefersDark.matches;
  document.documentElement.classList.toggle('dark', dark);
  return { dark, reducedMotion: prefersReducedMotion.matches, embedded };
}

const emitPreferences = () => emit('preferences', getPreferences());

/** @param {boolean} dark */
export function setDarkMode(dark) {
  pageState.darkModeOverride = dark;
  saveValue({ key: 'dark', value: dark });
  queueMicrotask(emitPreferences);
}

export const getPixelRatio = () => devicePixelRatio;

export function requestFrame() {
  pageState.isFrameRequested = true;
  requestAnimationFrame(() => {
    if (pageState.isContextLost || !pageState.isFrameRequested) return;
    pageState.isFrameRequested = false;
    emit('frame');
    diagnostics.frames++;
  });
}

/** The views await this to run a callback between two frames. */
export function waitForFrameEnd() {}

/** @param {boolean} isEnabled */
export function setFullScreen(isEnabled) {
  // If the request is denied, as on a phone, projector mode still applies within the window.
  if (isEnabled) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}

/** SDL follows the window's size, but a move to another screen changes only the pixel ratio. */
function watchPixelRatio() {
  const handleChange = () => {
    dispatchEvent(new UIEvent('resize'));
    watchPixelRatio();
  };
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', handleChange, {
    once: true,
  });
}

/** @param {KeyboardEvent} event */
function handleKeyDown(event) {
  if (
    event.defaultPrevented ||
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    !handledKeyPattern.test(event.key)
  )
    return;
  event.preventDefault();
  const key = event.key === '=' ? '+' : event.key;
  emit('key', event.shiftKey && key.startsWith('Arrow') ? `Shift+${key}` : key);
}

/** @param {WheelEvent} event */
function handleWheel(event) {
  const isOverViewport = [...document.querySelectorAll('[data-role=viewport]')].some((viewport) => {
    const { left, right, top, bottom } = viewport.getBoundingClientRect();
    return event.clientX >= left && event.clientX < right && event.clientY >= top && event.clientY < bottom;
  });
  // With Ctrl it is the browser's zoom, or a pinch on a trackpad. Without, in an iframe, it scrolls the course page.
  if (event.ctrlKey ? !isOverViewport : embedded) return;
  event.preventDefault();
  const pixelsPerUnit =
    [1, 40, innerHeight][event.deltaMode] * (event.ctrlKey && Math.abs(event.deltaY) < 50 ? 4 : 1);
  const [x, y] = event.shiftKey && !event.deltaX ? [event.deltaY, 0] : [event.deltaX, event.deltaY];
  emit('wheel', { x: x * pixelsPerUnit, y: y * pixelsPerUnit });
}

export function start() {
  pageState.darkModeOverride = loadValue('dark');
  getPreferences();
  watchPixelRatio();
  prefersDark.addEventListener('change', emitPreferences);
  prefersReducedMotion.addEventListener('change', emitPreferences);
  addEventListener('keydown', handleKeyDown);
  addEventListener('wheel', handleWheel, { passive: false });
  addEventListener('resize', () => emit('resize'));
  document.addEventListener('fullscreenchange', () => document.fullscreenElement || emit('projector', false));
  canvas.addEventListener('webglcontextlost', (event) => {
    event.preventDefault(); // Requests that the context is restored.
    pageState.isContextLost = true;
  });
  canvas.addEventListener('webglcontextrestored', () => {
    pageState.isContextLost = false;
    emit('contextRestored');
    requestFrame();
  });
}
