import { parseHostEntry, reachUnder } from './host-list.ts';

const LIST = ['API.example.com.', '*.example.org:8443', 'wiki.internal:8080', '10.0.0.5', '[fd00::1]:80'];

test.each([
  ['api.example.com', 443, 'public'],
  ['API.EXAMPLE.COM.', 80, 'public'],
  ['api.example.com', 22, undefined],
  ['x.api.example.com', 443, undefined],
  ['a.b.example.org', 8443, 'public'],
  ['a.example.org', 443, undefined],
  ['example.org', 8443, undefined],
  ['badexample.org', 8443, undefined],
  ['other.invalid/.example.org', 8443, undefined],
  ['wiki.internal', 8080, 'private'],
  ['10.0.0.5', 80, 'public'],
  ['fd00:0::1', 80, 'private'],
])('%s on port %i may lead to %s addresses', (host, port, reach) => {
  expect(reachUnder(LIST, host, port)).toBe(reach);
});

test.each(['', '*', '*.com', 'a.*.com', '*.10.0.0.5', 'a.com:65536', 'a.com:', '::1', '0x7f.1', 'user@a.com'])(
  '%j is no entry',
  (text) => {
    expect(parseHostEntry(text)).toBeUndefined();
  },
);
