// Worker operations that combine several engine calls, or process a whole file.
import { getMessages, makeInputError } from '../../api/errors.js';
import { describeSchema } from '../../api/schema.js';
import { version } from '../../api/version.js';
import {
  findDifference,
  isWork,
  openWork,
  readWork,
  runWork,
  workSuffix,
  writeWork,
} from '../../api/saved-work.js';

/** @import * as Protocol from '#protocol' */

/**
 * @typedef {import('../../api/messages.js').Call} Call
 */

const maxListedItems = 40;
/** The maximum string length that every browser supports. */
const maxDocumentBytes = 500e6;

/**
 * @param {Call} call
 * @param {Protocol.GetTableMetadata} request
 * @returns {Omit<Protocol.TableMetadata, 'outline'> & { outline: Omit<Protocol.TableSummary, 'ignored'> }}
 */
function getTableMetadata(call, { table }) {
  const { ignored, ...summary } = call('describeTable', { table });
  const columns = call('listColumns', { table });
  const indexedColumns = columns.map((column, index) => ({ index, column }));
  const suspectColumns = indexedColumns.filter(({ column }) => column.likelyLeak || column.suggestedGroup);
  const ignoredColumns = indexedColumns.filter(({ column }) => column.role === 'ignored');
  return {
    outline: { ...summary, classes: summary.classes.slice(0, maxListedItems) },
    classCount: summary.classes.length,
    names: columns.map(({ name }) => name),
    suspect: suspectColumns.slice(0, maxListedItems),
    ignored: ignoredColumns.slice(0, maxListedItems),
    ignoredCount: ignored.length,
  };
}

/**
 * Returns the `fields` of a data set's entry that come from reading its table, and a workbook's sheets.
 * @param {Call} call
 * @param {{ table: string }} request
 */
async function describeEntry(call, { table }) {
  const summary = call('describeTable', { table });
  const { rows, features, kind, options, sheets } = summary;
  const fields = {
    ...{ rows, features, kind, options, appVersion: version },
    classes: summary.classes.length,
    classColumn: summary.classColumn ?? '',
    // As a read option, the name "none" means no column.
    classCandidates: summary.classCandidates.filter((name) => name !== 'none'),
    schema: await describeSchema(call, table),
  };
  return { fields, sheets, sheet: summary.guesses.find(({ option }) => option === 'sheet')?.value };
}

/**
 * @param {Call} call
 * @param {Awaited<ReturnType<typeof readWork>>} work
 */
async function validateSavedWork(call, work) {
  const { source, method, appVersion, runs = 1 } = work;
  const resolveSettings = (/** @type {Record<string, string>} */ settings) =>
    call('resolveSettings', { method, settings });
  const settings = resolveSettings(work.settings);
  const { options } = await openWork(call, 'work', work);
  call('release', { handle: 'work' });
  // The user's explicit settings give a shorter link. They are used only if they resolve to the stored settings.
  const explicitSettings = /** @type {{ settings?: Record<string, string> } | null | undefined} */ (work.view)
    ?.settings;
  const areEquivalent =
    appVersion === version &&
    explicitSettings &&
    JSON.stringify(resolveSettings(explicitSettings)) === JSON.stringify(settings);
  // The page shows the first run, and the names belong to the best.
  const objectives = work.result?.runs.map(({ objective }) => Number(objective)) ?? [];
  const isFirstRunBest = objectives.every(
    (objective) => objective >= objectives[0] - 1e-11 * Math.abs(objectives[0]),
  );
  const notes = [
    appVersion !== version &&
      `This was saved with version ${appVersion}, and this is ${version}: the run may differ.`,
    runs > 1 && `The file holds ${runs} runs, and this is the first.`,
    work.clusterNames && !isFirstRunBest && 'Its cluster names belong to another run, so they are not shown.',
  ];
  return {
    source,
    options,
    method,
    settings: areEquivalent ? explicitSettings : settings,
    note: notes.filter(Boolean).join(' '),
    clusterNames: isFirstRunBest ? (work.clusterNames ?? []) : [],
    saved: work,
  };
}

/**
 * Reruns saved work, and returns the first difference from its stored result, or null.
 * @param {Call} call
 * @param {{ work: import('../../api/saved-work.js').Work }} request
 */
