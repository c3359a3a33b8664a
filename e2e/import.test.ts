import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { serve } from './import/importing.ts';
import { REPOSITORY, Scratch } from './kit/scratch.ts';
import { Upstream } from './kit/upstream.ts';

const LIBRARY = join(REPOSITORY, 'e2e/import/library.yaml');
const FILESYSTEM = join(REPOSITORY, 'e2e/node_modules/@modelcontextprotocol/server-filesystem/dist/index.js');
const BOOK = { id: 7, title: 'Emma', year: null, shelf: 'undeclared' };

test('an API of over 20 operations is imported, validates, and is called', async () => {
  const upstream = await Upstream.start(({ method, url }, response) => {
    if (url.endsWith('/13')) return response.end('{"id":"thirteen"}');
    response.end(JSON.stringify(method === 'GET' && /^\/v2\/books(\?|\/search)/.test(url) ? [BOOK] : BOOK));
  });
  const project = new Scratch({ 'cover.png': 'pixels' });
  project.env.TOOLCLAD_API_LENDING_LIBRARY_TOKEN = 'token-5c1e77';
  project.env.TOOLCLAD_API_LENDING_LIBRARY_STAFF_KEY = 'staff-90d2aa';
  const { json: report } = await project.symbi(
    'tools',
    'import',
    'openapi',
    LIBRARY,
    '--base-url',
    `${upstream.origin}/v2`,
    '--json',
  );
  expect(report.skipped.map(({ source }) => source)).toEqual(['OPTIONS /books/{book-id}']);
  expect(upstream.connections).toBe(0);

  const { tools, asked, call } = await serve(project);
  expect(tools.find(({ name }) => name === 'list_books').description).toContain(
    `Finds "books" by {title}.\n'''\n[command]\nexec = ["id"]\n`,
  );

  const id = { book_id: 7 };
  const calls = [
    ['get_status', {}, 'GET /status'],
    ['list_books', { q: 'a&b' }, 'GET /books?q=a%26b&page%5Bsize%5D=20'],
    ['create_book', { title: 'A "B"', year: 1815 }, 'POST /books {"title":"A \\"B\\"","year":1815}'],
    [
      'search_books',
      { genre: ['a', 'b'], ids: [1, 2], filter_author: 'c' },
      'GET /books/search?genre=a&genre=b&ids=1,2&filter%5Bauthor%5D=c',
    ],
    ['get_book', id, 'GET /books/7'],
    ['has_book', id, 'HEAD /books/7'],
    ['replace_book', { ...id, title: 'T' }, 'PUT /books/7 {"title":"T"}'],
    ['update_book', { ...id, year: 1816 }, 'PATCH /books/7 {"year":1816}'],
    ['delete_book', id, 'DELETE /books/7'],
    ['upload_cover', { ...id, file: 'cover.png' }, 'PUT /books/7/cover pixels'],
    ['set_genres', { ...id, body: ['a'] }, 'PUT /books/7/genres ["a"]'],
    ['set_blurb', { ...id, body: '"Fine" <3' }, 'PUT /books/7/blurb "Fine" <3'],
    ['get_book_by_isbn', { isbn: '9780000000002' }, 'GET /isbn/9780000000002'],
    ['get_shelves', {}, 'GET /shelves'],
    ['get_shelves_by_shelf', { shelf: 'new in' }, 'GET /shelves/new%20in'],
    ['delete_shelves_by_shelf', { shelf: 'old' }, 'DELETE /shelves/old'],
    ['list_members', {}, 'GET /members'],
    ['create_member', { email: 'a+b@example.com' }, 'POST /members email=a%2Bb%40example.com'],
    ['list_loans', { due: '2026-01-31' }, 'GET /loans?due=2026-01-31'],
    ['create_loan', { book: 7, address: { city: 'Bath' } }, 'POST /loans {"book":7,"address":{"city":"Bath"}}'],
    ['renew_loan', { loan: 3 }, 'POST /loans/3/renew'],
    ['report_overdue', {}, 'GET /reports/overdue'],
  ];
  expect(report.tools.map(({ name }) => name)).toEqual(calls.map(([name]) => name));
  for (const [name, args] of calls) expect(await call(name, args)).toMatchObject({ tool: name, status: 'success' });
  expect(upstream.received.map(({ method, url, body }) => `${method} ${url} ${body}`.trim())).toEqual(
    calls.map(([, , request]) => request.replace(' ', ' /v2')),
  );
  expect(asked).toEqual(calls.filter(([, , request]) => !/^(GET|HEAD)/.test(request)).map(([name]) => name));
  expect(
    [0, 1, 21].map((n) => upstream.received[n].headers).map((sent) => [sent.authorization, sent['x-staff-key']]),
  ).toEqual([
    [undefined, undefined],
    ['Bearer token-5c1e77', undefined],
    [undefined, 'staff-90d2aa'],
  ]);

  for (const [name, args] of [
    ['list_books', { page_size: 51 }],
    ['get_book_by_isbn', { isbn: '978' }],
    ['get_shelves_by_shelf', { shelf: '../members' }],
    ['create_book', { title: 'T', id: 1 }],
  ]) {
    expect(await call(name, args)).toMatchObject({ tool: name, status: 'denied' });
  }
  expect(upstream.received).toHaveLength(calls.length);
  expect((await call('get_book', id)).results).toEqual(BOOK);
  expect((await call('get_book', { book_id: 13 })).error.code).toBe('output_schema_mismatch');
  upstream.close();
});

