// Builds single targets while developing: node web/tools/compile.js wasm|native TARGET...
import { compile } from './toolchain.js';

const [platform, ...targets] = process.argv.slice(2);
try {
  compile(platform === 'native' ? 'native' : 'wasm', targets);
} catch {
  process.exitCode = 1; // The compiler has already printed its error.
}