async function replayWork(call, { work }) {
  await openWork(call, 'work', work);
  return { difference: work.result && findDifference(work.result, await runWork(call, 'work', work)) };
}

/**
 * Parses a JSON file as a lesson; saved work; or saved work that `needs` the file of a `bundled` data set.
 * @param {Call} call
 * @param {{ blob: Blob, bundled?: Blob | null }} request
 */
async function openDocument(call, { blob, bundled }) {
  if (blob.size > maxDocumentBytes)
    throw makeInputError(
      'fileTooLarge',
    )`The limit for saved work is ${maxDocumentBytes / 1e6} MB. Open the table itself.`;
  if (!(await isWork(blob))) {
    let json;
    try {
      json = JSON.parse(await blob.text());
    } catch (error) {
      throw makeInputError('invalidJson')`It is not valid JSON: ${/** @type {Error} */ (error).message}.`;
    }
    if (json?.stops) return { lesson: json };
    if (!json?.formatVersion)
      throw makeInputError(
        'unknownDocument',
      )`It is neither saved work nor a lesson. Save a table as CSV or .xlsx.`;
  }
  /** @type {string | undefined} */
  let requiredDataSetId;
  try {
    return {
      work: await validateSavedWork(
        call,
        await readWork(blob, async (id) => ((requiredDataSetId = id), bundled)),
      ),
    };
  } catch (error) {
    if (requiredDataSetId !== undefined && bundled === undefined) return { needs: requiredDataSetId };
    throw error;
  }
}

/**
 * @typedef {Pick<Protocol.ExportFeatures, 'table' | 'format' | 'method' | 'settings'>
 *   & { product: string, clusterNames: string[], source: import('../../api/saved-work.js').Source }} ExportJob
 */

/** @type {Record<string, (call: Call, job: ExportJob) => Protocol.Exported>} */
const exporters = {
  table: (call, { table, format }) => call('exportTable', { table, format }),
  clusters(call, { table, method, settings, format, clusterNames }) {
    const { labels, memberships } = call('cluster', { table, method, settings });
    return call('exportClusters', { table, labels, memberships, format, clusterNames });
  },
  centres(call, { table, method, settings, clusterNames }) {
    const { centres, sizes } = call('cluster', { table, method, settings });
    return call('exportCentres', { centres, sizes, clusterNames });
  },
  report(call, { table, method, settings, source, clusterNames }) {
    // The run is freed with the worker, when the export ends.
    call('cluster', { table, method, settings, run: 'report' });
    return call('exportReport', { run: 'report', tableName: source.name, version, clusterNames });
  },
  ranking: (call, { table, method, settings }) => call('exportRanking', { table, method, settings }),
  pair: (call, { table, method, settings, format }) =>
    call('exportFeatures', { table, method, settings, format }),
  allRows: (call, { table, method, settings, format }) =>
    call('exportFeatures', { table, method, settings, format, allRows: true }),
};

/**
 * @param {Call} call
 * @param {ExportJob} request
 */
async function exportSavedWork(call, { table, source, method, settings, clusterNames }) {
  const task = /** @type {'cluster' | 'select'} */ (call('methods').find(({ id }) => id === method)?.task);
  const job = { task, method, settings: call('resolveSettings', { method, settings }) };
  const roles = call('describeTable', { table });
  const result = await runWork(call, table, job);
  const schema = await describeSchema(call, table);
  return writeWork({
    ...job,
    source,
    options: roles.options,
    roles,
    schema,
    result,
    clusterNames,
    view: { settings },
  });
}

/**
 * Returns an export's files as Blobs, which are posted to the page without a copy.
 * @param {Call} call
 * @param {ExportJob} request
 */
async function createExport(call, request) {
  if (request.product === 'work')
    return { files: [{ suffix: workSuffix, content: await exportSavedWork(call, request) }], notes: [] };
  const { files, notes } = exporters[request.product](call, request);
  return {
    files: files.map(({ suffix, bytes }) => ({ suffix, content: new Blob([bytes]) })),
    notes: getMessages(notes),
  };
}

export const workerOperations = { getTableMetadata, describeEntry, openDocument, createExport, replayWork };

/** @typedef {typeof workerOperations} PageOperationTable */
