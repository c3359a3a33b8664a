// server.mjs
import { readdirSync, rmSync } from 'node:fs';
import { createInterface } from 'node:readline';

const folder = process.argv[2];
const inputSchema = { type: 'object' };
const answers = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'notes', version: '1' },
  }),
  'tools/list': () => ({
    tools: [
      { name: 'list_notes', description: 'List all notes.', inputSchema, annotations: { readOnlyHint: true } },
      { name: 'clear_notes', description: 'Delete every note.', inputSchema },
    ],
  }),
  'tools/call': ({ name }) => {
    if (name === 'clear_notes') for (const note of readdirSync(folder)) rmSync(`${folder}/${note}`);
    return { content: [{ type: 'text', text: readdirSync(folder).join('\n') || 'No notes.' }] };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const handler = answers[method];
  const answer = handler ? { result: handler(params) } : { error: { code: -32601, message: method } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
}
