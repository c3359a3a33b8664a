// Once this is loaded, Linux refuses the process more than 256 MiB of further memory, be it heap, buffers or native.
const { execFileSync } = require('node:child_process');
const { readFileSync } = require('node:fs');
const { isMainThread } = require('node:worker_threads');

const ROOM_BYTES = 256 * 1024 * 1024;

/** Only the soft limit, which the process may raise again. */
function limitData(bytes) {
  execFileSync('prlimit', ['--pid', String(process.pid), `--data=${bytes}:`]);
}

if (isMainThread) {
  const [, usedKib] = /^VmData:\s*(\d+)/m.exec(readFileSync('/proc/self/status', 'utf8'));
  limitData(usedKib * 1024 + ROOM_BYTES);
}

exports.lift = () => limitData('unlimited');
