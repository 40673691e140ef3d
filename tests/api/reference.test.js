import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { methods } from '../../web/api/index.js';
import { formatSettingsPage } from '../../web/tools/reference.js';
import { root } from './support.js';

test('docs/settings.md is what `npm run reference` writes', () => {
  assert.equal(fs.readFileSync(path.join(root, 'docs/settings.md'), 'utf8'), formatSettingsPage());
});

test('every method has its steps, and every setting its sentence of help', () => {
  for (const { id, summary, steps, settings } of methods()) {
    assert.ok(summary.endsWith('.') && steps.length > 0, id);
    for (const setting of settings) assert.match(setting.help, /\w.*\.$/, `${id} ${setting.id}`);
  }
});
