// node tests/parity/baselines/make_filters.js: records the references' filter scores, as [feature, score] pairs.
import fs from 'node:fs';
import path from 'node:path';
import { root } from '../../api/support.js';
import { runPython } from '../../bench/measure.js';
import { writeArffFiles, readBundledText, runWeka } from './references.js';

const fixture = {};
for (const id of ['wine', 'ionosphere', 'sonar', 'arrhythmia']) {
  const [file] = writeArffFiles(readBundledText(id));
  fixture[id] = runPython('parity/baselines/filters.py', file, 12);
  fixture[id].relieff = [...runWeka('answer', 'relieff', file).answers[0].entries()];
}
const roundNumbers = (_, value) => (typeof value === 'number' ? Number(value.toPrecision(6)) : value);
fs.writeFileSync(
  path.join(root, 'tests/fixtures/baselines/filters.json'),
  `${JSON.stringify(fixture, roundNumbers)}\n`,
);
