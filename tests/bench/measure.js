// What benchmark cases use. A file in cases/ exports `cases`, a list of:
//
//   { name, ours: () => Timing, references?: [{ name, run: () => Timing, target }], budget?, skip? }
//
// A Timing is { ms, quality?, version? }: `quality` is a short text that shows whether the results are of equal quality,
// `target` the speed-up that we aim for, `budget` our own limit in ms, and `skip` the reason not to run.
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { root, setUp } from '../../web/tools/toolchain.js';

/** The median time of `work(repeat)` after a warm-up, and its last `result`. Slow work is repeated less. */
export async function measureTime(work) {
  const times = [];
  let result;
  const startTime = performance.now();
  while (times.length < 2 || (times.length < 31 && performance.now() - startTime < 1500)) {
    const start = performance.now();
    result = await work(times.length);
    times.push(performance.now() - start);
  }
  const warmTimes = times.slice(1).sort((a, b) => a - b);
  return { ms: warmTimes[warmTimes.length >> 1], result };
}

/** Runs a script of tests/ in the references' Python, on one thread, and returns the JSON that it prints. */
export function runPython(script, ...args) {
  const env = { ...process.env, OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1', MKL_NUM_THREADS: '1' };
  // Either would hold NumPy to a slower kernel than it chooses for itself.
  delete env.OPENBLAS_CORETYPE;
  delete env.OPENBLAS_L2_SIZE;
  const program = path.join(setUp('peers'), 'peers/bin/python');
  const options = { cwd: root, env, encoding: 'utf8', maxBuffer: 1 << 28 };
  return JSON.parse(execFileSync(program, [path.join(root, 'tests', script), ...args.map(String)], options));
}
