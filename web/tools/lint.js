// npm run lint -- [--fix] [FILE...]: formatting, ESLint, tsc and clang-tidy, on the given files or on all.
// --fix formats and does nothing else.
import { execFile, execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs, promisify } from 'node:util';
import { compile, getEmscriptenDirectory, root, run, setUp } from './toolchain.js';
import { generateProtocolTypes } from './protocol-types.js';

const { values, positionals } = parseArgs({ options: { fix: { type: 'boolean' } }, allowPositionals: true });
const cache = setUp('lint');
const gitArguments = ['ls-files', '--cached', '--others', '--exclude-standard', ...positionals];
const files = execFileSync('git', gitArguments, { cwd: root, encoding: 'utf8' })
  .split('\n')
  .filter((file) => file && fs.existsSync(path.join(root, file)));
let failureCount = 0;

/**
 * Runs a linter on the files that match, if any do.
 * @param {string} program
 * @param {RegExp} pattern
 * @param {string[]} args
 * @param {boolean} [takesFiles]
 */
function runLinter(program, pattern, args, takesFiles = true) {
  const matching = files.filter((file) => pattern.test(file));
  try {
    if (matching.length) run(program, takesFiles ? [...args, ...matching] : args);
  } catch {
    failureCount++;
  }
}

/** @param {string} name */
const getCondaProgram = (name) => path.join(cache, 'lint/bin', name);
/** @param {string} name */
const getNpmProgram = (name) => path.join(root, 'node_modules/.bin', name);

async function runClangTidy() {
  const queue = files.filter((file) => file.endsWith('.cpp'));
  if (!queue.length) return;
  compile('wasm', ['build.ninja']);
  const flags = execFileSync(
    path.join(getEmscriptenDirectory(cache), 'em++'),
    ['-fwasm-exceptions', '--cflags'],
    {
      encoding: 'utf8',
    },
  );
  // clang-tidy's package lacks the compiler's own headers, among them the SIMD intrinsics.
  const resources = execFileSync(path.join(cache, 'emsdk/bin/clang'), ['-print-resource-dir'], {
    encoding: 'utf8',
  });
  const intrinsics = `-idirafter${resources.trim()}/include`;
  const extra = [...flags.trim().split(/\s+/), intrinsics, '-D__ARM_NEON__', '-Wno-error'].map(
    (flag) => `--extra-arg=${flag}`,
  );
  // The compile commands hold one flag that only Emscripten's driver knows.
  const args = ['--quiet', '-p', 'build/wasm', '--removed-arg=-mfpu=neon', ...extra];
  const drainQueue = async () => {
    for (let file; (file = queue.pop());) {
      await promisify(execFile)(getCondaProgram('clang-tidy'), [...args, file], { cwd: root }).catch(
        (error) => {
          console.error(error.stdout || error.message);
          failureCount++;
        },
      );
    }
  };
  const jobs = Number(process.env.CMAKE_BUILD_PARALLEL_LEVEL ?? os.availableParallelism());
  await Promise.all(Array.from({ length: jobs }, drainQueue));
}

runLinter(getCondaProgram('clang-format'), /\.[ch]pp$/, values.fix ? ['-i'] : ['--dry-run', '--Werror']);
runLinter(getNpmProgram('prettier'), /\.(js|ts|css)$/, [
  values.fix ? '--write' : '--check',
  '--log-level=warn',
]);
if (!values.fix) {
  generateProtocolTypes();
  runLinter(getNpmProgram('eslint'), /\.js$/, []);
  runLinter(getNpmProgram('tsc'), /^web\/.*\.(js|ts)$/, [], false);
  runLinter(getCondaProgram('shellcheck'), /\.sh$|^\.ci\/run$/, []);
  runLinter(getCondaProgram('actionlint'), /^\.github\/workflows\//, []);
  await runClangTidy();
  console.log(`lint: ${files.length} files, ${failureCount} failed checks`);
}
process.exitCode = failureCount ? 1 : 0;
