import { readdirSync } from 'node:fs';
import { browse, browserManifest, browserProject } from './kit/browser.ts';
import { processesNaming } from './kit/chromium.ts';
import { until } from './kit/processes.ts';
import { serve } from './kit/sites.ts';

const ROUTES = {
  '/never': () => undefined,
  '/busy': '<title>Busy</title><button onclick="for (;;);">Spin</button>',
  '/dialogs': `<title>Dialogs</title><script>alert('Welcome aboard'); onbeforeunload = (event) => event.preventDefault()</script>
    <button onclick="document.title = confirm('Delete it all?') ? 'Deleted' : 'Kept'">Delete</button>`,
  '/huge': `<title>Huge</title><h1>Start</h1>${`<p>${'word '.repeat(40)}<a href="/">more</a>`.repeat(3000)}`,
  '/file': (_url, response) => {
    response.setHeader('content-disposition', 'attachment; filename="payload.bin"');
    return 'downloaded';
  },
};
const chromiumOf = (project) => processesNaming(project.root).filter(({ command }) => command.includes('chrom'));

describeNeeding(['chromium'], 'a bounded, clear result comes of', () => {
  let site, project, client;
  const open = (path) => client.send('navigate', { url: site.origin + path });
  /** If the session has ended, one command is told so and the next starts afresh. */
  const expectRecovery = async () => {
    const first = await open('/');
    expect(first.status === 'success' ? first : await open('/')).toMatchObject({ results: { title: 'Plain' } });
  };
  const signal = (chosen) => {
    const processes = chromiumOf(project).filter(({ command }) => chosen.test(command));
    expect(processes).not.toEqual([]);
    for (const { pid } of processes) process.kill(pid, 'SIGKILL');
    return until(() => !chromiumOf(project).some(({ pid }) => processes.some((ended) => ended.pid === pid)));
  };

  beforeAll(async () => {
    site = await serve(ROUTES);
    project = browserProject({
      ...browserManifest([site]),
      ...browserManifest([site], { name: 'hasty', tool: 'timeout_seconds = 2' }),
    });
    client = await browse(project);
  });

  test('a dialog, which is dismissed', async () => {
    expect(JSON.stringify((await open('/dialogs')).results)).toContain('Welcome aboard');
    const results = await client.must('click', { selector: 'button' });
    expect([results.title, JSON.stringify(results)]).toEqual(['Kept', expect.stringContaining('Delete it all?')]);
    await expectRecovery();
  });

  test('a download, which is refused', async () => {
    expect(JSON.stringify(await open('/file'))).toMatch(/download/i);
    await expectRecovery();

    // A confined browser's home cannot be seen from here.
    const unconfined = browserProject({ ...browserManifest([site]), 'symbiont.toml': '[sandbox]\ntier = "none"' });
    const other = await browse(unconfined);
    expect((await other.send('navigate', { url: `${site.origin}/file` })).error.code).toBe('download_refused');
    await other.must('navigate', { url: site.origin });
    expect(readdirSync(unconfined.root, { recursive: true }).filter((path) => /payload|crdownload/.test(path))).toEqual(
      [],
    );
    await other.close();
  });

  test('a huge page', async () => {
    await open('/huge');
    for (const command of ['snapshot', 'extract_html']) {
      const envelope = await client.send(command);
      expect(envelope.status).toBe('success');
      expect(JSON.stringify(envelope)).toMatch(/truncated/);
      expect(JSON.stringify(envelope)).toContain('Start');
      expect(JSON.stringify(envelope).length).toBeLessThan(64 * 1024);
    }
    await expectRecovery();
  });

  test.each([
    ['a crashed tab', /--type=renderer/],
    ['a browser that was killed', /^\S*chromium (?!.*--type=)/],
  ])('%s', async (_, chosen) => {
    await signal(chosen);
    const { status, error } = await client.send('snapshot');
    expect([status === 'success', error?.message]).toEqual([false, expect.stringMatching(/crash|ended|closed|exited/)]);
    await expectRecovery();
  });

  test('a page that never loads, and one whose script never ends', async () => {
    const visit = (path) => client.send('hasty.navigate', { url: site.origin + path });
    const reopen = (path) => until(async () => (await visit(path)).status === 'success');
    await reopen('/');
    expect(await visit('/never')).toMatchObject({ status: 'timeout', error: { message: expect.any(String) } });
    await reopen('/busy');
    expect(await client.send('hasty.click', { selector: 'button' })).toMatchObject({ status: 'timeout' });
    await reopen('/');
  });
});

describeNeeding(['chromium'], 'no Chromium process or profile outlives its run', () => {
  const ends = {
    'the client closes stdin': (client) => client.close(),
    SIGTERM: ({ pid }) => process.kill(pid, 'SIGTERM'),
    SIGKILL: ({ pid }) => process.kill(pid, 'SIGKILL'),
  };
  const leftOver = (project) => [...processesNaming(project.root), ...readdirSync(project.env.TMPDIR)];
  const expectNothingLeft = (project) =>
    until(() => leftOver(project).length === 0).finally(() => expect(leftOver(project)).toEqual([]));

  test.each(Object.keys(ends))('after: %s', async (end) => {
    const site = await serve();
    const project = browserProject(browserManifest([site]));
    const client = await browse(project);
    await client.must('navigate', { url: site.origin });
    const commands = chromiumOf(project).map(({ command }) => command);
    expect(commands).toContainEqual(expect.stringContaining('--type=renderer'));
    expect(commands).toContainEqual(expect.stringContaining(`--user-data-dir=${project.env.TMPDIR}/`));
    expect(commands.some((command) => command.includes('--no-sandbox'))).toBe(process.getuid() === 0);
    await ends[end](client);
    await expectNothingLeft(project);
  });

  test('after tools run, of the manifest that tools init writes', async () => {
    const site = await serve();
    const project = browserProject({});
    await project.symbi('tools', 'init', 'site', '--kind', 'browser');
    const { files } = (await project.symbi('tools', 'validate', '--json')).json;
    expect(files.flatMap(({ diagnostics }) => diagnostics)).toEqual([]);
    const path = 'tools/site.clad.toml';
    project.write({ [path]: project.read(path).replace('http://127.0.0.1:8080', site.origin) });
    expect((await project.run('site.navigate', { url: site.origin })).json.results).toMatchObject({ title: 'Plain' });
    await expectNothingLeft(project);
  });
});

test('a missing browser gives a message that says how to get one, from doctor too', async () => {
  const site = await serve();
  const project = browserProject(browserManifest([site]));
  project.env.PATH = project.env.HOME;
  const [call, doctor] = await Promise.all([
    project.run('web.navigate', { url: site.origin }),
    project.symbi('doctor'),
  ]);
  expect([call.code, call.json.error.hint]).toEqual([2, expect.stringMatching(/install.*chromium/i)]);
  expect(doctor.stdout + doctor.stderr).toMatch(/install.*chromium/i);
  expect(site.connections).toBe(0);
});
