import { Readable } from 'node:stream';
import { readJson } from './http.ts';

const LARGE = 'x'.repeat(200_000);

test("a token's large bodies take turns, behind all others, and one whose client has gone is not parsed", async () => {
  const read = [];
  const send = (name, authorization, padding, socket = {}) => {
    const request = Object.assign(Readable.from([Buffer.from(JSON.stringify({ name, padding }))]), {
      headers: { authorization },
      socket,
    });
    return readJson(request).then(
      (body) => read.push(body.name),
      ({ name: error }) => read.push(error),
    );
  };
  const dropped = {};
  const [first, ...later] = [
    send('first', 'a', LARGE),
    send('dropped', 'a', LARGE, dropped),
    send('third', 'a', LARGE),
  ];
  await first;
  dropped.destroyed = true;
  await Promise.all([...later, send('small', 'a', ''), send('other', 'b', LARGE)]);
  expect(read).toEqual(['first', 'small', 'other', 'AbortError', 'third']);
});
