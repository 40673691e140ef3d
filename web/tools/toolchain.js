// Finds the toolchain, installing it if need be, and drives CMake with it.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** The toolchain's directory, cached after the first successful set-up. */
let toolchainDirectory = '';

/**
 * Runs a program from the project's root with inherited stdio, and throws if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env]
 */
export function run(program, args, env = process.env) {
  execFileSync(program, args, { cwd: root, env, stdio: 'inherit' });
}

/**
 * Installs whatever is missing, and returns the directory that holds it.
 * @param {...('lint' | 'peers')} extras
 * @returns {string}
 */
export function setUp(...extras) {
  if (toolchainDirectory && !extras.length) return toolchainDirectory;
  const script = path.join(root, 'web/tools/setup.sh');
  toolchainDirectory = execFileSync('bash', [script, ...extras], {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  }).trim();
  return toolchainDirectory;
}

/** One of the build tools. @param {string} name */
export const getToolPath = (name) => path.join(setUp(), 'tools/bin', name);

/** @param {string} cache */
export const getEmscriptenDirectory = (cache) => path.join(cache, 'emsdk/lib/emscripten-4.0.9');

/**
 * Builds CMake targets in build/wasm or build/native. QUICK_LINK=1 in the environment skips the slow
 * optimisation of the linked WebAssembly.
 * @param {'wasm' | 'native'} platform
 * @param {string[]} targets
 */
export function compile(platform, targets) {
  const cache = setUp();
  const directory = path.join(root, 'build', platform);
  const compiler = path.join(cache, 'emsdk/bin/clang');
  const options = [
    '-GNinja',
    `-DCMAKE_MAKE_PROGRAM=${getToolPath('ninja')}`,
    `-DTOOLCHAIN_CACHE=${cache}`,
    `-DQUICK_LINK=${process.env.QUICK_LINK ? 'ON' : 'OFF'}`,
    `-DCMAKE_C_COMPILER_LAUNCHER=${getToolPath('ccache')}`,
    `-DCMAKE_CXX_COMPILER_LAUNCHER=${getToolPath('ccache')}`,
    ...(platform === 'wasm'
      ? [`-DCMAKE_TOOLCHAIN_FILE=${getEmscriptenDirectory(cache)}/cmake/Modules/Platform/Emscripten.cmake`]
      : [`-DCMAKE_C_COMPILER=${compiler}`, `-DCMAKE_CXX_COMPILER=${compiler}++`]),
  ];
  const env = {
    ...process.env,
    EMSDK_PYTHON: path.join(cache, 'emsdk/bin/python3'),
    // Relative paths let a second checkout reuse the first one's objects.
    CCACHE_DIR: path.join(cache, 'objects'),
    CCACHE_BASEDIR: root,
    CCACHE_NOHASHDIR: '1',
    CCACHE_DEPEND: '1',
    CCACHE_COMPILERTYPE: 'clang',
  };
  const stamp = path.join(directory, 'options.txt');
  if (!fs.existsSync(stamp) || fs.readFileSync(stamp, 'utf8') !== options.join('\n')) {
    run(getToolPath('cmake'), ['-S', root, '-B', directory, '--log-level=WARNING', ...options], env);
    fs.writeFileSync(stamp, options.join('\n'));
  }
  const jobs = process.env.CMAKE_BUILD_PARALLEL_LEVEL ?? String(os.availableParallelism());
  run(
    getToolPath('ninja'),
    ['-C', directory, '-j', jobs, ...(process.stdout.isTTY ? [] : ['--quiet']), ...targets],
    env,
  );
}
