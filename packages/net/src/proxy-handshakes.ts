import type { Socket } from 'node:net';
import { hostOf, LARGEST_HEAD } from './route.ts';

/** Where a proxy's client wants to go, and the bytes that answer it in its own protocol. */
export interface Wish {
  readonly host: string;
  readonly port: number;
  readonly granted: Buffer | string;
  readonly refused: Buffer | string;
  readonly failed: Buffer | string;
  /** What goes to the server before the rest of the client's stream. */
  readonly opening?: Buffer;
}

const SOCKS_VERSION = 5;
const CONNECT = 1;
/** Chromium sends every host this way, addresses too. */
const BY_NAME = 3;
const socksReply = (status: number): Buffer => Buffer.from([SOCKS_VERSION, status, 0, 1, 0, 0, 0, 0, 0, 0]);

/** Reads a request in SOCKS5 or HTTP. Any other is turned away, and gives nothing. */
export async function readWish(client: Socket): Promise<Wish | undefined> {
  const first = await take(client, 1);
  return first[0] === SOCKS_VERSION ? socksWish(client) : httpWish(client, first);
}

async function socksWish(client: Socket): Promise<Wish | undefined> {
  const [methods = 0] = await take(client, 1);
  if (methods === 0) return void client.destroy();
  await take(client, methods);
  client.write(Buffer.from([SOCKS_VERSION, 0]));
  const [, command, , addressing, length = 0] = await take(client, 5);
  const refused = socksReply(2);
  if (command !== CONNECT || addressing !== BY_NAME) return void client.end(refused).resume();
  const target = await take(client, length + 2);
  const [host, port] = [target.toString('latin1', 0, length), target.readUInt16BE(length)];
  return { host, port, granted: socksReply(0), refused, failed: refused };
}

const REQUEST_LINE = /^(?:CONNECT ([^\s/?#@]+:\d+)|([A-Z]+) http:\/\/([^\s/?#@]+)([/?]\S*)?) (HTTP\/1\.[01])$/;
const httpReply = (status: string, text: string): string =>
  `HTTP/1.1 ${status}\r\nConnection: close\r\nContent-Type: text/plain\r\nContent-Length: ${text.length}\r\n\r\n${text}`;

async function httpWish(client: Socket, first: Buffer): Promise<Wish | undefined> {
  if (!/[A-Z]/.test(first.toString('latin1'))) return void client.destroy();
  const [line = '', ...headers] = (await takeHead(client, first)).split('\r\n');
  const [, tunnel, method, authority, path = '', version] = REQUEST_LINE.exec(line) ?? [];
  const url = URL.parse(`http://${tunnel ?? authority ?? ''}`);
  if (!url) return void client.end(httpReply('400 Bad Request', 'This is a proxy.\n')).resume();
  const wish = {
    host: hostOf(url.origin),
    port: Number(url.port || 80),
    refused: httpReply('403 Forbidden', `The sandbox does not allow ${url.host}.\n`),
    failed: httpReply('502 Bad Gateway', `${url.host} cannot be reached.\n`),
  };
  if (tunnel !== undefined) return { ...wish, granted: 'HTTP/1.1 200 OK\r\n\r\n' };
  // The client's next request may be for another host, so the server is asked to close after this one.
  const kept = headers.filter((header) => !/^(host|connection|keep-alive|proxy-[\w-]+):/i.test(header));
  const start = `${method} ${path.startsWith('/') ? '' : '/'}${path} ${version}`;
  const head = [start, `Host: ${url.host}`, 'Connection: close', ...kept, '', ''].join('\r\n');
  return { ...wish, granted: '', opening: Buffer.from(head, 'latin1') };
}

/** Leaves what follows the head unread. One that is too long gives no text. */
async function takeHead(client: Socket, first: Buffer): Promise<string> {
  for (let bytes = first; bytes.length <= LARGEST_HEAD;) {
    const end = bytes.indexOf('\r\n\r\n');
    if (end >= 0) {
      client.unshift(bytes.subarray(end + 4));
      return bytes.toString('latin1', 0, end);
    }
    bytes = Buffer.concat([bytes, await take(client, client.readableLength || 1)]);
  }
  return '';
}

/** Rejects if the client leaves first. */
async function take(socket: Socket, count: number): Promise<Buffer> {
  let bytes = Buffer.alloc(0);
  while (bytes.length < count) {
    // While any bytes lie unread, `readable` fires at once, and waiting for it would starve the event loop.
    const piece = socket.read(Math.min(count - bytes.length, socket.readableLength)) as Buffer | null;
    if (piece) bytes = Buffer.concat([bytes, piece]);
    else await readable(socket);
  }
  return bytes;
}

function readable(socket: Socket): Promise<void> {
  return new Promise((resolve, reject) => {
    const left = (): void => reject(new Error('The client has left.'));
    if (socket.readableEnded) left();
    socket.once('end', left).once('readable', () => {
      socket.off('end', left);
      resolve();
    });
  });
}
