import { canonicalHost } from './address.ts';
import { parseAddress, parseHostName, parseRange } from './index.ts';

test.each([
  ['10.0.1.5', '10.0.1.5'],
  ['2001:DB8:0:0:0:0:0:1', '2001:db8::1'],
  ['::ffff:10.0.1.5', '10.0.1.5'],
  ['::ffff:7f00:1', '127.0.0.1'],
  ['::1.2.3.4', '::102:304'],
  ...['010.0.0.1', '0x7f.0.0.1', '127.1', '2130706433', '1.2.3.256', ' 1.2.3.4', 'fe80::1%eth0', '[::1]', ''].map(
    (text) => [text, undefined],
  ),
])('the address %j is %j', (text, canonical) => {
  expect(parseAddress(text)?.text).toBe(canonical);
});

test.each([
  ['10.0.1.5/24', '10.0.1.5/24', 256n],
  ['::ffff:10.0.1.0/120', '10.0.1.0/24', 256n],
  ['0.0.0.0/0', '0.0.0.0/0', 2n ** 32n],
  ['2001:0db8::/127', '2001:db8::/127', 2n],
])('the range %s is %s', (text, canonical, size) => {
  const range = parseRange(text);
  expect([range.text, range.last - range.first + 1n]).toEqual([canonical, size]);
});

test.each(['10.0.0.0/33', '::/129', '10.0.0.0/08', '10.0.0.0/', '10/8', '10.0.0.0', '10.0.0.0/8/8'])(
  '%s is no range',
  (text) => {
    expect(parseRange(text)).toBeUndefined();
  },
);

test.each([
  ['Example.COM.', 'example.com'],
  ['_dmarc.example.com', '_dmarc.example.com'],
  [`${'a.'.repeat(126)}a`, `${'a.'.repeat(126)}a`],
  ...[
    `${'a.'.repeat(126)}ab`,
    '0x7f.1',
    '0x7f000001',
    '-a.com',
    'a..com',
    'a.com\n',
    '\u212a.com',
    '*.a.com',
    '.',
    '',
  ].map((text) => [text, undefined]),
])('the host name %j is %j', (text, canonical) => {
  expect(parseHostName(text)).toBe(canonical);
});

test.each([
  ['Example.COM.', 'example.com'],
  ['fd00:0::1', 'fd00::1'],
  ['[fd00:0::1]', 'fd00::1'],
  ['[::ffff:a00:5]', '10.0.0.5'],
  ['[10.0.0.5]', undefined],
  ['[example.com]', undefined],
])('the host %s is canonically %s', (text, host) => {
  expect(canonicalHost(text)).toBe(host);
});
