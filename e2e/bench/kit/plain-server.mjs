// An MCP server with no governance, as the SDK's own guide writes one. `t0`… spawn /bin/true, and `no_op` does nothing.
// Given the entry module of sandbox-runtime, it spawns through that library, as its README does.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { McpServer } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { z } from 'zod';

const spawn = promisify(execFile);
const sandbox = process.argv[2] && (await import(process.argv[2])).SandboxManager;
if (sandbox) {
  const filesystem = { denyRead: ['.env'], allowWrite: [], denyWrite: [] };
  await sandbox.initialize({ network: { allowedDomains: [], deniedDomains: [] }, filesystem });
  process.stdin.on('end', () => sandbox.reset());
}
const run = sandbox
  ? async (file, args) => spawn('sh', ['-c', await sandbox.wrapWithSandbox([file, ...args].join(' '))])
  : spawn;
const server = new McpServer({ name: 'plain', version: '1' });
server.registerTool('no_op', {}, () => ({ content: [] }));
for (let n = 0; n < 19; n += 1) {
  const inputSchema = z.object({ note: z.string().describe('Any short text.') });
  server.registerTool(`t${n}`, { description: `Does nothing, as tool t${n}.`, inputSchema }, async ({ note }) => ({
    content: [{ type: 'text', text: (await run('/bin/true', [note])).stdout }],
  }));
}
await server.connect(new StdioServerTransport());
