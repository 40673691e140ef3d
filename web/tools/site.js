// Assembles the site from the compiled modules, as a directory and as one HTML file.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildSync, transformSync } from 'esbuild';
import { collectLicences, subsetFont } from './third_party.js';
import { root } from './toolchain.js';

/** @typedef {Map<string, Buffer>} Files By path in the site. */

/** @param {...string} parts */
const readFile = (...parts) => fs.readFileSync(path.resolve(root, ...parts));

/**
 * @param {string} entry
 * @param {'iife' | 'esm'} format
 * @param {{ constants?: Record<string, string>, conditions?: string[] }} [options] `constants` are expressions to
 * replace, as esbuild's `define`. `conditions` select among the `imports` of package.json.
 */
function bundle(entry, format, { constants = {}, conditions } = {}) {
  const { outputFiles } = buildSync({
    absWorkingDir: root,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    format,
    conditions,
    target: 'es2022',
    external: ['node:*'],
    // Emscripten's modules refer to their own URL, which is unused because they are given compiled WebAssembly.
    define: format === 'iife' ? { 'import.meta.url': '""' } : constants,
  });
  return Buffer.concat((outputFiles ?? []).map((file) => file.contents));
}

/** @param {string | Buffer} content */
const sha256 = (content) => createHash('sha256').update(content).digest('base64');

/**
 * @param {string} scripts The page's script tags.
 * @param {string} sources What the policy allows scripts to be.
 * @param {string} connections What it allows the page to download.
 */
function renderPage(scripts, sources, connections) {
  const style = transformSync(readFile('web/page/page.css').toString(), { loader: 'css', minify: true }).code;
  /** @type {Record<string, string>} */
  const parts = {
    style,
    scripts,
    icon: `data:image/svg+xml;base64,${readFile('web/page/icon.svg').toString('base64')}`,
    policy:
      `default-src 'none'; script-src ${sources} 'wasm-unsafe-eval'; worker-src 'self' blob:; ` +
      `connect-src ${connections}; style-src 'sha256-${sha256(style)}'; img-src data:; base-uri 'none'; form-action 'none'`,
  };
  return readFile('web/page/index.html')
    .toString()
    .replace(/{{(\w+)}}/g, (_, name) => parts[name]);
}

/**
 * The bundled data sets, and those of a teacher's directory if one is given.
 * @param {string | undefined} directory
 * @returns {Promise<[string, Buffer][]>}
 */
async function collectDataFiles(directory) {
  const { addClassColumns, buildCatalogue } = await import('./catalogue.js');
  /** @type {{ file: string }[]} */
  const bundled = JSON.parse(readFile('assets/data/catalogue.json').toString());
  /** @type {{ file: string }[]} */
  const added = directory ? await addClassColumns(await buildCatalogue(directory), directory) : [];
  const catalogue = [
    ...added.map((entry) => ({ ...entry, file: `added/${entry.file}`, added: true })),
    ...(await addClassColumns(bundled, path.join(root, 'assets/data'))),
  ];
  /** @type {(from: string, to: string) => (entry: { file: string }) => [string, Buffer]} */
  const makeFileReader = (from, to) => (entry) => [`${to}/${entry.file}`, readFile(from, entry.file)];
  return [
    ['data/catalogue.json', Buffer.from(JSON.stringify(catalogue))],
    ...bundled.map(makeFileReader('assets/data', 'data')),
    ...added.map(makeFileReader(path.resolve(directory ?? ''), 'data/added')),
  ];
}

/** @returns {[string, Buffer]} */
function bundleLessons() {
  const directory = path.join(root, 'assets/lessons');
  const lessons = fs.readdirSync(directory).sort();
  return [
    'lessons.json',
    Buffer.from(JSON.stringify(lessons.map((name) => JSON.parse(readFile(directory, name).toString())))),
  ];
}

/**
 * Static hosts ignore a query string, so the hash is part of the file's name.
 * @param {string} name
 * @param {Buffer} content
 */
