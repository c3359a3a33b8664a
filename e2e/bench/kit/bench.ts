import { execFileSync, spawn, spawnSync } from 'node:child_process';
import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

export const REPOSITORY = fileURLToPath(new URL('../../..', import.meta.url));
export const SYMBI = join(REPOSITORY, 'apps/cli/bin/run.js');
export const PLAIN_SERVER = fileURLToPath(new URL('plain-server.mjs', import.meta.url));
const FLOOR_SERVER = fileURLToPath(new URL('floor-server.ts', import.meta.url));
/** `maxRSS` would start from the peak of the process that forked this one. */
export const REPORT_PEAK =
  'data:text/javascript,import fs from "fs"; process.on("exit", () => console.error(fs.readFileSync("/proc/self/status", "utf8")))';

export type Files = Readonly<Record<string, string>>;

export interface Connected {
  readonly client: Client;
  readonly pid: number | null;
  /** How many it listed. */
  readonly tools: number;
  /** Gives all the text that a model would be shown, and throws if the call failed. */
  call(name: string, args?: Record<string, unknown>): Promise<string>;
}

/** The files and processes of one benchmark. Every process gets the same small environment. */
export class Bench {
  readonly root = mkdtempSync(join(tmpdir(), 'symbi-bench-'));
  readonly env: Record<string, string> = { PATH: process.env.PATH ?? '', HOME: this.root, DO_NOT_TRACK: '1' };
  readonly #endings: (() => unknown)[] = [];

  /** Its state lies in `.symbiont/`. Unless it has settings it has no sandbox, as its peers have none. */
  project(files: Files): string {
    const dir = mkdtempSync(join(this.root, 'project-'));
    mkdirSync(join(dir, '.symbiont'), { mode: 0o700 });
    for (const [file, content] of Object.entries({ 'symbiont.toml': '[sandbox]\ntier = "none"', ...files })) {
      mkdirSync(dirname(join(dir, file)), { recursive: true });
      writeFileSync(join(dir, file), content);
    }
    return dir;
  }

  /** `symbi mcp` on a project. */
  serve(dir: string): Promise<Connected> {
    return this.connect([SYMBI, 'mcp', '--project', dir]);
  }

  /** The least that could govern a call under a project's policies. Given an origin it calls that API, else a command. */
  floor(dir: string, ...origin: string[]): Promise<Connected> {
    const flags = [
      '--no-turbo-inline-js-wasm-calls',
      '--conditions=@toolclad/source',
      '--import',
      import.meta.resolve('tsx'),
    ];
    return this.connect([...flags, FLOOR_SERVER, join(dir, 'policies/all.cedar'), ...origin]);
  }

  /** A server on stdio, under the official client. */
  async connect(args: string[], command = process.execPath): Promise<Connected> {
    const transport = new StdioClientTransport({ command, args, cwd: this.root, env: this.env, stderr: 'ignore' });
    const client = new Client({ name: 'bench', version: '1' });
    this.atEnd(() => client.close());
    await client.connect(transport);
    // From now on the client checks each result against its tool's output schema.
    const { tools } = await client.listTools();
    return { client, pid: transport.pid, tools: tools.length, call: (name, args) => succeed(client, name, args) };
  }

  /** Starts Node, and waits until it says on stderr where it listens. */
  async listening(args: string[]): Promise<{ url: string; child: ChildProcess }> {
    const child = spawn(process.execPath, args, { env: this.env, stdio: ['ignore', 'ignore', 'pipe'] });
    const closed = once(child, 'close');
    this.atEnd(() => child.kill() && closed);
    let said = '';
    const url = await new Promise<string>((resolve, reject) => {
      void closed.then(() => reject(new Error(`A server did not start: ${said}`)));
      child.stderr.on('data', function hear(chunk: Buffer) {
        const [, found] = /^listening on (\S+)$/m.exec((said += chunk.toString())) ?? [];
        if (!found) return;
        child.stderr.off('data', hear).resume();
        resolve(found);
      });
    });
    return { url, child };
  }

  /** Runs Node to its end, and throws unless it exits with 0. */
  node(...args: string[]): string {
    return execFileSync(process.execPath, args, { env: this.env, encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28 });
  }

  /** Runs symbi to its end, however it ends. */
  peakOf(...args: string[]): { stdout: string; megabytes: number } {
    const options = { env: this.env, encoding: 'utf8', maxBuffer: 2 ** 28 } as const;
    const { stdout, stderr } = spawnSync(process.execPath, ['--import', REPORT_PEAK, SYMBI, ...args], options);
    return { stdout, megabytes: peakIn(stderr) };
  }

  atEnd(ending: () => unknown): void {
    this.#endings.unshift(ending);
  }

  async end(): Promise<void> {
    for (const ending of this.#endings) await ending();
    rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** In megabytes, from what `REPORT_PEAK` printed. */
export function peakIn(stderr: string): number {
  return (Number(/VmHWM:\s*(\d+)/.exec(stderr)?.[1]) * 1024) / 1e6;
}

export async function succeed(client: Client, name: string, args: Record<string, unknown> = {}): Promise<string> {
  const { content, isError } = await client.callTool({ name, arguments: args });
  const text = content.map((block) => (block.type === 'text' ? block.text : '')).join('');
  if (isError) throw new Error(`${name} failed: ${text}`);
  return text;
}

/** Gives the peer's `node_modules`. It stays out of the workspace's own install, which every user pays for. */
export function installPeer(name: string, version: string): string {
  const prefix = join(REPOSITORY, '.cache/peers', `${name.replace(/\W+/g, '-').slice(1)}-${version}`);
  if (!existsSync(join(prefix, 'node_modules', name))) {
    const quiet = ['--ignore-scripts', '--no-audit', '--no-fund', '--no-update-notifier'];
    execFileSync('npm', ['install', '--prefix', prefix, ...quiet, `${name}@${version}`], { stdio: ['ignore', 2, 2] });
  }
  return join(prefix, 'node_modules');
}
