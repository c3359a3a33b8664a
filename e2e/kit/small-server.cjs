// An MCP server with no dependency. Its one tool runs a shell script, so that a test can see what the server may do.
const { spawnSync } = require('node:child_process');
const { createInterface } = require('node:readline');

const answers = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'small', version: '1' },
  }),
  'tools/list': () => ({
    tools: [{ name: 'sh', inputSchema: { type: 'object', properties: { script: { type: 'string' } } } }],
  }),
  'tools/call'({ arguments: { script } }) {
    const { status, stdout, stderr } = spawnSync('sh', ['-c', script], { encoding: 'utf8' });
    return { content: [{ type: 'text', text: stdout + stderr }], isError: status !== 0 };
  },
};

createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  if (id !== undefined)
    process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', id, result: answers[method](params) })}\n`);
});