const getHashedPath = (name, content) =>
  `static/${createHash('sha256').update(content).digest('hex').slice(0, 12)}-${path.posix.basename(name)}`;

/**
 * @param {Files} files
 * @param {string} directory
 */
export function writeSite(files, directory) {
  const hash = createHash('sha256');
  for (const [name, content] of files) hash.update(name).update(content);
  hash.update(renderPage('', '', ''));
  const hashed = [...files].map(([name, content]) => ({ name, content, file: getHashedPath(name, content) }));
  const urls = Object.fromEntries(hashed.map(({ name, file }) => [encodePath(name), encodePath(file)]));
  const site = { buildHash: hash.digest('hex').slice(0, 12), files: [...new Set(Object.values(urls))] };
  const manifest = JSON.stringify(urls).replaceAll('"', '&quot;');
  const script = `<script src="${urls['page.js']}" data-build-hash="${site.buildHash}" data-manifest="${manifest}"></script>`;
  fs.rmSync(directory, { recursive: true, force: true });
  for (const [name, content] of [
    ...hashed.map(({ file, content }) => [file, content]),
    // The third-party notices refer to this file by name.
    ['licences.txt', files.get('licences.txt') ?? ''],
    ['index.html', renderPage(script, "'self'", "'self'")],
    ['keeper.js', `self.site=${JSON.stringify(site)};${bundle('web/page/service-worker.js', 'iife')}`],
    [
      'formicarium.js',
      bundle('web/api/index.js', 'esm', { constants: { 'import.meta.siteManifest': JSON.stringify(urls) } }),
    ],
  ]) {
    const file = path.join(directory, String(name));
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
  }
}

/** @param {string} name */
const encodePath = (name) => name.split('/').map(encodeURIComponent).join('/');

/**
 * @param {Files} files
 * @param {string} file
 */
function writeSingleFile(files, file) {
  const code = String(files.get('page.js'));
  const packed = [...files]
    .filter(([name]) => name !== 'page.js')
    .map(
      ([name, content]) =>
        `<script type="text/plain" id="asset:${encodePath(name)}">${gzipSync(content).toString('base64')}</script>`,
    );
  fs.writeFileSync(
    file,
    renderPage(`${packed.join('\n')}<script>${code}</script>`, `'sha256-${sha256(code)}'`, "'none'"),
  );
}

/**
 * The files that the page loads.
 * @param {string} [data] A directory of data sets to add.
 * @returns {Promise<Files>}
 */
export async function collectSiteFiles(data) {
  // Not at the top, because the engine may only just have been built.
  const { call } = await import('../api/session.js');
  return new Map([
    ['page.js', bundle('web/page/main.js', 'iife')],
    ['worker.js', bundle('web/page/worker.js', 'iife', { conditions: ['without-workbook'] })],
    ['workbook-worker.js', bundle('web/page/worker.js', 'iife')],
    ['ui.wasm', readFile('build/wasm/modules/ui.wasm')],
    ['engine.wasm', readFile('build/wasm/modules/engine.wasm')],
    ['opening.wasm', readFile('build/wasm/modules/opening.wasm')],
    // So that the page can show its controls before it has the whole engine.
    ['methods.json', Buffer.from(JSON.stringify(call('methods')))],
    ['protocols.json', Buffer.from(JSON.stringify(call('studyProtocols')))],
    ['font-400.ttf', subsetFont('Regular')],
    ['font-600.ttf', subsetFont('SemiBold')],
    ['licences.txt', Buffer.from(collectLicences())],
    ['worksheet.md', readFile('docs/worksheet.md')],
    bundleLessons(),
    ...(await collectDataFiles(data)),
  ]);
}

/**
 * Writes `out`/site/ and `out`/formicarium.html.
 * @param {{ out: string, data?: string, oneFile?: boolean }} options
 */
export async function assemble({ out, data, oneFile = true }) {
  const files = await collectSiteFiles(data);
  writeSite(files, path.join(out, 'site'));
  if (oneFile) writeSingleFile(files, path.join(out, 'formicarium.html'));
}
