import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PAGES, readPage } from './kit/manual.ts';
import { REPOSITORY } from './kit/scratch.ts';

/** A link that ends like this leads to the words after it, which are part of a test's name. */
const TEXT = ':~:text=';
const linksIn = (page) =>
  [...readPage(page).matchAll(/\[([^\]]+)\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([, text, path, anchor]) => ({
    text,
    anchor,
    path: path ? join(dirname(page), path) : page,
  }));
const anchorsIn = (page) =>
  [...readPage(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test.each(['docs/controls.md', 'docs/reference/limits.md'])('every test that %s names exists', (page) => {
  const named = linksIn(page).filter(({ path }) => path.endsWith('.test.ts'));
  expect(named.length).toBeGreaterThan(20);
  expect(
    named.filter(
      ({ anchor, path }) =>
        !anchor.startsWith(TEXT) || !readPage(path).includes(decodeURIComponent(anchor.slice(TEXT.length))),
    ),
  ).toEqual([]);
});

test('every link in the manual leads somewhere', () => {
  const broken = PAGES.flatMap(linksIn).filter(
    ({ path, anchor }) =>
      !existsSync(join(REPOSITORY, path)) || (anchor && !anchor.startsWith(TEXT) && !anchorsIn(path).includes(anchor)),
  );
  expect(broken).toEqual([]);
});
