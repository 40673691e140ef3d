// Reruns saved work in the background, and reports a stored result that the rerun does not give.
import { getErrorMessage } from '../events.js';
import { sendRequest, terminateWorker } from '../services/workers.js';
import { getBanner, isCancellation, showBanner } from './banners.js';

/** The current banner's sentences, by data set id. @type {Map<string, string>} */
const warningByDataSet = new Map();

/** @param {string} dataSetId */
const getWorkerName = (dataSetId) => `verify ${dataSetId}`;

/**
 * @param {string} dataSetId
 * @param {string} [warning] Undefined removes the data set's warning.
 */
function setWarning(dataSetId, warning) {
  if (!getBanner('verification')) warningByDataSet.clear();
  if (warning) warningByDataSet.set(dataSetId, warning);
  else warningByDataSet.delete(dataSetId);
  showBanner(
    'verification',
    warningByDataSet.size ? { text: [...warningByDataSet.values()].join(' '), warning: true } : undefined,
  );
}

/** @param {string} dataSetId */
export function cancelVerification(dataSetId) {
  terminateWorker(getWorkerName(dataSetId));
  setWarning(dataSetId);
}

/**
 * @param {string} dataSetId The data set that the work opened on.
 * @param {string} fileName
 * @param {import('../../api/saved-work.js').Work} work
 */
export async function verifyResult(dataSetId, fileName, work) {
  cancelVerification(dataSetId);
  const worker = getWorkerName(dataSetId);
  try {
    const { difference } = await sendRequest({ worker, operation: 'replayWork', request: { work } });
    if (difference)
      setWarning(dataSetId, `The result in ${fileName} is not what its settings give. ${difference}`);
  } catch (error) {
    if (isCancellation(error)) return;
    setWarning(dataSetId, `The result in ${fileName} could not be checked. ${getErrorMessage(error)}`);
  }
  terminateWorker(worker);
}
