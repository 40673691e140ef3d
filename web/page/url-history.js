// Writes links to the browser's session history.

const replaceDelayMs = 120;
const retryDelayMs = 1000;

export class UrlHistory {
  /** The current fragment, which the address bar may not show yet. */
  fragment = '';
  isKeyRepeating = false;
  /** Identifies the current history entry; null until the first `update`. @type {string | null} */
  #entryKey = null;
  /** The element that was focused when the last entry was added. @type {Element | null} */
  #entrySource = null;
  /** The last `pushState` failed, so the next write must add the entry. */
  #isPushPending = false;
  #writeTimer = 0;

  /**
   * Adds an entry if `entryKey` has changed. Otherwise replaces the current one, after `replaceDelayMs`.
   * @param {string} fragment
   * @param {string} entryKey `fragment` without its playback position.
   */
  update(fragment, entryKey) {
    const isNewEntry = this.#entryKey !== null && this.#entryKey !== entryKey && !this.#isContinuedChange();
    this.#entryKey = entryKey;
    // Flush the previous entry, so that Back returns to the last step that was displayed.
    if (isNewEntry) this.#write();
    this.fragment = fragment;
    if (isNewEntry) {
      this.#entrySource = document.activeElement;
      this.#isPushPending = true;
      this.#write();
    } else {
      this.#scheduleWrite(replaceDelayMs);
    }
  }

  /** Discards pending writes after a navigation. */
  reset() {
    clearTimeout(this.#writeTimer);
    this.#entryKey = this.#entrySource = null;
    this.#isPushPending = false;
  }

  /** Successive key presses on one slider are one change, and so are the repeats of a held key. */
  #isContinuedChange() {
    const source = this.#entrySource;
    return document.activeElement === source && (this.isKeyRepeating || source?.matches('[type=range]'));
  }

  /** @param {number} delayMs */
  #scheduleWrite(delayMs) {
    clearTimeout(this.#writeTimer);
    this.#writeTimer = window.setTimeout(() => this.#write(), delayMs);
  }

  /** Past their rate limits browsers throw or ignore the call, so it is retried. */
  #write() {
    clearTimeout(this.#writeTimer);
    try {
      if (location.hash !== this.fragment)
        history[this.#isPushPending ? 'pushState' : 'replaceState'](null, '', this.fragment);
    } catch {
      // Retried below.
    }
    if (location.hash === this.fragment) this.#isPushPending = false;
    else this.#scheduleWrite(retryDelayMs);
  }
}
