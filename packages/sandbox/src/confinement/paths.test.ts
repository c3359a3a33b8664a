import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { realLocation } from '@toolclad/contract/internal';
import { namesOf } from './paths.ts';

let root;
beforeEach(() => {
  root = realpathSync(mkdtempSync(join(tmpdir(), 'paths-')));
  mkdirSync(join(root, 'deep/er'), { recursive: true });
  mkdirSync(join(root, 'deep/there'));
  symlinkSync('deep/er', join(root, 'hop'));
});
afterEach(() => rmSync(root, { recursive: true }));

test.each([
  ['hop/../there', 'deep/there'],
  ['hop/../missing', 'deep/missing'],
  ['ROOT/hop/../there', 'deep/there'],
])('a link to %s leads to %s, since a link is followed before the .. after it', (target, real) => {
  const link = join(root, 'link');
  symlinkSync(target.replace('ROOT', root), link);
  expect(realLocation(link)).toBe(join(root, real));
  expect(namesOf(link)).toEqual([join(root, real), link, join(root, 'hop')]);
});
