// Converts the Compare tab's controls to a study's design.
import { getBundledIds, makePresetDesign, presets, studyDefaults } from '../../api/presets.js';
import { getEntry } from '../services/tables.js';

/** The studies that the tab starts from. */
export const listTemplates = () => [
  ...presets.map((preset) => ({
    label: preset.label,
    source: preset.source,
    summary: preset.summary,
    paperSizes: preset.paperSizes,
    setup: {
      methods: preset.methods,
      classifiers: preset.classifiers,
      study: preset.id,
      data: getBundledIds(preset),
      sweep: preset.sweep?.setting,
      values: preset.sweep?.values,
    },
  })),
  {
    label: 'Compare selectors',
    summary: 'Any selectors on any data sets, or a sweep of one setting.',
    setup: {
      study: 'selection',
      data: ['sonar'],
      methods: studyDefaults.selectors,
      classifiers: studyDefaults.classifiers,
    },
  },
  {
    label: 'Compare clusterings',
    summary: 'Repeated runs of any clustering methods, or a sweep of one setting.',
    setup: {
      study: 'clusterings',
      data: ['zoo'],
      methods: studyDefaults.clusterers,
      settings: { runs: '30' },
    },
  },
];

/**
 * @param {import('#protocol').StudySetup} setup
 * @returns {import('../../api/scheduler.js').Design}
 */
export function makeDesign({ study, data: ids, methods, classifiers, settings, sweep, values }) {
  const data = ids.map((id) => {
    const entry = getEntry(id);
    if (!entry) throw new Error('One of the data sets is no longer open. Choose them again.');
    return { table: entry.table, name: entry.own ? entry.title : id, title: entry.title };
  });
  const settingEntries = Object.entries(settings);
  const sharedSettings = Object.fromEntries(settingEntries.filter(([id]) => !id.includes('.')));
  const getMethodSettings = (/** @type {string} */ method) =>
    Object.fromEntries(
      settingEntries.flatMap(([id, value]) =>
        id.startsWith(`${method}.`) ? [[id.slice(method.length + 1), value]] : [],
      ),
    );
  const preset = presets.find(({ id }) => id === study);
  const design = preset && makePresetDesign(preset, data, sharedSettings);
  return {
    ...(design ?? { data, settings: sharedSettings }),
    methods: methods.map((id) => ({
      ...design?.methods.find((method) => method.id === id),
      id,
      settings: getMethodSettings(id),
    })),
    classifiers,
    sweep: sweep ? { setting: sweep, values } : null,
  };
}
