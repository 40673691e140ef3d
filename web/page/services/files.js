// Downloads.
import { loadAsset } from '../assets.js';
import { emit, getErrorMessage } from '../events.js';
import { sendRequest } from './workers.js';

/**
 * @param {{ name: string, content: BlobPart, type?: string }} file
 */
export function saveFile({ name, content, type = 'application/octet-stream' }) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Saves rows of text as NAME.csv. The first row is the header.
 * @param {import('#protocol').CsvFile} table
 */
export async function saveRows({ name, rows }) {
  const { bytes } = await sendRequest({ worker: 'export', operation: 'writeRows', request: { rows } });
  saveFile({ name: `${name}.csv`, content: bytes, type: 'text/csv' });
}

/**
 * @param {import('#protocol').ImageFile} figure
 */
export function saveImage({ name, picture: { width, height, pixels } }) {
  const image = new ImageData(width, height);
  const stride = 4 * width;
  for (let y = 0; y < height; y++)
    image.data.set(pixels.subarray(y * stride, (y + 1) * stride), (height - 1 - y) * stride);
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  canvas.getContext('2d')?.putImageData(image, 0, 0);
  canvas.toBlob((content) => content && saveFile({ name: `${name}.png`, content, type: 'image/png' }));
}

/**
 * Saves a file of the site.
 * @param {string} name
 */
export async function saveAsset(name) {
  try {
    saveFile({ name: `Formicarium ${name}`, content: await loadAsset(name) });
  } catch (error) {
    emit('notice', getErrorMessage(error));
  }
}

export const saveNotices = () => saveAsset('licences.txt');
