// What the API, command-line and parity tests share.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { root } from '../../web/tools/toolchain.js';

export { root };

/** Runs the command line and returns its `status`, `stdout` and `stderr`. */
export function cli(...args) {
  const script = path.join(root, 'web/cli/formicarium.js');
  return spawnSync(process.execPath, [script, ...args.map(String)], { encoding: 'utf8', maxBuffer: 1 << 28 });
}

/** Runs a command that must succeed, and returns its JSON. */
export function cliJson(...args) {
  const { status, stdout, stderr } = cli(...args, '--json');
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

/** The path of a test-only file, such as `paper/arcene.csv`, and the `skip` option of a test that needs it. */
export function testOnly(name) {
  const file = path.join(root, '../shared/data/test-only', name);
  return { file, skip: !fs.existsSync(file) && `the test-only file ${name} is absent` };
}

/** Creates a directory that is removed when the process exits. */
export function makeTempDirectory() {
  const directory = fs.mkdtempSync(path.join(os.tmpdir(), 'formicarium-'));
  process.on('exit', () => fs.rmSync(directory, { recursive: true, force: true }));
  return directory;
}

export function assertNear(actual, expected, tolerance, label = 'value') {
  assert.ok(
    Math.abs(actual - expected) <= tolerance,
    `${label} is ${actual}, not within ${tolerance} of ${expected}`,
  );
}
