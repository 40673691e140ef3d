// The fixtures were saved by version 0.2.0. Never regenerate them: every later version must open them.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { reopen, replay } from '../../web/api/save.js';
import { root } from './support.js';

const fixtureDirectory = path.join(root, 'tests/fixtures/data/saved-0.2.0');

for (const name of fs.readdirSync(fixtureDirectory)) {
  test(`${name} opens with its class and ignored columns, and is reproduced`, async () => {
    const file = path.join(fixtureDirectory, name);
    const { roles } = JSON.parse(fs.readFileSync(file, 'utf8'));
    const { classColumn, groupColumn, ignored } = (await reopen(file)).table;
    assert.deepEqual({ classColumn, groupColumn, ignored }, roles);
    assert.equal((await replay(file)).difference, null);
  });
}
