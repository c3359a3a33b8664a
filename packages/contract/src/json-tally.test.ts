import { jsonTally } from './json-tally.ts';

test.each([
  ['7', 0],
  ['{"a": [1, 2, 3], "b": null}', 5],
  ['["a,[{", "\\",", "\\\\", 1]', 4],
  [': a stray " in a comment\ndata: [1, 2]', 2],
  [': one that ends in "\\\r[1, 2]', 2],
])('%j counts %i, whole or byte by byte', (text, count) => {
  const bytes = Buffer.from(text);
  const tally = jsonTally();
  expect([jsonTally()(bytes), [...bytes].map((byte) => tally(Buffer.of(byte))).at(-1)]).toEqual([count, count]);
});
