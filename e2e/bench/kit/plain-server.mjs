// An MCP server with no governance, as the SDK's own guide writes one. `t0`… spawn /bin/true, and `no_op` does nothing.
// Given a module and its arguments, it spawns as that module says.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { McpServer } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { z } from 'zod';

const [spawners, ...choice] = process.argv.slice(2);
const run = spawners ? await (await import(spawners)).spawnerOf(...choice) : promisify(execFile);
const server = new McpServer({ name: 'plain', version: '1' });
server.registerTool('no_op', {}, () => ({ content: [] }));
for (let n = 0; n < 19; n += 1) {
  const inputSchema = z.object({ note: z.string().describe('Any short text.') });
  server.registerTool(`t${n}`, { description: `Does nothing, as tool t${n}.`, inputSchema }, async ({ note }) => ({
    content: [{ type: 'text', text: (await run('/bin/true', [note])).stdout }],
  }));
}
await server.connect(new StdioServerTransport());
