import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CODES } from '../packages/contract/src/codes.ts';
import { REPOSITORY } from './kit/scratch.ts';

test('the table of error codes has each once, and none that the source has lost', () => {
  const listed = Object.values(CODES).flatMap((topic) => Object.keys(topic).flatMap((codes) => codes.split(' ')));
  const source = ['packages', 'apps']
    .flatMap((parent) => readdirSync(join(REPOSITORY, parent)).map((name) => join(REPOSITORY, parent, name, 'src')))
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
    .filter((path) => /(?<!\.test|\/codes)\.ts$/.test(path))
    .map((path) => readFileSync(path, 'utf8'))
    .join('');
  expect(listed.filter((code, index) => listed.indexOf(code) < index || !source.includes(`'${code}'`))).toEqual([]);
});
