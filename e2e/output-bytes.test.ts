import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { httpManifest } from './kit/http-tools.ts';
import { connect, connectAs } from './kit/mcp.ts';
import { manifest, PERMIT_ALL, Scratch } from './kit/scratch.ts';
import { createToken, startService } from './kit/service.ts';
import { Upstream } from './kit/upstream.ts';

const SECRET = 'пароль-7f3a9c';
const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);
const IMAGE = { type: 'image', mimeType: 'image/png', data: PNG.toString('base64') };
const latin1 = (text) => Buffer.from(text, 'latin1');
const utf16 = (text) => Buffer.from(text, 'utf16le');
const hashOf = (bytes) => `sha256:${createHash('sha256').update(bytes).digest('hex')}`;
const cat = (name, output = '') => manifest(name, ['cat', 'data'], { rest: `[output]\n${output}` });
let api, project, client;

beforeAll(async () => {
  api = await Upstream.start();
  const url = `url = "${api.origin}/"`;
  project = new Scratch({
    ...PERMIT_ALL,
    ...httpManifest('get', url),
    ...httpManifest('get_json', url, { rest: '[output]\nformat = "json"' }),
    ...httpManifest('get_latin', url, { rest: '[output]\ncharset = "latin1"' }),
    ...httpManifest('get_keyed', `url = "${api.origin}/?key={_secret:api}"`),
    ...cat('text'),
    ...cat('paged', 'charset = "windows-1252"\ninline_bytes = 8'),
    ...cat('xml', 'format = "xml"'),
    ...cat('csv', 'format = "csv"'),
    ...cat('sheet', 'format = "csv"\ncharset = "latin1"\nseparator = ":"\nheader_row = [2, 3]'),
  });
  project.env.TOOLCLAD_SECRET_API = SECRET;
  client = await connect(project, 'older SDK');
});

/** Has a tool give these bytes, whether it reads the file or asks the server. */
function call(tool, bytes, type?, caller = client) {
  project.write({ data: bytes });
  api.respond = (_, response) => response.writeHead(200, type ? { 'content-type': type } : {}).end(bytes);
  return caller.call(tool, {});
}
const envelopeOf = async (...request) => (await call(...request)).structuredContent;

describe('text', () => {
  test.each([
    ['get', 'text/plain; charset=iso-8859-1', latin1('café'), { raw_output: 'café' }],
    ['get', 'text/html; Charset="Shift_JIS"', latin1('\x93\xfa\x96\x7b'), { raw_output: '日本' }],
    ['get', 'text/plain; charset=utf-16le', utf16('café'), { raw_output: 'café' }],
    ['get', 'application/octet-stream', Buffer.from('café'), { raw_output: 'café' }],
    ['get_json', 'application/json; charset=windows-1252', latin1('["\x80"]'), ['€']],
    ['get_latin', 'text/plain; charset=utf-8', latin1('café'), { raw_output: 'café' }],
    ['text', undefined, utf16('\ufeffcafé'), { raw_output: 'café' }],
    ['text', undefined, Buffer.from('a\0b\0'), { raw_output: 'a\0b\0' }],
    ['text', undefined, Buffer.from('.\0./a\0./b\0./c\0'), { raw_output: '.\0./a\0./b\0./c\0' }],
    ['get', 'text/plain; charset=utf-8', Buffer.from('a\0b\0c\0d\0'), { raw_output: 'a\0b\0c\0d\0' }],
    ['get', 'text/plain; charset=us-ascii', latin1('\x80'), { raw_output: '€' }],
    ['csv', undefined, utf16('\ufeffa,b\r\né,1').swap16(), [{ a: 'é', b: '1' }]],
    ['xml', undefined, latin1('<?xml version="1.0" encoding="ISO-8859-1"?><a>é</a>'), { a: 'é' }],
    ['sheet', undefined, latin1('Menu\nitem:cost\n:£\ncafé:2'), [{ item: 'café', 'cost £': '2' }]],
  ])('from %s as %s is read in its charset (%#)', async (tool, type, bytes, results) => {
    expect(await envelopeOf(tool, bytes, type)).toMatchObject({
      status: 'success',
      results,
      output_hash: hashOf(bytes),
    });
  });

  test.each([
    ['UTF-32', 'UTF-8', utf16('\ufeff\0h\0i\0')],
    ['UTF-16', '"utf-16le"', utf16('hello')],
    ['UTF-16', '"utf-16le"', utf16('привет, мир')],
    ['UTF-16', '"utf-16be"', utf16('hello').swap16()],
  ])('in %s that would be full of NULs is an error that offers %s', async (cause, remedy, bytes) => {
    const [message, hint] = [cause, remedy].map((text) => expect.stringContaining(text));
    expect((await envelopeOf('text', bytes)).error).toEqual({ code: 'output_undecodable', message, hint });
  });

  test('is paged as it was decoded', async () => {
    const { scan_id, preview, next_offset: offset } = await envelopeOf('paged', latin1('café crème'));
    const { results } = (await client.call('symbi_read_output', { scan_id, offset })).structuredContent;
    expect([preview, results.text]).toEqual(['café ', 'crème']);
  });

  test.each([
    ['get', 'text/plain; charset=klingon', '"klingon"', 'caf\ufffd!'],
    ['text', undefined, 'not UTF-8', 'caf\ufffd!'],
    ['csv', undefined, 'not UTF-8', undefined],
  ])('from %s as %s that does not decode is an error, and is kept', async (tool, type, cause, preview) => {
    const envelope = await envelopeOf(tool, latin1('café!'), type);
    const [message, hint] = [cause, 'charset under [output]'].map((text) => expect.stringContaining(text));
    expect(envelope).toMatchObject({ status: 'error', error: { code: 'output_undecodable', message, hint } });
    expect([envelope.results, envelope.preview]).toEqual([undefined, preview]);
    expect(readFileSync(envelope.output_file, 'latin1')).toBe('café!');
  });

  test.each([
    ['windows-1251', latin1('key: \xef\xe0\xf0\xee\xeb\xfc-7f3a9c')],
    ['koi8-r', latin1('key: \xd0\xc1\xd2\xcf\xcc\xd8-7f3a9c')],
    ['euc-jp', latin1('key: \xa7\xe1\xa7\xd1\xa7\xe2\xa7\xe0\xa7\xdd\xa7\xee-7f3a9c')],
    ['utf-16be', utf16(`key: ${SECRET}`).swap16()],
  ])('that holds a secret in %s is withheld', async (charset, bytes) => {
    expect(new TextDecoder(charset).decode(bytes)).toContain(SECRET);
    const result = await call('get_keyed', bytes, `text/plain; charset=${charset}`);
    expect(result.structuredContent.error.code).toBe('credential_reflected');
    expect(JSON.stringify(result) + project.everythingStored()).not.toContain('7f3a9c');
  });
});

