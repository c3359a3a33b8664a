import { sha256 } from '@toolclad/contract/internal';
import { frame } from './kit/frames.ts';
import { connect } from './kit/mcp.ts';
import { PERMIT_ALL, Scratch } from './kit/scratch.ts';
import { Upstream } from './kit/upstream.ts';

const ID = '9223372036854775001';
const NOTE = 'only 2 of 900 rows';
const ROWS = { rows: [1, 2] };
const IMAGE = { type: 'image', mimeType: 'image/png', data: Buffer.alloc(60, 'pixels').toString('base64') };
const text = (words) => ({ type: 'text', text: words });
const wrapper = (name, output) => ({
  [`tools/${name}.clad.toml`]: `[tool]\nname = "${name}"\ndescription = "Wrapped"\n[mcp]\nserver = "remote"\ntool = "inner"\n[output]\n${output}`,
});
let client, project, answer;

beforeAll(async () => {
  const serverInfo = { name: 'mock', version: '1' };
  const methods = {
    initialize: ({ protocolVersion }) => ({ protocolVersion, capabilities: { tools: {} }, serverInfo }),
    'tools/list': () => ({ tools: ['raw', 'inner'].map((name) => ({ name, inputSchema: { type: 'object' } })) }),
    'tools/call': () => answer,
  };
  const api = await Upstream.start(({ body }, response) => {
    const { id, method, params } = JSON.parse(body || '{}');
    if (!methods[method]) return response.writeHead(body ? 202 : 405).end();
    const message = frame({ id, result: methods[method](params) }).replace('"a long integer"', ID);
    return response.writeHead(200, { 'content-type': 'application/json' }).end(message);
  });
  project = new Scratch({
    ...PERMIT_ALL,
    'symbiont.toml': `[mcp.servers.remote]\nurl = "${api.origin}/mcp"`,
    ...wrapper('as_text', ''),
    ...wrapper('bare', 'format = "json"\nenvelope = false'),
    ...wrapper('typed', 'format = "json"\ninline_bytes = 32\nschema.properties.id.type = "integer"'),
  });
  client = await connect(project, 'older SDK');
});

function call(tool, structuredContent, ...content) {
  answer = { structuredContent, content };
  return client.call(tool, {});
}

test.each([
  ['raw', { results: ROWS, extra_text: NOTE }],
  ['bare', { results: ROWS, extra_text: NOTE }],
  ['as_text', { results: { raw_output: NOTE }, extra_text: JSON.stringify(ROWS) }],
])('%s shows both the structured content and the text beside it', async (tool, both) => {
  const { structuredContent, content } = await call(tool, ROWS, text(NOTE));
  expect([structuredContent, JSON.parse(content[0].text)]).toMatchObject([both, both]);
});

test.each([
  [ROWS, [JSON.stringify(ROWS, null, 2)]],
  [{ result: ['a', { b: 1 }] }, ['a', '{"b": 1}']],
])('text that only repeats %j is not shown twice', async (structured, texts) => {
  expect((await call('bare', structured, ...texts.map(text))).structuredContent).toEqual(structured);
});

test('the journal has the hash of the text beside the results', async () => {
  const { scan_id } = (await call('raw', ROWS, text(NOTE))).structuredContent;
  const finish = project.events().find(({ name, call_id }) => name === 'ToolDispatchFinished' && call_id === scan_id);
  expect(finish.extra_text_hash).toBe(sha256(NOTE));
});

test('a long text beside the results is paged', async () => {
  const words = `${'.'.repeat(24)}${NOTE}`;
  const { extra_text, extra_text_end, extra_text_rest } = (await call('typed', ROWS, text(words))).structuredContent;
  const { results } = (await client.call('symbi_read_output', extra_text_rest)).structuredContent;
  expect([extra_text, results.text, extra_text_end]).toEqual(['.'.repeat(24), NOTE, NOTE.slice(-8)]);
});

test.each(['raw', 'as_text'])('%s does not show an image again as base64', async (tool) => {
  const { structuredContent, content } = await call(tool, { shot: IMAGE.data, page: 7 }, IMAGE);
  expect(content).toEqual([text(expect.stringMatching(/\[image\/png sha256:.*page/)), IMAGE]);
  expect(JSON.stringify([structuredContent, content[0]])).not.toContain(IMAGE.data);
});

test.each(['raw', 'typed'])('%s keeps every digit of a long integer', async (tool) => {
  const { structuredContent } = await call(tool, { id: 'a long integer' }, text(`{"id": ${ID}}`));
  expect([structuredContent.results, structuredContent.extra_text]).toEqual([{ id: ID }, undefined]);
});
