import { parseJSONRPCMessage } from '@modelcontextprotocol/client';
import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/client';
import { jsonTally, markNumbers, MOST_VALUES, textExcerpt, unmarkIntegers } from '@toolclad/contract/internal';
import { createGranted, NO_GRANTS, sandboxCause, startProcess } from '@toolclad/sandbox';
import type { LiveProcess, Program, Sandbox } from '@toolclad/sandbox';
import { reflectionScanner } from '@toolclad/secrets';

const LARGEST_MESSAGE = 32 * 1024 * 1024;
const MOST_BANNER_LINES = 100;
const STDERR_BYTES = 1024;
const NEWLINE = 0x0a;

/** MCP over the streams of a child that the launcher supervises. The SDK's own would start it outside that care. */
export class StdioTransport implements Transport {
  onclose?: () => void;
  onmessage?: (message: JSONRPCMessage) => void;
  /** What went wrong with the server, once something has. */
  fault: string | undefined;
  readonly #sandbox: Sandbox;
  readonly #program: Program;
  readonly #secrets: readonly string[];
  readonly #stderr = textExcerpt(STDERR_BYTES);
  #stderrIsSecret = false;
  #starting: Promise<LiveProcess> | undefined;
  #pending: Buffer[] = [];
  #pendingBytes = 0;
  #bannerLines = 0;
  #hasSpoken = false;

  constructor(sandbox: Sandbox, program: Program, secrets: readonly string[]) {
    this.#sandbox = sandbox;
    this.#program = program;
    this.#secrets = secrets;
  }

  /** What the server has logged, unless a secret was in it. */
  get log(): string {
    const noise = this.#bannerLines > 0 && !this.#hasSpoken ? 'it printed something that is not MCP. ' : '';
    return (noise + (this.#stderrIsSecret ? '' : this.#stderr.text())).trim();
  }

  /** The hosts that were refused since this was last asked, and the hint if the sandbox explains what it said. */
  confinement(said = this.log): { refusedHosts?: string[]; cause?: string } {
    const refusedHosts = this.#program.contacts?.takeRefused();
    return { refusedHosts, cause: sandboxCause(this.#sandbox, this.#program, said, refusedHosts) };
  }

  async start(): Promise<void> {
    createGranted(this.#program.grants ?? NO_GRANTS);
    const live = await (this.#starting = startProcess(this.#sandbox, this.#program));
    const scanner = reflectionScanner(this.#secrets);
    live.stderr.on('data', (chunk: Buffer) => {
      this.#stderrIsSecret ||= scanner.sees(chunk);
      this.#stderr.write(chunk);
    });
    live.stdout.on('data', (chunk: Buffer) => this.#take(chunk));
    void live.ended.then((result) => {
      // Its last words may still be in the pipes.
      setImmediate(() =>
        this.#fail(result.ending === 'exited' ? `it exited with code ${result.exitCode}` : 'it was killed'),
      );
    });
  }

  /** Resolves once the pipe has taken the message. */
  async send(message: JSONRPCMessage): Promise<void> {
    const live = await this.#starting;
    // A write that fails says less than the server's end will.
    if (live) await new Promise((resolve) => live.stdin.write(`${unmarkIntegers(JSON.stringify(message))}\n`, resolve));
  }

  async close(): Promise<void> {
    this.#fail('it was stopped');
    const live = await this.#starting?.catch(() => undefined);
    await live?.stop();
  }

  #fail(fault: string): void {
    if (this.fault !== undefined) return;
    this.fault = fault;
    this.onclose?.();
    void this.close();
  }

  #take(chunk: Buffer): void {
    for (let rest = chunk; rest.length > 0 && this.fault === undefined;) {
      const end = rest.indexOf(NEWLINE);
      this.#pending.push(end === -1 ? rest : rest.subarray(0, end));
      this.#pendingBytes += end === -1 ? rest.length : end;
      if (this.#pendingBytes > LARGEST_MESSAGE) return this.#fail('it sent a message of more than 32 MiB');
      if (end === -1) return;
      const message = Buffer.concat(this.#pending);
      if (jsonTally()(message) > MOST_VALUES) return this.#fail('it sent a message of more than 4 million values');
      const line = message.toString();
      [this.#pending, this.#pendingBytes, rest] = [[], 0, rest.subarray(end + 1)];
      if (line.trim() !== '') this.#deliver(line);
    }
  }

  /** A banner before the first message is common. Anything else may be a reply that will now never come. */
  #deliver(line: string): void {
    let message: JSONRPCMessage;
    try {
      message = parseJSONRPCMessage(JSON.parse(markNumbers(line)));
    } catch {
      this.#bannerLines += 1;
      if (this.#hasSpoken || this.#bannerLines > MOST_BANNER_LINES) this.#fail('it printed something that is not MCP');
      return;
    }
    this.#hasSpoken = true;
    this.onmessage?.(message);
  }
}
