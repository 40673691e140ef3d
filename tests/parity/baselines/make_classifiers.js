// node tests/parity/baselines/make_classifiers.js: records Weka's accuracy on ten splits of four data sets.
import fs from 'node:fs';
import path from 'node:path';
import { root } from '../../api/support.js';
import { writeArffFiles, readBundledText, makeSplit, runWeka } from './references.js';

const splits = 10;
const ids = ['wdbc', 'ionosphere', 'spambase', 'arrhythmia'];
const files = ids.flatMap((id) => {
  const text = readBundledText(id);
  return Array.from({ length: splits }, (_, repeat) => {
    const { train, test } = makeSplit(text.trim().split('\n').length - 1, repeat);
    return writeArffFiles(text, train, test);
  }).flat();
});

const fixture = { weka: '', accuracy: Object.fromEntries(ids.map((id) => [id, {}])) };
for (const method of ['svm', 'tree', 'nb', 'knn', 'forest']) {
  const { version, answers } = runWeka('answer', method, ...files);
  fixture.weka = version;
  for (const id of ids)
    fixture.accuracy[id][method] = answers.splice(0, splits).map((x) => Number(x.toFixed(3)));
}
fs.writeFileSync(
  path.join(root, 'tests/fixtures/baselines/classifiers.json'),
  `${JSON.stringify(fixture)}\n`,
);
