// npm test -- [SUITE...]: runs the suites named, or all of them, on what `npm run build` has built.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { ensureBrowser } from './browsers.js';
import { compile, root } from './toolchain.js';

/** @param {string} directory */
const listTestDirectory = (directory) => fs.readdirSync(path.join(root, 'tests', directory)).sort();

const totals = { passed: 0, failed: 0, skipped: 0 };

/**
 * Runs a test program, shows its output and adds its counts to the totals. Returns true if it succeeds.
 * @param {string} program
 * @param {string[]} args
 * @param {RegExp[]} summaryPatterns Patterns that match the counts, in groups named after the keys of `totals`.
 */
async function runTestProgram(program, args, summaryPatterns) {
  const child = spawn(program, args, { cwd: root, stdio: ['ignore', 'pipe', 'inherit'] });
  let output = '';
  child.stdout.setEncoding('utf8').on('data', (text) => {
    output += text;
    process.stdout.write(text);
  });
  const [status] = await once(child, 'close');
  const counts = Object.assign({}, ...summaryPatterns.map((pattern) => pattern.exec(output)?.groups));
  totals.passed += Number(counts.passed ?? 0);
  totals.skipped += Number(counts.skipped ?? 0);
  // A crash leaves no summary.
  if (status !== 0) totals.failed += Number(counts.failed) || 1;
  return status === 0;
}

/** @param {'wasm' | 'native'} platform */
async function runUnitTests(platform) {
  compile(platform, ['unit_tests']);
  let allPassed = true;
  for (const name of listTestDirectory('unit').filter((directory) => directory !== 'support')) {
    const file = path.join(root, 'build', platform, 'tests', `test_${name}`);
    const [program, ...args] = platform === 'wasm' ? [process.execPath, `${file}.cjs`] : [file];
    const summaryPatterns = [
      /test cases: +\d+ \| +(?<passed>\d+) passed \| +(?<failed>\d+) failed \| +(?<skipped>\d+) skipped/,
    ];
    console.log(`\n${name}, ${platform}`);
    if (!(await runTestProgram(program, [...args, '--no-intro', '--no-colors'], summaryPatterns)))
      allPassed = false;
  }
  return allPassed;
}

/** @param {string} directory */
function runNodeTests(directory) {
  const files = listTestDirectory(directory).filter((name) => name.endsWith('.test.js'));
  const flags = ['--test', '--test-reporter=spec', '--test-concurrency=2'];
  const summaryPatterns = [/pass (?<passed>\d+)\n.* fail (?<failed>\d+)\n.*\n.* skipped (?<skipped>\d+)/];
  return runTestProgram(
    process.execPath,
    [...flags, ...files.map((name) => path.join('tests', directory, name))],
    summaryPatterns,
  );
}

async function runBrowserTests() {
  if (!ensureBrowser('chromium')) {
    console.error(
      'The browser tests need Chromium or Chrome. Install one (on Debian: sudo apt-get install chromium), ' +
        'or set CHROMIUM to its path.',
    );
    totals.failed++;
    return false;
  }
  ensureBrowser('firefox'); // Its test is skipped if this fails.
  const summaryPatterns = Object.keys(totals).map(
    (name) => new RegExp(`^(?:\\x1b\\[\\d+m)*  (?<${name}>\\d+) ${name}\\b`, 'm'),
  );
  const playwright = path.join(root, 'node_modules/@playwright/test/cli.js');
  return runTestProgram(process.execPath, [playwright, 'test', '--config', 'tests/browser'], summaryPatterns);
}

/** @type {Record<string, () => Promise<boolean>>} */
const suites = {
  unit: () => runUnitTests('wasm'),
  sanitizers: () => runUnitTests('native'),
  api: () => runNodeTests('api'),
  parity: () => runNodeTests('parity'),
  package: () => runNodeTests('package'),
  browser: runBrowserTests,
};

const requestedSuites = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(suites);
const unknown = requestedSuites.find((name) => !Object.hasOwn(suites, name));
if (unknown) {
  console.error(`There is no suite "${unknown}". Choose from ${Object.keys(suites).join(', ')}.`);
  process.exit(2);
}

const lines = [];
for (const name of requestedSuites) {
  console.log(`\n== ${name} ==`);
  const start = Date.now();
  const passed = await suites[name]();
  lines.push(`${passed ? 'ok    ' : 'FAILED'} ${name} (${Math.round((Date.now() - start) / 1000)} s)`);
}
console.log(
  `\n${lines.join('\n')}\n${totals.passed} passed, ${totals.failed} failed, ${totals.skipped} skipped`,
);
process.exitCode = totals.failed ? 1 : 0;
