// Receives files from drag and drop, the file dialog and the clipboard.
import { emit } from '../events.js';
import { showBanner } from './banners.js';

/** @typedef {(files: File[]) => unknown} FilesCallback */

/** @param {string} text */
const makePastedFile = (text) => new File([text], 'Pasted cells');

/** @param {FilesCallback} onFiles */
function listenForDrops(onFiles) {
  // `dragenter` on an element precedes `dragleave` on the previous one, so `depth` is 0 only outside the page.
  let depth = 0;
  /** @type {(type: 'dragenter' | 'dragover' | 'dragleave' | 'drop', getNextDepth: () => number) => void} */
  const addDragListener = (type, getNextDepth) =>
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      depth = getNextDepth();
      if (type !== 'dragover') emit('dragging', depth > 0);
      if (type === 'drop') onFiles([...event.dataTransfer.files]);
    });
  addDragListener('dragenter', () => depth + 1);
  addDragListener('dragover', () => depth);
  addDragListener('dragleave', () => Math.max(0, depth - 1));
  addDragListener('drop', () => 0);
}

/** @param {FilesCallback} onFiles */
function listenForPastes(onFiles) {
  addEventListener('paste', ({ target, clipboardData }) => {
    if (!clipboardData || (target instanceof HTMLInputElement && target.type === 'text')) return;
    // A spreadsheet puts an image of the cells on the clipboard with their text.
    const files = [...clipboardData.files].filter(({ type }) => !type.startsWith('image/'));
    const text = clipboardData.getData('text/plain');
    if (files.length || text) onFiles(files.length ? files : [makePastedFile(text)]);
  });
}

/**
 * Safari opens a file dialog or the clipboard only inside a trusted event, and the canvas handles its clicks a frame
 * later. So these two buttons' HTML elements receive pointer events directly (page.css).
 * @param {FilesCallback} onFiles
 */
function listenForClicks(onFiles) {
  const dialog = Object.assign(document.createElement('input'), {
    type: 'file',
    multiple: true,
    hidden: true,
  });
  document.body.append(dialog);
  dialog.onchange = () => {
    onFiles([...(dialog.files ?? [])]);
    dialog.value = ''; // Otherwise picking the same file again would not fire `change`.
  };
  addEventListener('click', async ({ target }) => {
    const id = target instanceof HTMLElement && target.dataset.id;
    if (id === 'own.open') dialog.click();
    if (id !== 'own.paste') return;
    try {
      onFiles([makePastedFile(await navigator.clipboard.readText())]);
    } catch {
      const text = 'The browser did not allow reading the clipboard. Press Ctrl+V, or Command+V on a Mac.';
      showBanner('reading', { text, warning: true });
    }
  });
}

/** @param {FilesCallback} onFiles */
export function listenForFiles(onFiles) {
  listenForDrops(onFiles);
  listenForPastes(onFiles);
  listenForClicks(onFiles);
}
