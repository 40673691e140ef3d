// The package, as somebody who has no compiler gets it.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { serveDirectory } from '../../web/cli/server.js';
import { ensureBrowser } from '../../web/tools/browsers.js';
import { cliJson, root, makeTempDirectory } from '../api/support.js';
import { launchChromium } from '../browser/app.js';

const home = makeTempDirectory();
const run = (program, args, cwd = home) => execFileSync(program, args, { cwd, encoding: 'utf8' });
const bin = path.join(home, 'node_modules/.bin/formicarium');

const tarball = run('npm', ['pack', '--silent', '--pack-destination', home], root).trim().split('\n').at(-1);
fs.writeFileSync(path.join(home, 'package.json'), '{ "type": "module" }');
run('npm', ['install', '--offline', '--ignore-scripts', '--no-audit', '--no-fund', `./${tarball}`]);

const expected = cliJson('cluster', 'soybean-four', '--k', 4).runs[0].objective;
const script = `const result = cluster(await open('soybean-four'), { k: 4 });`;

test('the installed commands give what the checkout gives', () => {
  assert.equal(
    JSON.parse(run(bin, ['cluster', 'soybean-four', '--k', '4', '--json'])).runs[0].objective,
    expected,
  );
  assert.ok(run(bin, ['select', 'sonar']).includes(cliJson('select', 'sonar').runs[0].features[0]));
  assert.match(
    run(bin, ['compare', 'iris', '--methods', 'fisher,all', '--classifiers', 'knn', '--size', '2']),
    /Fisher score/,
  );
});

test('serve serves the site', async (t) => {
  const server = spawn(bin, ['serve', '--port', '0', '--json']);
  t.after(() => server.kill());
  const { url } = JSON.parse(await once(server.stdout, 'data'));
  const html = await (await fetch(url)).text();
  assert.match(html, /<title>Formicarium/);
  assert.equal((await fetch(url + /static\/\w+-iris\.csv/.exec(html)[0])).status, 200);
  assert.equal((await fetch(`${url}..%2f..%2fpackage.json`)).status, 404);
});

test('the API imports in Node, with its types', () => {
  const code = `import { cluster, open } from 'formicarium';\n${script}\n`;
  fs.writeFileSync(path.join(home, 'use.js'), `${code}console.log(result.runs[0].objective);`);
  assert.equal(Number(run(process.execPath, ['use.js'])), expected);
  const typed =
    'const cost: number = result.runs[0].objective;\n// @ts-expect-error\nresult.runs[0].objectiv;\n';
  fs.writeFileSync(path.join(home, 'use.ts'), code + typed);
  run(path.join(root, 'node_modules/.bin/tsc'), [
    '--strict',
    '--noEmit',
    '--module',
    'nodenext',
    '--target',
    'es2022',
    'use.ts',
  ]);
});

test(
  'the API imports in a plain browser page',
  { skip: !ensureBrowser('chromium') && 'no Chromium' },
  async (t) => {
    const imports = `import { cluster, open } from './node_modules/formicarium/build/site/formicarium.js';`;
    fs.writeFileSync(
      path.join(home, 'index.html'),
      `<script type="module">${imports}${script}document.title = result.runs[0].objective;</script>`,
    );
    const { url, server } = await serveDirectory(home, 0);
    const browser = await launchChromium();
    t.after(() => browser.close().then(() => server.close()));
    const page = await browser.newPage();
    await page.goto(url);
    await page.waitForFunction(() => document.title);
    assert.equal(Number(await page.title()), expected);
  },
);

// A js block, and an sh block whose lines all start with `formicarium`, are run as they stand.
const pages = [
  'README.md',
  ...fs.readdirSync(path.join(root, 'docs'), { recursive: true }).map((name) => `docs/${name}`),
];
for (const name of pages.filter((page) => page.endsWith('.md'))) {
  const text = fs.readFileSync(path.join(root, name), 'utf8');
  test(`${name}: its examples run and its links lead somewhere`, () => {
    const folder = fs.mkdtempSync(path.join(home, 'example-'));
    const env = { ...process.env, PATH: `${path.dirname(bin)}${path.delimiter}${process.env.PATH}` };
    for (const [, language, code] of text.matchAll(/^```(js|sh)\n(.*?)^```/gms)) {
      if (language === 'sh' && !code.startsWith('formicarium')) continue;
      const file = path.join(folder, `example.${language}`);
      fs.writeFileSync(file, code);
      execFileSync(...(language === 'js' ? [process.execPath, [file]] : ['bash', ['-e', file]]), {
        cwd: folder,
        env,
      });
    }
    for (const [, target] of text.replace(/^```.*?^```/gms, '').matchAll(/\]\((?!https?:|#)([^)#]+)/g)) {
      assert.ok(fs.existsSync(path.join(root, path.dirname(name), target)), `${target} does not exist`);
    }
  });
}
