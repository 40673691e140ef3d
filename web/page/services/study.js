// The Compare tab's study.
import { loadJson } from '../assets.js';
import { pageState } from '../state.js';
import { listTemplates } from '../study/designs.js';
import { StudyRunner } from '../study/runner.js';
import { saveFile } from './files.js';

const suffixByFormat = {
  csv: '.csv',
  scores: ' scores.csv',
  splits: ' splits.csv',
  markdown: '.md',
  latex: '.tex',
  html: '.html',
};

const runner = new StudyRunner();

export async function start() {
  pageState.studyProtocols = await loadJson('protocols.json');
}

export const getMenu = () => ({ templates: listTemplates(), protocols: pageState.studyProtocols });

/** @param {import('../study/runner.js').StudyRequest} request */
export const openStudy = (request) => runner.openStudy(request);

/** @param {string} dataSetId */
export const removeFromStudy = (dataSetId) => runner.removeDataSet(dataSetId);

/** @param {number} sectionIndex */
export const showSection = (sectionIndex) => runner.showSection(sectionIndex);

/** @param {keyof typeof suffixByFormat} format */
export async function downloadReport(format) {
  const content = await runner.exportReport(format);
  if (content !== undefined) saveFile({ name: `comparison${suffixByFormat[format]}`, content });
}
