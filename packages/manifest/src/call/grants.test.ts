import { symlinkSync } from 'node:fs';
import { openSandbox, UNCONFINED } from '@toolclad/sandbox';
import { Scratch } from '#kit/scratch.ts';
import { operationOf, prepare, toolOf } from '../../test/fixtures.ts';
import { fixedGrantFaults } from './grants.ts';

const project = new Scratch({ '.git/HEAD': '', '.git/config': '', '.env': '', 'tools/.keep': '', 'a.txt': '' });
symlinkSync('..', project.path('up'));
const SURROUNDINGS = {
  projectDir: project.dir,
  paths: { workspace: project.dir, secret: [], hidden: [project.path('.env')], readOnly: [] },
  sandbox: openSandbox('landlock'),
  controlLocations: [project.path('tools')],
};

const touch = (filesystem = '') =>
  toolOf(`exec = ["touch", "--", "{files}"]\n${filesystem && `[filesystem]\n${filesystem}`}`, {
    files: 'type = "array", items = "path"',
  });
const grantsFor = (tool, args = {}, surroundings = SURROUNDINGS) => operationOf(tool, args, surroundings).grants;

describe('an inferred grant', () => {
  test('covers each path that was given, whether or not it exists', () => {
    expect(grantsFor(touch(), { files: ['./a.txt', 'new/b.txt'] })).toEqual({
      read: [project.dir],
      write: [project.path('a.txt'), project.path('new/b.txt')],
      create: [],
      network: false,
      inferred: ['write'],
    });
  });

  test('covers nothing where no path was given', () => expect(grantsFor(touch()).write).toEqual([]));

  test.each(['.git/config', '.vscode/tasks.json', 'app/.envrc'])(
    'leaves out %s, for which a written grant is refused',
    (file) => {
      const args = { files: [file, 'a.txt'] };
      expect(grantsFor(touch(), args).write).toEqual([project.path('a.txt')]);
      expect(() => grantsFor(touch('write = ["{files}"]'), args)).toThrow('what runs outside the sandbox');
    },
  );

  test('is not worked out with no sandbox', () => {
    expect(grantsFor(touch(), { files: ['a.txt'] }, { ...SURROUNDINGS, sandbox: UNCONFINED })).toBeUndefined();
  });
});

test('a directory to create keeps its final slash, and the workspace and .git may be written', () => {
  expect(grantsFor(touch('write = [".", ".git"]\ncreate = ["out/", "log"]'))).toMatchObject({
    write: [project.dir, project.path('.git')],
    create: [`${project.path('out')}/`, project.path('log')],
  });
});

test.each([
  ['read', 'up', 'leads outside the workspace'],
  ['read', '.env', 'is hidden from tools'],
  ['write', 'tools/new.clad.toml', 'would let the tool change what runs outside the sandbox'],
  ['write', '.git/hooks', 'would let the tool change what runs outside the sandbox'],
  ['create', 'app/.git/', 'would let the tool change what runs outside the sandbox'],
])('a grant to %s %s is refused before any call', (kind, path, fault) => {
  expect(fixedGrantFaults(touch(`${kind} = ["${path}", "{files}"]`), SURROUNDINGS)).toMatchObject([
    [kind, { code: 'grant_refused', message: `the ${kind} grant "${path}" ${fault}` }],
  ]);
});

// A refusal's message goes into the journal.
test.each([
  [false, 'the read grant "keys/../hunter2" has a ".." segment'],
  [true, 'the read grant "keys/{name}" has a ".." segment'],
])('a refused grant quotes its argument unless that is sensitive: %s', (sensitive, message) => {
  const tool = toolOf('exec = ["cat", "--", "{name}"]\n[filesystem]\nread = ["keys/{name}"]', {
    name: `type = "string", sensitive = ${sensitive}`,
  });
  expect(() => prepare(tool, { name: '../hunter2' }, SURROUNDINGS)).toThrow(message);
});
