import { Transform } from 'node:stream';
import type { Server } from '@modelcontextprotocol/server';
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { lineRewriter, markIntegers, relayedInteger, reviveIntegers, ToolCladError } from '@toolclad/contract/internal';
import type { Caller, LongCalls } from '@toolclad/pipeline';
import { DirectCalls } from './direct-calls.ts';
import { Elicitations } from './elicitation.ts';
import { Intake } from './intake.ts';
import { subscribeAsAsked } from './library.ts';
import { createServer } from './server.ts';
import type { ServerInfo } from './server.ts';
import { StdioClient } from './stdio-client.ts';

const LARGEST_MESSAGE = 10 * 1024 * 1024;

export interface StdioOptions {
  readonly info: ServerInfo;
  readonly longCalls: LongCalls;
  /** Whether the client may be asked for approvals. */
  readonly elicits: boolean;
  /** The project's tools may change. */
  readonly reloads: boolean;
  /** The one that the caller's runs were given. */
  readonly client: StdioClient;
  /** Aborting it ends the connection. */
  readonly signal: AbortSignal;
  /** Hears of faults that no request can be blamed for, such as a malformed frame. */
  readonly onError: (error: Error) => void;
}

/** Serves one client on this process's stdin and stdout, in whichever protocol era it speaks, until it hangs up. */
export async function serveOverStdio(
  caller: Caller,
  { info, longCalls, elicits, reloads, client, signal, onError }: StdioOptions,
): Promise<void> {
  if (signal.aborted) return;
  const direct = new DirectCalls((message) => transport.send(message));
  const input = markedInput((line) => {
    const call = direct.callIn(line);
    if (call) answer(call);
    return call !== undefined;
  });
  const transport = new StdioServerTransport(input, process.stdout, { maxBufferSize: LARGEST_MESSAGE });
  writeTogether(transport);
  const intake = new Intake(input, process.stdout);
  const answer = intake.pacing((call) => void direct.answer(reviveIntegers(call, relayedInteger)).catch(onError));
  const elicitations = new Elicitations(elicits);
  const options = { info, reloads, elicitations, longCalls, count: intake.count, direct: direct.attach };
  const connect = async (): Promise<Server> =>
    client.attach(createServer(caller, { ...options, instructions: await caller.library?.()?.instructions() }));
  const handle = serveStdio(connect, { transport, onerror: onError });
  const deliver = transport.onmessage;
  transport.onmessage = intake.pacing((message) => {
    client.observe(message);
    direct.observe(message);
    subscribeAsAsked(caller, message).catch(onError);
    deliver?.(reviveIntegers(message, relayedInteger));
  });
  // The SDK adds a listener for each reply that waits for the client to read.
  process.stdout.setMaxListeners(0);
  const broken = await new Promise<boolean>((resolve) => {
    const sdkOnClose = transport.onclose;
    transport.onclose = () => {
      sdkOnClose?.();
      resolve(!input.readableEnded);
    };
    signal.addEventListener('abort', () => resolve(false), { once: true });
  });
  direct.close();
  await handle.close();
  process.stdin.unpipe(input).pause();
  if (!broken) return;
  const hint = 'The client stopped reading, or sent a message of more than 10 MiB. Connect again.';
  throw new ToolCladError({ code: 'connection_lost', message: 'the connection to the client broke', hint });
}

/** The lines of standard input that `takes` leaves, with each long integer marked so that no parser rounds it. */
function markedInput(takes: (line: string) => boolean): Transform {
  const isTaken = (line: string): boolean =>
    line.endsWith('\n') && line.includes('"tools/call"') && takes(Buffer.from(line, 'latin1').toString());
  const rewrite = lineRewriter(
    (lines) => markIntegers(lines).replace(/[^\n]+\n?/g, (line) => (isTaken(line) ? '' : line)),
    LARGEST_MESSAGE,
  );
  const input = new Transform({ transform: (piece: Buffer, _encoding, done) => done(null, rewrite(piece)) });
  return process.stdin.on('error', (error) => input.destroy(error)).pipe(input);
}

/** The replies of one turn of the event loop go out in one write, and so wake the client once. */
function writeTogether(transport: StdioServerTransport): void {
  const send = transport.send.bind(transport);
  transport.send = (message) => {
    if (process.stdout.writableCorked === 0) {
      process.stdout.cork();
      setImmediate(() => process.stdout.uncork());
    }
    return send(message);
  };
}
