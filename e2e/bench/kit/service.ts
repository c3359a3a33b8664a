import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { runtimeStoreOf } from '@toolclad/host/internal';
import { createToken } from '@toolclad/store';
import { SYMBI } from './bench.ts';
import type { Bench, Files } from './bench.ts';

interface Service {
  readonly url: string;
  readonly pid: number;
  /** With a token of its own. */
  readonly clientOf: (agent: string, isLegacy?: boolean) => Promise<Client>;
}

/** `symbi up` on a new project. */
export async function serviceFor(bench: Bench, files: Files): Promise<Service> {
  const dir = bench.project(files);
  const { url, child } = await bench.listening([SYMBI, 'up', '--listen', '127.0.0.1:0', '--project', dir]);
  const store = await runtimeStoreOf(dir);
  bench.atEnd(() => store.close());
  return {
    url,
    pid: child.pid ?? NaN,
    async clientOf(agent, isLegacy = false) {
      const { token } = await createToken(store.tokens, 'agent', agent);
      const client = new Client(
        { name: 'bench', version: '1' },
        { versionNegotiation: { mode: isLegacy ? 'legacy' : { pin: '2026-07-28' } } },
      );
      bench.atEnd(() => client.close());
      const requestInit = { headers: { authorization: `Bearer ${token}` } };
      await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', url), { requestInit }));
      return client;
    },
  };
}
