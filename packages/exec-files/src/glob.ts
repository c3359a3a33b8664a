import { orUndefined } from '@toolclad/contract/internal';
import { linearPattern } from '@toolclad/types/internal';
import { fail } from '@toolclad/sandbox';

const TOKEN = /\*\*\/|\*+|\[[!^]?[^\]/]+\]|\\?./gsu;
/** A name may hold a line end, which `.` would not match. */
const ANY = String.raw`[\s\S]`;
const DIRECTORIES = `(?:${ANY}*/)?`;
const WILDCARDS: Readonly<Record<string, string>> = { '**/': DIRECTORIES, '?': '[^/]' };

/** A test of relative paths. It runs in linear time, which the libraries that match globs do not promise. */
export function globTest(glob: string): (path: string) => boolean {
  const written = glob.replace(/^\.?\//, '');
  let depth = 0;
  const source = written.replace(TOKEN, (token, at: number) => {
    if (token === '**' && at + token.length === written.length) return `${ANY}+`;
    if (token === '{') return ((depth += 1), '(?:');
    if (token === '}' && depth > 0) return ((depth -= 1), ')');
    if (token === ',' && depth > 0) return '|';
    if (/^\[.+]$/.test(token)) return token.replace(/^\[[!^]/, '[^/');
    return WILDCARDS[token] ?? (token.startsWith('*') ? '[^/]*' : literal(token.replace(/^\\(?=.)/, '')));
  });
  const test = orUndefined(() => linearPattern(`^${glob.includes('/') ? '' : DIRECTORIES}${source}$`));
  return test ?? fail('invalid_arguments', 'argument "glob" is malformed', 'Close each brace, as in **/*.{js,ts}.');
}

function literal(character: string): string {
  return character.replace(/[$()*+.?[\\\]^{|}]/, '\\$&');
}
