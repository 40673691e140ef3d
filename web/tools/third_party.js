// The third-party files that the build adds to the site: a font, and licences.
import fs from 'node:fs';
import path from 'node:path';
import { getEmscriptenDirectory, root, run, setUp, getToolPath } from './toolchain.js';

/** Latin-1, Greek, punctuation and the signs in our formulas. The browser draws any other character. */
const characters =
  '20-7e,a0-ff,394,398,3a0,3a3,3b1-3c9,2013,2014,2018,2019,201c,201d,2022,2026,2032,2190-2193,2212,221a,221e,2248,2260,2264,2265';

/**
 * IBM Plex Sans, subset to `characters`. The subset drops the font's name, which its licence reserves.
 * @param {string} weight
 */
export function subsetFont(weight) {
  const subset = path.join(root, 'build/fonts', `${weight}.ttf`);
  const stamp = `${subset}.characters`;
  if (!fs.existsSync(stamp) || fs.readFileSync(stamp, 'utf8') !== characters) {
    fs.mkdirSync(path.dirname(subset), { recursive: true });
    run(getToolPath('pyftsubset'), [
      path.join(setUp(), 'tools/fonts', `IBMPlexSans-${weight}.ttf`),
      `--unicodes=${characters}`,
      `--output-file=${subset}`,
      ...['--no-hinting', '--layout-features=', '--name-IDs=0,13,14', '--drop-tables+=meta'],
    ]);
    fs.writeFileSync(stamp, characters);
  }
  return fs.readFileSync(subset);
}

/** Our licence, our notices, and the licence of each library that is compiled into the site. */
export function collectLicences() {
  const cache = setUp();
  const emscripten = getEmscriptenDirectory(cache);
  const projectFiles = ['LICENSE', 'THIRD_PARTY_NOTICES.md'].map((name) => [name, path.join(root, name)]);
  const runtime = [
    ['Emscripten', path.join(emscripten, 'LICENSE')],
    ['musl', path.join(emscripten, 'system/lib/libc/musl/COPYRIGHT')],
    ['libc++', path.join(emscripten, 'system/lib/libcxx/LICENSE.TXT')],
  ];
  const packages = [
    ['idb', path.join(root, 'node_modules/idb/LICENSE')],
    ['Valibot', path.join(root, 'node_modules/valibot/LICENSE.md')],
    ...['read-excel-file', 'fflate', 'saxen', '@exodus/bytes'].map((name) => [
      name,
      path.join(root, 'node_modules', name, 'LICENSE'),
    ]),
  ];
  // The set-up and CMake each leave a directory of licences for every library that they fetch.
  const libraries = [path.join(cache, 'tools/licences'), path.join(root, 'build/wasm/licences')].flatMap(
    (directory) =>
      fs
        .readdirSync(directory, { recursive: true, encoding: 'utf8' })
        .sort()
        .map((name) => [name, path.join(directory, name)])
        .filter(([, file]) => fs.statSync(file).isFile()),
  );
  return [...projectFiles, ...libraries, ...packages, ...runtime]
    .map(([name, file]) => `${'='.repeat(20)} ${name}\n\n${fs.readFileSync(file, 'utf8')}`)
    .join('\n\n');
}
