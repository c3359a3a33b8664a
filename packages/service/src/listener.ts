import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { IncomingMessage, RequestListener, Server, ServerResponse } from 'node:http';
import { isIP } from 'node:net';
import type { AddressInfo, Socket } from 'node:net';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { messageOf, quoted, ToolCladError } from '@toolclad/contract/internal';
import { isLoopbackHost } from '@toolclad/net';
import type { RuntimeSettings } from '@toolclad/project';
import { HttpRefusal } from './http.ts';

const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]'];
const BACKLOG = 2048;
/** For a request to arrive whole, and for an idle connection. A call itself may take any time. */
const TIMEOUTS = {
  headersTimeout: 20_000,
  requestTimeout: 30_000,
  keepAliveTimeout: 65_000,
  connectionsCheckingInterval: 5000,
};

const UNREAD_MS = 10_000;

export interface Listener {
  readonly server: Server;
  /** Where it listens. */
  readonly url: string;
  /** Where people reach it. */
  readonly publicUrl: string;
  /** Throws a 403 for a request that a page on another site could have sent, by DNS rebinding too. */
  requireOwnHost(request: IncomingMessage, isProbe: boolean): void;
}

export async function listen(settings: RuntimeSettings): Promise<Listener> {
  if (settings.disabled && settings.listen === undefined)
    refuse('[http] enabled is false, so the service is switched off', 'Remove that setting, or give --listen.');
  const { listen: address = '127.0.0.1:8787', public_url: written, tls_cert: cert, tls_by_proxy: proxied } = settings;
  const [, host = '', port] = /^(\[[\da-f:]+\]|[\w.-]+):(\d{1,5})$/i.exec(address) ?? [];
  if (port === undefined || Number(port) > 65_535)
    refuse(`${quoted(address)} is not HOST:PORT`, 'Write it like 127.0.0.1:8787.');
  if (!cert && !proxied && !isLoopbackHost(host)) {
    refuse(
      `tokens would cross the network in the clear on ${address}`,
      'Set tls_cert and tls_key under [runtime], or tls_by_proxy = true if a proxy provides TLS.',
    );
  }
  const published = written === undefined ? undefined : URL.parse(written);
  if (published === null || published?.origin === 'null')
    refuse('public_url is not a URL', 'Write it like https://gate.example.com.');

  const server = await serverFor(settings);
  await once(
    server.listen({ host: host.replace(/^\[|\]$/g, ''), port: Number(port), backlog: BACKLOG }),
    'listening',
  ).catch((error: unknown) =>
    refuse(
      `cannot listen on ${address}: ${messageOf(error)}`,
      'Choose another with --listen. Port 0 picks a free one.',
    ),
  );
  const url = `${cert ? 'https' : 'http'}://${host}:${(server.address() as AddressInfo).port}`;
  const names = [...LOOPBACK_NAMES, host.toLowerCase(), published?.hostname];
  return {
    server,
    url,
    publicUrl: published?.origin ?? url,
    requireOwnHost({ headers: { host: given = '', origin } }, isProbe) {
      const name = given.toLowerCase().replace(/:\d+$/, '');
      // A probe comes to the machine's own address, which no rebinding can stand for.
      const isOurs = names.includes(name) || (isProbe && isIP(name.replace(/^\[|\]$/g, '')) !== 0);
      if (
        isOurs &&
        (origin === undefined || origin === published?.origin || URL.parse(origin)?.host === given.toLowerCase())
      )
        return;
      const message = `the ${isOurs ? 'Origin' : 'Host'} header names another site`;
      throw new HttpRefusal(403, {
        code: 'foreign_host',
        message,
        hint: 'An operator can name this service with public_url under [runtime].',
      });
    },
  };
}

async function serverFor({ tls_cert: cert, tls_key: key }: RuntimeSettings): Promise<Server> {
  if (!cert && !key) return createServer(TIMEOUTS);
  if (!cert || !key) return refuse('tls_cert and tls_key go together', 'Set both under [runtime].');
  try {
    return (await import('node:https')).createServer({ ...TIMEOUTS, cert: readFileSync(cert), key: readFileSync(key) });
  } catch (error) {
    return refuse(`the certificate cannot be used: ${messageOf(error)}`, 'Check tls_cert and tls_key under [runtime].');
  }
}

function refuse(message: string, hint: string): never {
  throw new ToolCladError({ code: 'listener_invalid', message, hint });
}

/**
 * Serves the requests of a connection in turn. Node would start all that a client piles on, and never tell the later
 * ones that it has gone. One may wait, since it can arrive as the last reply is leaving. A second ends the connection.
 */
export function oneAtATime(serve: RequestListener): RequestListener {
  const waiting = new WeakSet<Socket>();
  return (request: IncomingMessage, response: ServerResponse<IncomingMessage>) => {
    const { socket } = request;
    if (response.socket) return serve(request, response);
    if (waiting.has(socket)) return void socket.destroy();
    waiting.add(socket);
    response.once('socket', () => {
      waiting.delete(socket);
      // Node is still handing the socket over.
      process.nextTick(serve, request, response);
    });
  };
}

/**
 * Lets one waiter go on in each turn of the event loop, in order. Node accepts only one connection a turn, so a turn that
 * served every busy client would keep a new one, or a probe, waiting for many seconds.
 */
export function takingTurns(): () => Promise<void> {
  let last = Promise.resolve();
  return () => (last = last.then(() => nextTurn()));
}

/** Ends a connection whose client takes nothing of a reply for a while. A call that is only slow has nothing unsent. */
export function cutOffUnread(response: ServerResponse): void {
  response.setTimeout(UNREAD_MS, () => response.writableLength > 0 && response.destroy());
}
