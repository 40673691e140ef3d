// npm run bench -- [WORD...] [--no-peers]: times the shipped WebAssembly beside its reference implementations and prints Markdown.
// A WORD keeps the cases whose file or name contains it.
import fs from 'node:fs';
import os from 'node:os';
import { parseArgs } from 'node:util';

const { values, positionals } = parseArgs({
  options: { 'no-peers': { type: 'boolean' } },
  allowPositionals: true,
});
const formatNumber = (number) =>
  number >= 100 ? number.toFixed(0) : number.toPrecision(number >= 10 ? 3 : 2);
const printRow = (...cells) => console.log(`| ${cells.join(' | ')} |`);
const formatTarget = (target, met) => `${target}: ${met ? 'met' : '**missed**'}`;

console.log(`${os.cpus()[0].model}, ${os.availableParallelism()} cores, Node ${process.versions.node}\n`);
printRow('Work', 'Ours, ms', 'Peer', 'Peer, ms', 'Speed-up', 'Target', 'Our answer', "Peer's answer");
printRow(...Array(8).fill('---'));
for (const file of fs.readdirSync(new URL('cases', import.meta.url))) {
  for (const { name, ours, references = [], budget, skip } of (await import(`./cases/${file}`)).cases) {
    if (positionals.length && !positionals.some((word) => `${file} ${name}`.includes(word))) continue;
    if (skip) {
      printRow(name, `skipped: ${skip}`, '', '', '', '', '', '');
      continue;
    }
    const { ms, quality = '' } = await ours();
    const activeReferences = values['no-peers'] ? [] : references;
    if (budget || !activeReferences.length) {
      printRow(
        name,
        formatNumber(ms),
        '',
        '',
        '',
        budget ? formatTarget(`${budget} ms`, ms < budget) : '',
        quality,
        '',
      );
    }
    for (const reference of activeReferences) {
      const referenceResult = await reference.run();
      const speedUp = referenceResult.ms / ms;
      const target = formatTarget(`${reference.target}×`, speedUp >= reference.target);
      const label = referenceResult.version
        ? `${reference.name} (${referenceResult.version})`
        : reference.name;
      printRow(
        name,
        formatNumber(ms),
        label,
        formatNumber(referenceResult.ms),
        `${formatNumber(speedUp)}×`,
        target,
        quality,
        referenceResult.quality ?? '',
      );
    }
  }
}
