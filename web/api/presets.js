// The two papers' experiments as study designs, with the published figures that go beside them.
import presetFile from '../../assets/studies/presets.json' with { type: 'json' };
import published from '../../assets/studies/published.json' with { type: 'json' };

/**
 * @typedef {import('./scheduler.js').Design} Design
 *
 * @typedef {object} Preset
 * @property {string} id
 * @property {string} label
 * @property {string} source
 * @property {string} summary
 * @property {{ paper: string, k?: number }[]} data By their names in the paper.
 * @property {boolean} [paperSizes] Each data set has the subset size of the paper's GCACO.
 * @property {string[]} methods
 * @property {{ method: string, share: number, of: number }} [fewerRuns] It gets a share of the runs, which are `of` by default.
 * @property {string[]} classifiers
 * @property {{ setting: string, values: number[] }} [sweep]
 * @property {string[]} notes
 *
 * @typedef {{ subject: string, methods: string[], at?: number[], rows: Record<string, number[]> }} PublishedTable
 */

/** @type {Preset[]} */
export const presets = presetFile.presets;

/** What a study compares by default. */
export const studyDefaults = presetFile.defaults;

/** The settings that can change without departing from the paper's experiment. */
const protocolSettingIds = ['seed', 'splits', 'runs', 'measure', 'stratify'];

/** @type {Record<string, { title: string, bundled?: string, size?: number, standIn?: string }>} */
const paperData = presetFile.data;

/**
 * The ids of the bundled data sets that a preset runs on.
 * @param {Preset} preset
 */
export const getBundledIds = (preset) => [
  ...new Set(preset.data.flatMap(({ paper }) => paperData[paper].bundled ?? [])),
];

/**
 * @param {Preset} preset
 * @param {string} paper
 * @param {string} data What the study calls it.
 */
function getPublishedFigures(preset, paper, data) {
  /** @type {PublishedTable[]} */
  const tables = Reflect.get(published, preset.id) ?? [];
  return tables.flatMap(({ subject, methods, at, rows }) =>
    (rows[paper] ?? []).map((value, i) => ({ data, method: methods[i], subject, at: at?.[i], value })),
  );
}

/**
 * @param {Preset} preset
 * @param {string} id
 * @param {Design['settings']} shared
 */
const getMethodRunCount = ({ fewerRuns }, id, { runs }) =>
  fewerRuns?.method === id ? String(Math.ceil(Number(runs ?? fewerRuns.of) * fewerRuns.share)) : '';

/**
 * The preset's design for `data`. A table with the name of one of the paper's, such as `arcene.csv`, gets that
 * one's settings and published figures.
 * @param {Preset} preset
 * @param {Design['data']} data
 * @param {Design['settings']} shared The study's settings, which override the paper's.
 * @returns {Design}
 */
export function makePresetDesign(preset, data, shared) {
  const figures = [];
  const entries = [];
  const standIns = new Set();
  const absent = new Set(preset.data.map(({ paper }) => paperData[paper].title));
  for (const entry of data) {
    const stem = entry.name.replace(/^.*[/\\]|\.\w+$/g, '').toLowerCase();
    /** @type {Preset['data']} */
    const uses = preset.data
      .filter(({ paper }) => stem === paper || stem === paperData[paper].bundled)
      .map((use) => (shared.k ? { paper: use.paper } : use))
      .slice(0, shared.k ? 1 : undefined);
    if (uses.length === 0) entries.push(entry);
    for (const { paper, k } of uses) {
      const { title, size, standIn } = paperData[paper];
      const name = uses.length > 1 ? `${entry.name}:k=${k}` : entry.name;
      const paperSettings = Object.entries({ k, size: preset.paperSizes && !shared.size && size }).filter(
        ([, value]) => value,
      );
      const settings = {
        ...Object.fromEntries(paperSettings.map(([id, value]) => [id, String(value)])),
        ...entry.settings,
      };
      entries.push({
        ...entry,
        name,
        settings,
        title: `${title}${stem === paper ? '' : '*'}${k ? `, k = ${k}` : ''}`,
      });
      figures.push(...getPublishedFigures(preset, paper, name));
      absent.delete(title);
      if (stem !== paper) standIns.add(`* ${standIn}`);
    }
  }
  const absenceNote = `The paper also used ${new Intl.ListFormat('en-GB').format(absent)}, absent here.`;
  const departures = Object.keys(shared).filter((id) => !protocolSettingIds.includes(id));
  const departureNote = `This departs from the paper in ${departures.join(', ')}, so no published figure is shown.`;
  const notes = departures.length > 0 ? [departureNote] : preset.notes;
  return {
    title: `${preset.label}, after ${preset.source}`,
    data: entries,
    methods: preset.methods.map((id) => ({ id, runs: getMethodRunCount(preset, id, shared) })),
    classifiers: preset.classifiers,
    settings: shared,
    sweep: preset.sweep,
    published: departures.length > 0 ? [] : figures,
    notes: [...standIns, ...(absent.size > 0 ? [absenceNote] : []), ...notes],
  };
}
