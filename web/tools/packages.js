// Makes sure that the development packages are installed, so that each npm script works in a fresh checkout.
import fs from 'node:fs';
import path from 'node:path';
import { root, run } from './toolchain.js';

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(
    `Formicarium needs Node 20.19 or later, and this is ${process.versions.node}. Install a newer one.`,
  );
  process.exit(1);
}

const { devDependencies } = JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8'));
if (Object.keys(devDependencies).some((name) => !fs.existsSync(path.join(root, 'node_modules', name)))) {
  run('npm', [
    'ci',
    '--include=dev',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
    '--global=false',
    '--dry-run=false',
  ]);
}
