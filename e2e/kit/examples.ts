import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join, relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort } from './ports.ts';
import { REPOSITORY, Scratch } from './scratch.ts';

declare const afterAll: (hook: () => unknown) => void;

const stops: (() => unknown)[] = [];
afterAll(() => stops.forEach((stop) => stop()));

function isListening(port: number): Promise<boolean> {
  const socket = connect(port, '127.0.0.1');
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

/** A copy of a project in examples/, with a free port in place of 8099. */
export class Example extends Scratch {
  private port = 0;
  /** What its stand-in server has printed. */
  serverLog = '';

  static async copy(name: string): Promise<Example> {
    const example = new Example();
    example.port = await freePort();
    const source = join(REPOSITORY, 'examples', name);
    for (const entry of readdirSync(source, { recursive: true, withFileTypes: true })) {
      if (!entry.isFile()) continue;
      const path = join(entry.parentPath, entry.name);
      example.write({ [relative(source, path)]: readFileSync(path, 'utf8').replaceAll('8099', String(example.port)) });
    }
    return example;
  }

  /** Starts its stand-in server, which is killed after the last test of the file. */
  async serve(script: string, env: Record<string, string> = {}): Promise<void> {
    const child = spawn(process.execPath, [script], { cwd: this.dir, env, stdio: ['ignore', 'pipe', 'inherit'] });
    stops.push(() => child.kill());
    child.stdout.on('data', (chunk: Buffer) => (this.serverLog += chunk.toString()));
    while (!(await isListening(this.port))) {
      if (child.exitCode !== null) throw new Error(`${script} did not start`);
      await sleep(50);
    }
  }
}
