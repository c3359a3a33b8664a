import { pageOf } from './paging.ts';

test('a page starts at its offset, and the last has no next', () => {
  const page = (query) => pageOf([0, 1, 2, 3, 4], new URLSearchParams(query));
  expect(page('offset=2&limit=2')).toEqual({ items: [2, 3], next: 4 });
  expect(page('offset=3&limit=2')).toEqual({ items: [3, 4], next: null });
});

test('a page of large items ends early, and says where the next begins', () => {
  const large = 'x'.repeat(5 * 1024 * 1024);
  const { items, next } = pageOf([large, large], new URLSearchParams());
  expect([items.length, next]).toEqual([1, 1]);
});

test.each(['limit=0', 'limit=', 'offset=-1', 'offset=1e3'])('refuses %s', (query) => {
  expect(() => pageOf([], new URLSearchParams(query))).toThrow(expect.objectContaining({ status: 400 }));
});

test('a page has 50 items by default, and at most 200', () => {
  const all = Array.from({ length: 201 }, (_, index) => index);
  const page = (query) => pageOf(all, new URLSearchParams(query));
  expect(page('')).toEqual({ items: all.slice(0, 50), next: 50 });
  expect(page('limit=200')).toEqual({ items: all.slice(0, 200), next: 200 });
  expect(() => page('limit=201')).toThrow(expect.objectContaining({ status: 400 }));
});
