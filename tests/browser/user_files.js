// Helpers that create, import and export user files.

/** A file for `pickFile` and `dropFile`. */
export const makeFile = (name, content) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });

/** A header, and `makeRow(i)`'s cells for each of `rowCount` rows. */
export const makeCsv = (header, rowCount, makeRow, separator = ',') =>
  [header, ...Array.from({ length: rowCount }, (_, i) => makeRow(i))]
    .map((cells) => cells.join(separator))
    .join('\n');

/** Forty rows in which `height` separates the two classes, and `id` is an id. */
export const makePlantsCsv = (separator = ',') =>
  makeCsv(
    ['id', 'height', 'width', 'weight', 'class'],
    40,
    (i) => [
      `plant-${i}`,
      (i % 2) * 6 + ((i * 7) % 13) / 2,
      ((i * 5) % 17) / 4,
      ((i * 3) % 11) / 8,
      i % 2 ? 'fern' : 'moss',
    ],
    separator,
  );

/** Picks a path or a `makeFile` in the dialog that `openDialog` opens. */
export async function pickFile(app, files, openDialog = () => app.click('own.open')) {
  const [dialog] = await Promise.all([app.page.waitForEvent('filechooser'), openDialog()]);
  await dialog.setFiles(files);
}

/** Drags a `makeFile` over the page, and drops it once `onHover` has run. */
export async function dropFile(app, { name, buffer }, onHover) {
  const dataTransfer = await app.page.evaluateHandle(
    ([fileName, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], fileName));
      return transfer;
    },
    [name, [...buffer]],
  );
  await app.page.dispatchEvent('canvas', 'dragenter', { dataTransfer });
  await onHover?.();
  await app.page.dispatchEvent('canvas', 'drop', { dataTransfer });
}

/** Waits until the Data tab has loaded, and reports these facts. */
export const waitForTable = (app, facts) => app.waitForFacts({ ...facts, state: 'paused' });

/** Returns the text of the widget `id`, once it matches `pattern`. */
export const waitForText = (app, id, pattern = /./) =>
  app.waitUntil(
    ([widgetId, source]) => {
      const text = [...document.querySelectorAll('[data-id]')].find(
        (element) => element.dataset.id === widgetId,
      )?.textContent;
      return text !== undefined && new RegExp(source).test(text) && text;
    },
    [id, pattern.source],
  );

/** Downloads `exportId` from the Export menu. */
export const exportFile = (app, exportId) => app.download(() => app.choose('export', exportId));

/** A downloaded CSV's cells. They must hold no quoted commas. */
export const parseCsv = ({ bytes }) =>
  new TextDecoder()
    .decode(bytes)
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => line.split(','));
