import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { browse, browserManifest, browserProject } from './kit/browser.ts';
import { makeCertificates } from './kit/certificates.ts';
import { processesNaming } from './kit/chromium.ts';
import { onHost } from './kit/hosts.ts';
import { handOver, USERS } from './kit/unprivileged.ts';
import { Upstream } from './kit/upstream.ts';

const page = (_, response) => response.setHeader('content-type', 'text/html').end('<title>Served</title>');
// Chromium's own sandbox needs namespaces too, and only root runs without it.
const CASES = USERS.flatMap((user) =>
  ['both mechanisms', 'no Landlock', ...(user === 'root' ? ['no namespaces'] : [])].map((host) => [user, host]),
);

describeNeeding(['cc', 'chromium', 'certutil', 'openssl'], 'a launched browser', () => {
  test.each(CASES)('works confined as %s, with %s', async (user, host) => {
    const site = await Upstream.start(page);
    const project = browserProject(browserManifest([site]));
    onHost(project, host);
    handOver(project, user);
    expect((await project.run('web.navigate', { url: site.origin })).json).toMatchObject({
      results: { title: 'Served' },
    });
  });

  test.each([
    ['landlock', false],
    ['none', true],
  ])('under the tier %s, it sees the project: %s', async (tier, sees) => {
    const site = await Upstream.start(page);
    const project = browserProject({
      ...browserManifest([site]),
      'symbiont.toml': `[sandbox]\ntier = "${tier}"`,
      file: 'seen',
    });
    const client = await browse(project);
    await client.must('navigate', { url: site.origin });
    const { pid } = processesNaming(project.root).find(
      ({ command }) => /^\S*chrom.*--remote-debugging/.test(command) && !command.includes('--type='),
    );
    const read = () => readFileSync(`/proc/${pid}/root${project.path('file')}`, 'utf8');
    if (sees) expect(read()).toBe('seen');
    else expect(read).toThrow('ENOENT');
    await client.close();
  });

  test("trusts a private CA only once that is in the user's certificate database", async () => {
    const project = browserProject({});
    const { ca, issued } = makeCertificates(join(project.root, 'tls'), { server: ['127.0.0.1'] });
    const site = await Upstream.start(page, issued.server);
    project.write(browserManifest([site]));
    const navigate = async () => (await project.run('web.navigate', { url: site.origin })).json;
    expect([(await navigate()).status, site.urls]).toEqual(['error', []]);
    const database = join(project.env.HOME, '.pki/nssdb');
    mkdirSync(database, { recursive: true });
    for (const args of [
      ['-N', '--empty-password'],
      ['-A', '-t', 'C,,', '-n', 'test', '-i', ca],
    ])
      execFileSync('certutil', ['-d', `sql:${database}`, ...args]);
    expect(await navigate()).toMatchObject({ results: { title: 'Served' } });
  });
});
