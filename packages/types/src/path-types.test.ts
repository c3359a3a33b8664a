import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { refusal, typeOf } from '../test/fixtures.ts';

const root = realpathSync(mkdtempSync(join(tmpdir(), 'toolclad-paths-')));
const workspace = join(root, 'data');
const inside = (name) => join(workspace, name);
const paths = { workspace, secret: [inside('var/state')], readOnly: [inside('tools'), inside('symbiont.toml')] };
const path = typeOf('path');

beforeAll(() => {
  for (const file of ['.env', 'src/a.ts', 'odd;name', 'var/state/key', 'tools/a.clad.toml', '../data-other/sub/file']) {
    mkdirSync(dirname(inside(file)), { recursive: true });
    writeFileSync(inside(file), '');
  }
  const links = {
    'to-env': '.env',
    'to-src': inside('src'),
    'src/up': '..',
    'to-new': 'src/new.ts',
    'to-odd': 'odd;name',
    'to-state': 'var/state',
    'to-tools': 'tools',
    out: '../data-other/sub',
    'out-file': '../data-other/sub/file',
    'out-new': '../data-other/new',
    'to-out-new': 'out-new',
    'out-and-up': 'out/../new',
    loop: 'loop',
    '../way-in': 'data',
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, inside(name));
});
afterAll(() => rmSync(root, { recursive: true }));

test.each([
  ['./.env', '.env'],
  ['to-env', '.env'],
  ['src//./a.ts', 'src/a.ts'],
  ['src/', 'src'],
  ['src/up/.env', '.env'],
  ['to-src/new/deep.ts', 'src/new/deep.ts'],
  ['to-new', 'src/new.ts'],
  ['app/(auth)/[id].tsx', 'app/(auth)/[id].tsx'],
  ['$a & {b}! 日本', '$a & {b}! 日本'],
  ['..a/b../...', '..a/b../...'],
  ['var/state-other', 'var/state-other'],
  ['tools-other', 'tools-other'],
])('%s is normalised to %s', (given, normal) => {
  expect(path.normalise(given, paths)).toBe(normal);
});

test.each(['data/src/a.ts', 'way-in/src/a.ts'])('an absolute path through %s lands inside', (given) => {
  expect(path.normalise(join(root, given), paths)).toBe('src/a.ts');
});

test.each([
  ['a path without', ['a\0', 'a\n', 'a\x7f', 'a;b', 'a|b', 'a`b', 'a<b', 'a>b', '$(a)', 'to-odd']],
  ['".." segment', ['..', '../data/.env', 'src/../.env', 'src/..', 'src\\..\\.env', 'src/..\\a']],
  ['drive letter', ['C:\\a', 'c:/a', 'C:a']],
  ['backslash', ['\\notes.txt', '\\\\host\\share']],
  ['must not be empty', ['']],
  ['outside the workspace', [root, join(root, 'data-other'), 'out', 'out/file', 'out-file']],
  ['outside the workspace', ['out/new.txt', 'out/new/deep.txt', 'out-new', 'out-new/deep.txt', 'to-out-new']],
  ['outside the workspace', ['out-and-up']],
  ['state directory', ['var/state', 'var/state/key', 'var/state/new', 'to-state/key', 'var', '.', 'src/up']],
  ['control file', ['symbiont.toml', './tools', 'tools/a.clad.toml', 'tools/new.clad.toml', 'to-tools/new']],
  ['cannot be resolved', ['loop', '.env/below']],
])('refused, saying %j: %j', (rule, values) => {
  for (const value of values) expect(refusal(path, value, paths).message).toContain(rule);
});

test('a link to a name that is not UTF-8 is refused', () => {
  const name = Buffer.from([0xff]);
  symlinkSync(name, inside('to-bytes'));
  // Read as text, the name would be this link's.
  symlinkSync('out-file', inside('\ufffd'));
  expect(refusal(path, 'to-bytes', paths).message).toContain('outside');
  rmSync(inside('\ufffd'));
  expect(refusal(path, 'to-bytes', paths).message).toContain('UTF-8');
});

test('more links than the system follows are refused, as is a loop through what does not exist', () => {
  for (let link = 0; link <= 40; link += 1) symlinkSync(link ? `chain-${link - 1}` : '.env', inside(`chain-${link}`));
  expect(refusal(path, 'chain-40', paths).message).toBe('cannot be resolved (ELOOP)');
  symlinkSync('absent/../round', inside('round'));
  expect(refusal(path, 'round', paths).message).toBe('cannot be resolved (ENOENT)');
});

test('with nothing to protect, the workspace itself and a control file are fine', () => {
  const open = { workspace, secret: [], readOnly: [] };
  expect([workspace, 'to-tools'].map((given) => path.normalise(given, open))).toEqual(['.', 'tools']);
});

test('a hidden path is refused, and a directory above it is not', () => {
  const confined = { workspace, secret: [], hidden: [inside('var/state'), inside('.env')], readOnly: [] };
  for (const value of ['to-env', 'var/state/key']) expect(refusal(path, value, confined).message).toContain('hidden');
  expect(['.', 'var'].map((given) => path.normalise(given, confined))).toEqual(['.', 'var']);
});

test('a path is at most 4,096 bytes', () => {
  expect(path.normalise('é'.repeat(2048))).toHaveLength(2048);
  expect(refusal(path, `${'é'.repeat(2048)}a`).message).toContain('4096');
});

test('a pattern judges where the path leads', () => {
  const source = typeOf("path, pattern = '^src/.*$'");
  expect(source.normalise('to-src/a.ts', paths)).toBe('src/a.ts');
  expect(refusal(source, 'src/up/.env', paths).message).toContain('pattern');
});

test('each item of a list is confined', () => {
  expect(refusal(typeOf('array, items = "path"'), ['src', 'out'], paths).message).toMatch(/^item 2 leads outside/);
});

test('a credential_file is a path to an existing regular file', () => {
  const file = typeOf('credential_file');
  expect(file.normalise('to-env', paths)).toBe('.env');
  for (const value of ['src', 'missing', 'to-new']) expect(refusal(file, value, paths).message).toContain('regular');
  expect(refusal(file, 'out-file', paths).message).toContain('outside');
  expect(refusal(file, 'var/state/key', paths).message).toContain('state directory');
});
