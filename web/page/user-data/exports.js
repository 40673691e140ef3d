// Downloads results and saved work.
import { getErrorMessage } from '../events.js';
import { saveFile } from '../services/files.js';
import { getEntry, loadTableSource } from '../services/tables.js';
import { isCancellation, Job } from './banners.js';

/** Some browsers drop a download when the next follows at once. */
const downloadIntervalMs = 400;

/**
 * @param {import('#protocol').ExportRequest} request
 */
export async function exportFiles(request) {
  const entry = /** @type {import('../services/tables.js').DataSetEntry} */ (getEntry(request.data));
  const name = entry.name ?? entry.basedOn ?? entry.id;
  const action = request.product === 'report' ? 'Writing the report on' : 'Exporting from';
  const job = new Job('export', `${action} ${entry.title}…`, 'exporting');
  try {
    const { blob } = await job.waitFor(loadTableSource(entry.table));
    // Other deployments have the bundled data sets, but not those added with --data.
    const source = { name, blob, id: entry.file && !entry.added ? (entry.basedOn ?? entry.id) : undefined };
    const { files, notes } = await job.sendRequest('createExport', {
      ...request,
      format: /** @type {import('#protocol').ExportFormat} */ (request.format),
      table: entry.table,
      source,
    });
    const stem = name.replace(/(.)\.\w{1,5}$/, '$1');
    const downloads = files.map(({ suffix, content }) => ({ name: stem + suffix, content }));
    downloads.forEach((file, index) => setTimeout(() => saveFile(file), index * downloadIntervalMs));
    // A browser may block all but the first, so each file also gets a button.
    const actions = downloads.map((file) => ({
      label: `Save ${file.name} again`,
      run: () => saveFile(file),
    }));
    job.end(notes.length ? { text: notes.join(' '), actions: files.length > 1 ? actions : [] } : undefined);
  } catch (error) {
    job.end(
      isCancellation(error)
        ? undefined
        : { text: `Could not export. ${getErrorMessage(error)}`, warning: true },
    );
  }
}