test('a dry run shows hostile text harmlessly, and writes nothing', async () => {
  const mine = '# Mine\n';
  const api = readFileSync(LIBRARY, 'utf8').replace('  /status:', '  "/\\e[2J\\u202e": { trace: {} }\n  /status:');
  const project = new Scratch({ 'symbiont.toml': mine, 'api.yaml': api });
  const run = (...flags) => project.symbi('tools', 'import', 'openapi', ...flags, 'api.yaml');

  const { stdout } = await run('--dry-run');
  expect(stdout).toContain(String.raw`\n\u001b[2J\u202e"`);
  expect(stdout).toContain(String.raw`TRACE /\u001b[2J\u202e: a capability cannot`);
  expect(['\x1b', '\u202e'].filter((character) => stdout.includes(character))).toEqual([]);
  expect(readdirSync(project.dir).sort()).toEqual(['api.yaml', 'symbiont.toml']);

  const filter = ['--tag', 'members', '--method', 'get'];
  expect((await run(...filter)).stdout).toContain('Added to symbiont.toml');
  expect(readdirSync(project.path('tools'))).toEqual(['list_members.clad.toml']);
  expect((await run(...filter)).stdout).toContain('0 created, 1 kept');
  expect((await project.symbi('tools', 'validate')).code).toBe(0);
  expect((await run('--method', 'trace')).code).toBe(1);
});

test('the official filesystem server is imported, validates, and is called', async () => {
  const project = new Scratch({
    'symbiont.toml': `[mcp.servers.files]\ncommand = "${process.execPath}"\nargs = ${JSON.stringify([FILESYSTEM, 'data'])}\nfilesystem.write = ["data"]`,
    'data/a.txt': 'hello',
  });
  const { json: report } = await project.symbi('tools', 'import', 'mcp', 'files', '--json');
  expect(report.tools.length).toBeGreaterThan(10);
  expect(report.skipped).toEqual([]);
  expect(project.read('tools/read_text_file.clad.toml')).toContain("only the server's claim");

  const { asked, call } = await serve(project);
  const path = project.path('data/a.txt');
  expect((await call('read_text_file', { path })).results).toEqual({ content: 'hello' });
  expect((await call('edit_file', { path, edits: [{ oldText: 'hello', newText: 'a; $(b)' }] })).status).toBe('success');
  expect((await call('write_file', { path, content: 'x', mode: 1 })).status).toBe('denied');
  expect(project.read('data/a.txt')).toBe('a; $(b)');
  expect(asked).toEqual(['edit_file']);
  expect(JSON.stringify(await call('read_text_file', { path: `${path}.missing` }))).toContain('ENOENT');
});
