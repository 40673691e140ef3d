// Generates build/types/protocol.d.ts, which JavaScript imports as '#protocol', from the structs of src/protocol.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { compile, root } from './toolchain.js';

const protocolDirectory = path.join(root, 'src/protocol');
export const declarationsFile = path.join(root, 'build/types/protocol.d.ts');

/** A header that includes all of the protocol, and lists each engine request: a struct with an `operation`. */
function formatMessageHeader() {
  const headers = fs.readdirSync(protocolDirectory).sort();
  const requests = headers
    .filter((header) => !header.startsWith('page'))
    .flatMap((header) => {
      const source = fs.readFileSync(path.join(protocolDirectory, header), 'utf8');
      const namespace = /^namespace (\S+) \{/m.exec(source)?.[1];
      const matches = source.matchAll(/^struct (\w+) \{\s+static constexpr const char\* operation\b/gm);
      return Array.from(matches, ([, name]) => `${namespace}::${name}`);
    });
  const includes = headers.map((header) => `#include "protocol/${header}"\n`).join('');
  return `#include <tuple>\n${includes}using EngineOperations = std::tuple<${requests.join(', ')}>;\n`;
}

/**
 * Leaves an identical file untouched, so that nothing is rebuilt.
 * @param {string} file
 * @param {string} text
 */
function updateFile(file, text) {
  if (fs.existsSync(file) && fs.readFileSync(file, 'utf8') === text) return;
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}

export function generateProtocolTypes() {
  updateFile(path.join(root, 'build/wasm/generated/protocol_messages.hpp'), formatMessageHeader());
  compile('wasm', ['declarations']);
  const generator = path.join(root, 'build/wasm/src/declarations.cjs');
  const declarations = execFileSync(process.execPath, [generator], { encoding: 'utf8' });
  updateFile(declarationsFile, `// Generated from src/protocol. Do not edit.\n${declarations}`);
}
