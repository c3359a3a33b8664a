import { compiled, load, TOOL } from '../../test/fixtures.ts';
import { targetsIn } from './prepare.ts';

const patternOf = (source) =>
  compiled(`${TOOL}[session]\nready_pattern = '> $'\n[session.commands.go]\npattern = '${source}'`).backend.lines.go
    .pattern;

const REST = patternOf('get (?P<target>.*)');

test.each([
  ['10.0.1.5,10.0.1.6 10.0.2.0/24', ['10.0.1.5', '10.0.1.6', '10.0.2.0/24']],
  ['ada@db.example.com:22 intranet', ['db.example.com', 'intranet']],
  ['@10.0.1.5 10.0.1.5', ['10.0.1.5']],
  ['[2001:db8::1]:80 ::1 2001:db8::/32', ['2001:db8::1', '::1', '2001:db8::/32']],
  ['https://ada:pw@example.com:8443/a.b/@c', ['example.com']],
  ['http://intranet/ jdbc:postgresql://db/app', ['intranet', 'db']],
  ['//files.example.com/share', ['files.example.com']],
  [' ', []],
])('%s names %j', (words, targets) => expect(targetsIn(`get ${words}`, REST)).toEqual(targets));

test.each([
  'other.example#@10.0.1.5',
  'other.example/@10.0.1.5',
  'http://10.0.1.5\\@other.example',
  'ms-sql://10.0.1.5\\@other.example',
  'other.example://10.0.1.5',
  'other。example',
  'localhost/admin',
  '2130706433:80/admin',
  '10.0.1.5-200',
  '-h10.0.2.5',
])('%s, which programs may read as another host, goes to the scope whole', (word) =>
  expect(targetsIn(`get ${word}`, REST)).toEqual([word]),
);

test('a group named target gives all of its words, and nothing outside it', () => {
  const pattern = patternOf('scan (?P<target>[^;]+) into \\S+');
  expect(targetsIn('scan dc01, 10.0.1.5:22 into report.txt', pattern)).toEqual(['dc01', '10.0.1.5']);
});

test('the group is that of the match of the whole line', () => {
  expect(targetsIn('scan 10.0.1.55', patternOf('scan (?P<target>[\\d.]+?)'))).toEqual(['10.0.1.55']);
});

test.each([
  ["pattern = 'ping .+'", ['missing_key']],
  ['template = "ping {to}"\nargs.to = { type = "string" }', ['missing_key']],
  ["pattern = 'ping( (?P<target>\\w+))+'", ['invalid_pattern']],
  ["pattern = 'ping (?P<target>\\w+ ){1,3}'", ['invalid_pattern']],
  ["pattern = 'ping(?:[[:space:])](?P<target>\\w+)\\))*'", ['invalid_pattern']],
  ["pattern = '(-\\w )*ping (?P<target>(\\w+ ?)+)( -v)*'", []],
  ["pattern = 'ping( (?P<target>\\w+))?'", []],
])('extract_target with %s has the errors %j', (keys, codes) => {
  const session = `[session]\nstartup_command = "repl"\nready_pattern = '> $'`;
  const { diagnostics } = load(`${TOOL}${session}\n[session.commands.go]\nextract_target = true\n${keys}`);
  expect(diagnostics.filter(({ severity }) => severity === 'error').map(({ code }) => code)).toEqual(codes);
});
