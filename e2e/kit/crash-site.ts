import type { ChildProcessWithoutNullStreams as Child } from 'node:child_process';
import { createHash, randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { watch } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { capability, httpManifest, profile } from './http-tools.ts';
import { PERMIT_ALL, Scratch } from './scratch.ts';
import { Upstream } from './upstream.ts';

const WRITERS = 8;
/** What a kill follows by a few milliseconds. Events, unlike times, keep their place in a life on a busy machine. */
const MOMENTS = ['journal', 'claim', 'request', 'answer', 'result'] as const;
/** Many calls take longer. */
const DETACH = '\n[mcp]\ndetach_after_seconds = 0.01\n';
const INITIALIZE = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } };

interface Envelope {
  readonly scan_id: string;
  readonly status: string;
  readonly output_hash?: string;
}

export interface Attempt {
  readonly id: string;
  readonly killed: boolean;
  readonly code: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

/** A project whose one tool writes to a loopback server, and all that was seen from outside as its processes died. */
export class CrashSite {
  readonly project: Scratch;
  readonly server: Upstream;
  /** Every envelope that reached a client whole. */
  readonly results: Envelope[] = [];
  /** Every `tools run`. */
  readonly attempts: Attempt[] = [];
  /** The calls that a client was told were still running. */
  readonly detached = new Set<string>();
  readonly kills = { mcp: 0, run: 0 };
  readonly #seen = new EventEmitter();

  static async open(): Promise<CrashSite> {
    const site = new CrashSite(await Upstream.start());
    await site.#attempt(randomUUID()).ended;
    return site;
  }

  private constructor(server: Upstream) {
    this.server = server;
    this.project = new Scratch({
      ...PERMIT_ALL,
      'symbiont.toml':
        profile() + capability('send', server.origin, { method: 'POST', more: 'max_requests = 10000' }) + DETACH,
      'policies/budget.cedar': 'forbid (principal, action, resource) when { context.history.count > 1000000 };',
      ...httpManifest('send', `capability = "send"\nmethod = "POST"\nurl = "${server.origin}/records/{text}"`),
    });
    this.project.env.CASE_KEY = 'case-Secret-51b0de';
    server.respond = async ({ url }, response) => {
      this.#seen.emit('request');
      await sleep(server.received.length % 7);
      response.end(JSON.stringify({ url }), () => this.#seen.emit('answer'));
    };
  }

  /** Kills `symbi mcp` while several writers each make one call after another. The seed decides when. */
  async crashConnection(seed: string): Promise<void> {
    const child = this.project.start('mcp');
    const closed = once(child, 'close');
    const send = (message: object): unknown => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
    const write = (id = randomUUID()): unknown =>
      send({ id, method: 'tools/call', params: { name: 'send', arguments: { text: id } } });
    child.stdin.on('error', () => undefined);
    child.stderr.resume();
    send({ id: 0, method: 'initialize', params: INITIALIZE });

    let left = 1 + pick(seed, 'events', 40);
    const count = (): unknown => --left === 0 && kill(child, pick(seed, 'delay', 8));
    const moment = (['request', 'answer', 'result'] as const)[pick(seed, 'moment', 3)] ?? 'request';
    this.#seen.on(moment, count);
    // No client library stands between, so whatever the process got out before it died counts as received.
    for await (const line of createInterface(child.stdout)) {
      const reply = wholeJson(line) as { id?: unknown; result?: { structuredContent?: Envelope } } | undefined;
      const envelope = reply?.result?.structuredContent;
      if (envelope?.status === 'running') {
        const { scan_id } = envelope;
        this.detached.add(scan_id);
        send({ id: randomUUID(), method: 'tools/call', params: { name: 'symbi_wait', arguments: { scan_id } } });
        continue;
      }
      if (envelope) this.results.push(envelope);
      if (envelope?.status === 'success') {
        write();
        this.#seen.emit('result');
      } else if (reply?.id === 0) {
        send({ method: 'notifications/initialized' });
        for (let writer = 0; writer < WRITERS; writer += 1) write();
      } else if (reply?.id) child.stdin.end();
    }
    await closed;
    this.#seen.off(moment, count);
    if (child.signalCode !== 'SIGKILL') throw new Error(`A call failed: ${JSON.stringify(this.results.at(-1))}`);
    this.kills.mcp += 1;
  }

  /** Kills the `tools run` that has an id, now and then as a rival races it, and then tries that id again. */
  async crashInvocation(seed: string): Promise<void> {
    const id = randomUUID();
    const moment = MOMENTS[pick(seed, 'moment', MOMENTS.length)] ?? 'claim';
    const race = pick(seed, 'race', 3) === 0 ? 2 : 1;
    // Until one has the claim, there is no telling whose journal has appeared.
    const first = Array.from({ length: moment === 'journal' ? 1 : race }, () => this.#attempt(id));
    const victim = Promise.race(first.map(({ child, claimed }) => (moment === 'journal' ? child : claimed)));
    const strike = (): void => void victim.then((child) => kill(child, pick(seed, 'delay', 8)));
    const watcher = watch(join(this.project.stateDir, 'governed'), () => this.#seen.emit('journal'));
    this.#seen.once(moment, strike);
    await Promise.all(first.map(({ ended }) => ended));
    this.#seen.off(moment, strike);
    watcher.close();
    await Promise.all(Array.from({ length: moment === 'journal' ? race : 1 }, () => this.#attempt(id).ended));
  }

  #attempt(id: string): { child: Child; claimed: Promise<Child>; ended: Promise<void> } {
    const child = this.project.start('tools', 'run', 'send', '--arg', `text=${id}`, '--invocation-id', id);
    let [stdout, stderr] = ['', ''];
    child.stdin.end();
    child.stdout.setEncoding('utf8').on('data', (text: string) => {
      stdout += text;
      this.#seen.emit('result');
    });
    const claimed = new Promise<Child>((resolve) =>
      child.stderr.setEncoding('utf8').on('data', (text: string) => {
        stderr += text;
        if (!/^journal: /m.test(stderr)) return;
        resolve(child);
        this.#seen.emit('claim');
      }),
    );
    const ended = once(child, 'close').then(() => {
      const killed = child.signalCode === 'SIGKILL';
      const envelope = wholeJson(stdout) as Envelope | undefined;
      if (envelope?.scan_id) this.results.push(envelope);
      if (killed) this.kills.run += 1;
      this.attempts.push({ id, killed, code: child.exitCode, stdout, stderr });
    });
    return { child, claimed, ended };
  }
}

/** A number below `bound` that depends only on the seed and on what it is for. */
function pick(seed: string, purpose: string, bound: number): number {
  return createHash('sha256').update(`${seed} ${purpose}`).digest().readUInt32BE() % bound;
}

function kill(child: Child, delayMs: number): void {
  if (delayMs === 0) child.kill('SIGKILL');
  else setTimeout(() => child.kill('SIGKILL'), delayMs);
}

/** A kill may cut a message short. */
function wholeJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