describe('what is not text', () => {
  test.each([
    ['text', undefined, 'image/png', PNG],
    ['get', 'image/png', 'image/png', PNG],
    ['get', 'image/jpeg', 'image/png', PNG],
    ['get', 'text/plain; charset=iso-8859-1', 'image/png', PNG],
    ['text', undefined, 'application/gzip', gzipSync('words')],
    ['text', undefined, 'application/pdf', Buffer.from('%PDF-1.4\n1 0 obj\n')],
    ['text', undefined, 'application/octet-stream', latin1('\x07\x99\x01\xfe\x03words')],
    ['get', 'application/x-protobuf', 'application/x-protobuf', latin1('\x08\x01\x12\x02hi')],
  ])('from %s as %s comes as a file of type %s', async (tool, type, media_type, bytes) => {
    const { structuredContent: envelope, content } = await call(tool, bytes, type);
    expect(envelope).toMatchObject({
      status: 'success',
      media_type,
      total_bytes: bytes.length,
      output_hash: hashOf(bytes),
    });
    expect([envelope.results, envelope.preview]).toEqual([undefined, undefined]);
    expect(readFileSync(envelope.output_file).equals(bytes)).toBe(true);
    expect(content.slice(1)).toEqual(bytes === PNG ? [IMAGE] : []);
  });

  test('an image past 3 MiB comes as a file alone', async () => {
    const shown = async (size) => (await call('text', Buffer.concat([PNG], size))).content.map(({ type }) => type);
    expect([await shown(3 * 2 ** 20), await shown(3 * 2 ** 20 + 1)]).toEqual([['text', 'image'], ['text']]);
  });

  test('is an error where a document is due', async () => {
    const { structuredContent: envelope, content } = await call('get_json', PNG, 'image/png');
    expect(envelope).toMatchObject({ media_type: 'image/png', error: { code: 'output_unparsable' } });
    expect([envelope.preview, content.length]).toEqual([undefined, 1]);
  });

  test.each(['initialize', 'stateless'])('reaches Codex as an image with no structured content (%s)', async (kind) => {
    const codex = await connectAs('codex-mcp-client', project, kind);
    const { structuredContent, content } = await call('text', PNG, undefined, codex);
    expect([structuredContent, JSON.parse(content[0].text).media_type, content[1]]).toEqual([
      undefined,
      'image/png',
      IMAGE,
    ]);
    expect((await envelopeOf('text', 'words', undefined, codex)).results).toEqual({ raw_output: 'words' });
  });

  test('reaches Codex the same way from the service', async () => {
    const served = new Scratch({ ...PERMIT_ALL, ...cat('text'), data: PNG });
    const authorization = `Bearer ${await createToken(served, 'agent', 'default')}`;
    const service = await startService(served);
    const codex = new Client({ name: 'codex-mcp-client', version: '1.0.0' });
    const headers = { authorization, 'user-agent': 'codex-mcp-client/1.0.0' };
    await codex.connect(new StreamableHTTPClientTransport(new URL('/mcp', service.url), { requestInit: { headers } }));
    await codex.listTools();
    const { structuredContent, content } = await codex.callTool({ name: 'text' });
    await codex.close();
    await service.stop();
    expect([structuredContent, content[1]]).toEqual([undefined, IMAGE]);
  });
});

test.each([
  ['charset = "klingon"', 'not a known charset'],
  ['separator = ";"', 'only for format = "csv"'],
  ['format = "csv"\nseparator = "ab"', 'cannot be a separator'],
  ['format = "csv"\nheader_row = [1, 3]', 'must follow each other'],
])('a manifest with %j is refused', async (output, reason) => {
  const { stdout, stderr, code } = await new Scratch(cat('bad', output)).symbi('tools', 'validate');
  expect([code, stdout + stderr]).toEqual([1, expect.stringContaining(reason)]);
});
