// The fonts, and text that they do not cover, which the browser shapes and rasterises.
import { loadAsset } from '../assets.js';
import { pageState } from '../state.js';

/** @import { TextRequest } from '#protocol' */

/** The font's ascent, and its ascent plus descent, in ems. */
const ascent = 1.025;
const lineHeight = 1.3;

const context = /** @type {CanvasRenderingContext2D} */ (
  document.createElement('canvas').getContext('2d', { willReadFrequently: true })
);

export async function start() {
  pageState.fontFiles = await Promise.all(
    ['400', '600'].map(async (weight) => {
      const bytes = await (await loadAsset(`font-${weight}.ttf`)).arrayBuffer();
      document.fonts.add(await new FontFace('Interface', bytes, { weight }).load());
      return new Uint8Array(bytes);
    }),
  );
}

export const getFontFiles = () => pageState.fontFiles;

/**
 * Sets the font, and returns the text isolated so that it takes its direction from its own first letter.
 * @param {TextRequest} request
 */
function prepareText({ text, size, bold, density }) {
  context.font = `${bold ? 600 : 400} ${size * density}px Interface, system-ui, sans-serif`;
  return `\u2068${text}\u2069`;
}

/** @param {TextRequest} request */
export const measureText = (request) => context.measureText(prepareText(request)).width / request.density;

/** @param {TextRequest} request */
export function rasteriseText(request) {
  const em = request.size * request.density;
  const margin = Math.ceil(em / 4);
  const width = Math.min(Math.ceil(measureText(request) * request.density) + 2 * margin, 4096);
  const height = Math.ceil(em * lineHeight) + 2 * margin;
  Object.assign(context.canvas, { width, height });
  context.fillStyle = '#fff';
  context.fillText(
    prepareText(request),
    margin,
    margin + Math.round(Math.ceil(request.size * ascent) * request.density),
  );
  const pixels = context.getImageData(0, 0, width, height).data;
  // Transparent pixels are returned as black, which would leave a dark fringe when the texture is sampled.
  for (let i = 0; i < pixels.length; i += 4) pixels[i] = pixels[i + 1] = pixels[i + 2] = 255;
  return { width, height, margin, pixels };
}
