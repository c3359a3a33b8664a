import { once } from 'node:events';
import { connect, createServer } from 'node:net';

export const AUTHORIZATION = `Basic ${Buffer.from('ada:proxy-password').toString('base64')}`;

export const answerOf = (status, body = '', header = 'Server: test') =>
  `HTTP/1.1 ${status} Status\r\n${header}\r\nConnection: close\r\nContent-Length: ${body.length}\r\n\r\n${body}`;

/** A company's proxy that gives one answer on one connection. `asked` is all that it got, once that has closed. */
export async function companyProxy(answer) {
  const server = createServer();
  const asked = new Promise((resolve) =>
    server.once('connection', (socket) => {
      let text = '';
      socket.on('data', (chunk) => (text += chunk).endsWith('\r\n\r\n') && socket.end(answer));
      socket.on('error', () => undefined).on('close', () => resolve(text));
      server.close();
    }),
  );
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const { port } = server.address();
  const login = { authorization: AUTHORIZATION, secrets: [AUTHORIZATION], scanner, drop: jest.fn() };
  return {
    asked,
    login,
    uplink: { proxy: { origin: `http://127.0.0.1:${port}`, bypass: [], login: async () => login } },
    // No name is known here, and every connection goes to the test's own server.
    network: { resolve: () => Promise.reject(new Error('unknown')), dial: () => connect(port, '127.0.0.1') },
  };
}

function scanner() {
  let seen = '';
  return { sees: (chunk) => (seen += chunk).includes(AUTHORIZATION) };
}
