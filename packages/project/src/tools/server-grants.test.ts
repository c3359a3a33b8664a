import { mkdirSync, symlinkSync } from 'node:fs';
import os from 'node:os';
import { join } from 'node:path';
import { Scratch } from '#kit/scratch.ts';
import { serverGrants } from './server-grants.ts';

const project = new Scratch({
  'work/.keep': '',
  '../notes/a.txt': '',
  '../loose/server.py': '',
  '../mono/node_modules/.keep': '',
  '../mono/server/package.json': '{}',
  '../mono/server/dist/main.js': '',
  '../home/package.json': '{}',
  '../home/server.js': '',
  '../home/scripts/server.js': '',
});
const at = (path) => join(project.root, path);
const workspace = project.path('work');
const grantsFor = (settings, argv = ['node'], cwd = project.dir) =>
  serverGrants('one', settings, { argv, cwd }, { files: { dir: project.dir }, workspace });
/** What a command line adds to the workspace and the working directory. */
const readsOf = (...argv) => grantsFor({}, argv).read.slice(2);

beforeAll(() => jest.spyOn(os, 'homedir').mockReturnValue(at('home')));
afterAll(() => jest.restoreAllMocks());

test('with no settings, a server reads the workspace and its directory, and has nothing else', () => {
  expect(grantsFor({})).toEqual({ read: [workspace, project.dir], write: [], create: [], network: false });
});

test('it reads the paths on its command line that exist', () => {
  expect(readsOf('node', '--verbose', '', '../notes', 'absent', 'x'.repeat(5000))).toEqual([at('notes')]);
});

test('a bare command is left for PATH, though a file has its name', () => {
  expect([readsOf('../notes'), grantsFor({}, ['notes'], project.root).read.includes(at('notes'))]).toEqual([
    [at('notes')],
    false,
  ]);
});

test('a script brings its package and the dependencies above it, also through a link', () => {
  symlinkSync(at('mono/server/dist/main.js'), project.path('linked'));
  const code = ['mono/server/dist/main.js', 'mono/server', 'mono/node_modules'].map(at);
  expect([readsOf('node', code[0]), readsOf('./linked')]).toEqual([code, code]);
});

test('a script in no package brings its directory', () => {
  expect(readsOf('python3', '../loose/server.py')).toEqual([at('loose/server.py'), at('loose')]);
});

test('nothing implies the home directory, or one above it', () => {
  expect(readsOf('node', at('home'), project.root, '/')).toEqual([]);
  expect(readsOf('node', at('home/server.js'))).toEqual([at('home/server.js')]);
  expect(readsOf('node', at('home/scripts/server.js'))).toEqual([at('home/scripts/server.js'), at('home/scripts')]);
  expect(grantsFor({}, ['node'], at('home')).read).toEqual([workspace]);
});

test('the paths in its settings start at the project, and may lie anywhere', () => {
  const filesystem = { read: ['~'], write: ['../notes'], create: ['logs/', 'out.txt'], cache: true };
  expect(grantsFor({ filesystem, network: ['example.org'], memory_mb: 64, processes: 8 }, ['node'], workspace)).toEqual(
    {
      read: [workspace, at('home')],
      write: [at('notes')],
      create: [`${project.path('logs')}/`, project.path('out.txt')],
      network: ['example.org'],
      cache: 'servers/one',
      memory_mb: 64,
      processes: 8,
    },
  );
});

test('an empty list of hosts is no network', () => expect(grantsFor({ network: [] }).network).toBe(false));

test('a grant follows a link before the .. after it, as the server will', () => {
  mkdirSync(project.path('far/down'), { recursive: true });
  symlinkSync('far/down', project.path('hop'));
  expect(grantsFor({ filesystem: { write: ['hop/../kept'], create: ['hop/../new/'] } })).toMatchObject({
    write: [project.path('far/kept')],
    create: [`${project.path('far/new')}/`],
  });
});
