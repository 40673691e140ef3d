// Synchronises the views' state with the URL's fragment, which is never sent to a server.
import { version } from '../../api/version.js';
import { emit } from '../events.js';
import { formatLink, omitPosition, parseLink } from '../link.js';
import { UrlHistory } from '../url-history.js';
import { loadValue, saveValue } from './session.js';

const urlHistory = new UrlHistory();

export const getVersion = () => version;

/** @param {import('../link.js').Link} link */
export function updateLink(link) {
  const setup = omitPosition(link);
  urlHistory.update(formatLink(link, version), formatLink(setup, version));
  if (link.method || link.study)
    saveValue({ key: 'links', value: { ...loadValue('links'), [link.tab]: setup } });
}

/**
 * WebKit allows a clipboard write only inside an input event, and the canvas handles its clicks a frame later.
 * So the button's HTML element receives pointer events directly (page.css).
 * @param {MouseEvent} event
 */
async function handleCopyClick({ target, detail: clickCount }) {
  if (!(target instanceof HTMLElement) || target.dataset.id !== 'copy-link') return;
  if (clickCount > 0) target.blur(); // Otherwise Space would copy again, and not play.
  try {
    await navigator.clipboard.writeText(new URL(urlHistory.fragment, location.href).href);
    emit('copyResult', true);
  } catch {
    emit('copyResult', false);
  }
}

export function start() {
  addEventListener('click', handleCopyClick);
  addEventListener('keydown', ({ repeat }) => (urlHistory.isKeyRepeating = repeat), { capture: true });
  addEventListener('pointerdown', () => (urlHistory.isKeyRepeating = false), { capture: true });
}

/** Emits the current link, and emits it again after each history navigation. */
export function listenForNavigation() {
  const emitLink = () => {
    urlHistory.reset();
    emit('link', parseLink(location.hash));
  };
  // After a reload, the inactive tabs' settings are restored too.
  for (const link of Object.values(loadValue('links') ?? {})) emit('link', link);
  addEventListener('popstate', emitLink);
  emitLink();
}
