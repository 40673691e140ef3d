// The HTML overlay that covers the canvas during loading and after a fatal error.

/** @param {string} id */
const getElement = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} message */
export function showOverlay(message) {
  getElement('loading-overlay-text').textContent = message;
  getElement('loading-overlay-reload').onclick = (event) => {
    event.preventDefault();
    location.reload();
  };
  getElement('loading-overlay').hidden = getElement('loading-overlay-reload').hidden = false;
}

export function hideOverlay() {
  getElement('loading-overlay').hidden = true;
}
