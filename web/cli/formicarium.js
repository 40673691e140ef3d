#!/usr/bin/env node
// The command line's main thread. The command runs in a worker thread (dispatch.js), so that this one is
// always free to show progress and to handle Ctrl+C.
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';

const progressIntervalMs = 500;
const gracefulStopTimeoutMs = 700;
const terminateTimeoutMs = 200;
const stopSignals = /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP']);

const worker = new Worker(new URL('dispatch.js', import.meta.url), { workerData: process.argv.slice(2) });

/** @type {string[]} */
const temporaryFiles = [];
let progressText = 'Working';
let isProgressVisible = false;
let canStopGracefully = false;
/** @type {NodeJS.Timeout | undefined} */
let stopTimer;

function drawProgress() {
  const line = `${progressText} (${Math.floor(process.uptime())} s). Ctrl+C stops.`;
  // A line that wraps cannot be erased.
  process.stderr.write(`\r\x1b[K${line.slice(0, (process.stderr.columns || 80) - 1)}`);
  isProgressVisible = true;
}

const progressTimer = process.stderr.isTTY ? setInterval(drawProgress, progressIntervalMs) : undefined;

/** Erases the progress line, removes unfinished files and restores the signals' default action. */
function cleanUp() {
  clearInterval(progressTimer);
  clearTimeout(stopTimer);
  if (isProgressVisible) process.stderr.write('\r\x1b[K');
  isProgressVisible = false;
  for (const file of temporaryFiles.splice(0)) if (fs.existsSync(file)) fs.rmSync(file);
  for (const signal of stopSignals) process.off(signal, handleSignal);
}

/** @param {NodeJS.Signals} signal */
async function terminateProcess(signal) {
  await Promise.race([worker.terminate(), sleep(terminateTimeoutMs)]);
  cleanUp();
  process.kill(process.pid, signal);
}

/** @param {NodeJS.Signals} signal */
function handleSignal(signal) {
  if (signal !== 'SIGINT' || !canStopGracefully) return void terminateProcess(signal);
  canStopGracefully = false;
  worker.postMessage('abort');
  stopTimer = setTimeout(terminateProcess, gracefulStopTimeoutMs, signal);
}

for (const signal of stopSignals) process.on(signal, handleSignal);

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (/** @type {NodeJS.ErrnoException} */ error) => {
  if (error.code !== 'EPIPE') throw error;
});

worker.on('message', (/** @type {import('./main-thread.js').Message} */ { type, text }) => {
  if (type === 'progress') progressText = text;
  if (type === 'temporaryFile') temporaryFiles.push(text);
  if (type === 'abortable') canStopGracefully = true;
  if (type === 'finished') cleanUp();
  if (type === 'stdout' || type === 'stderr') {
    process[type].write(text, (error) => worker.postMessage(error ? 'closed' : 'written'));
  }
});
worker.on('error', (error) => {
  cleanUp();
  throw error;
});
worker.on('exit', (exitCode) => {
  cleanUp();
  process.exitCode = exitCode;
});
