import { spawn } from 'node-pty';
import { readTerminal } from './read-terminal.ts';

test('a slow reader gets all that a program printed before it exited, with no character split', async () => {
  const pty = spawn('sh', ['-c', 'printf "日本😀%.0s" $(seq 5000); printf FAILED'], {});
  let text = '';
  readTerminal(pty, (chunk) => {
    text += chunk;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3);
  });
  await new Promise((resolve) => pty.onExit(resolve));
  expect(text).toBe(`${'日本😀'.repeat(5000)}FAILED`);
});
