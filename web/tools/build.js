// npm run build -- [--data DIRECTORY] [--out DIRECTORY]: writes site/, a zip of it and formicarium.html, by default
// into build/.
import path from 'node:path';
import { parseArgs } from 'node:util';
import { assemble } from './site.js';
import { compile, root, run, getToolPath } from './toolchain.js';
import { generateProtocolTypes } from './protocol-types.js';

/** Resolves a path relative to the caller's directory. npm runs scripts from the project's root, wherever it was called. @param {string} userPath */
const resolveUserPath = (userPath) => path.resolve(process.env.INIT_CWD ?? '.', userPath);

try {
  const { values } = parseArgs({ options: { data: { type: 'string' }, out: { type: 'string' } } });
  compile('wasm', ['engine', 'opening', 'ui']);
  const out = values.out ? resolveUserPath(values.out) : path.join(root, 'build');
  await assemble({ out, data: values.data && resolveUserPath(values.data) });
  const zipArguments = [
    '-E',
    'chdir',
    out,
    getToolPath('cmake'),
    '-E',
    'tar',
    'cf',
    'formicarium-site.zip',
    '--format=zip',
    'site',
  ];
  run(getToolPath('cmake'), zipArguments);
  generateProtocolTypes();
  run(path.join(root, 'node_modules/.bin/tsc'), ['--project', 'web/api']);
  console.log(`Built ${path.join(out, 'site')}`);
} catch (error) {
  // A program that failed has already printed its error.
  if (!(/** @type {any} */ (error).status)) console.error(/** @type {Error} */ (error).message);
  process.exitCode = 1;
}
