import { browse, browserManifest, browserProject } from './kit/browser.ts';
import { until } from './kit/processes.ts';
import { serve } from './kit/sites.ts';

const ROUTES = {
  '/text': (url) => `<title>Text</title><p>${'x '.repeat(200_000).slice(0, url.searchParams.get('length') - 1)}y`,
  '/opener': '<title>Opener</title><button onclick="window.last = window.open(`/popup`)">Open</button>',
};

describeNeeding(['chromium'], 'a browser', () => {
  let site, client;

  beforeAll(async () => {
    site = await serve(ROUTES);
    const browser = 'extract_mode = "text"\n[output]\ninline_bytes = 1000000';
    const project = browserProject(browserManifest([site], { browser }));
    client = await browse(project);
  });

  test('reads 250,000 characters of a page, or of the value of a script', async () => {
    const readingsOf = async (length) => {
      await client.must('navigate', { url: `${site.origin}/text?length=${length}` });
      const results = [
        await client.must('extract'),
        await client.must('execute_js', { expression: 'document.body.innerText' }),
      ];
      return results.map(({ content, content_truncated = false }) => {
        const [text] = content.split('\n');
        return { length: text.length, whole: text.endsWith('y'), content_truncated };
      });
    };
    expect(await readingsOf(250_000)).toEqual(
      Array(2).fill({ length: 250_000, whole: true, content_truncated: false }),
    );
    expect(await readingsOf(250_001)).toEqual(
      Array(2).fill({ length: 250_000, whole: false, content_truncated: true }),
    );
  });

  test('keeps 20 tabs, and closes a further one', async () => {
    const tabs = async () => (await client.must('list_tabs')).tabs.map(({ id }) => id);
    const isLastClosed = async () =>
      (await client.must('execute_js', { expression: 'last.closed' })).content === 'true';
    await client.must('navigate', { url: `${site.origin}/opener` });
    for (let open = 1; open < 20; open += 1) await client.must('click', { selector: 'button' });
    const kept = await tabs();
    expect([kept.length, await isLastClosed()]).toEqual([20, false]);

    await client.must('click', { selector: 'button' });
    await until(isLastClosed);
    await until(async () => (await tabs()).length === 20);
    expect(await tabs()).toEqual(kept);
  }, 120_000);
});
