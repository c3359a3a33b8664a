import { execFileSync, spawn } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { basename, join, relative } from 'node:path';
import ts from 'typescript';
import { lintTarballs } from './kit/install-tools.ts';
import { tryOut, WORKING } from './kit/installed-symbi.ts';
import { blocksIn } from './kit/manual.ts';
import { ScriptedModel } from './kit/model.ts';
import { Newcomer } from './kit/newcomer.ts';
import { finished, REPOSITORY, Scratch } from './kit/scratch.ts';

const PATIENCE = 10 * 60_000;
const MEMBERS = ['packages', 'apps'].flatMap((parent) =>
  readdirSync(join(REPOSITORY, parent))
    .map((name) => join(REPOSITORY, parent, name, 'package.json'))
    .filter(existsSync)
    .map((path) => JSON.parse(readFileSync(path, 'utf8'))),
);
const NAMES = MEMBERS.map(({ name }) => name);
const SHIPPED =
  /^(package\.json|LICENSE|README\.md|api\.md|THIRD-PARTY-NOTICES\.txt|dist\/[\w/-]+\.(c?js|d\.ts)|(bin|dist\/console|launcher|templates)\/.+)$/;

const scratch = new Scratch();
const packed = new Map();

beforeAll(async () => {
  const { code, stdout, stderr } = await finished(
    spawn(join(REPOSITORY, 'scripts/pack'), ['out dir'], { cwd: scratch.dir }),
  );
  if (code !== 0) throw new Error(stderr);
  for (const tarball of stdout.trim().split('\n')) {
    const dir = scratch.path(basename(tarball, '.tgz'));
    mkdirSync(dir);
    execFileSync('tar', ['-xzf', tarball, '-C', dir, '--strip-components=1']);
    const files = readdirSync(dir, { recursive: true, withFileTypes: true })
      .filter((entry) => !entry.isDirectory())
      .map(({ parentPath, name }) => relative(dir, join(parentPath, name)));
    const read = (file) => readFileSync(join(dir, file), 'utf8');
    const manifest = JSON.parse(read('package.json'));
    packed.set(manifest.name, { tarball, files, read, manifest, needs: Object.keys(manifest.dependencies ?? {}) });
  }
}, PATIENCE);

test('scripts/pack writes a tarball of each package, and names each after those it depends on', () => {
  const names = MEMBERS.map(({ name, version }) => `${name.replace('@', '').replace('/', '-')}-${version}.tgz`);
  expect(readdirSync(scratch.path('out dir')).sort()).toEqual(names.sort());
  const order = [...packed.keys()];
  const early = order.filter((name, at) => packed.get(name).needs.some((needed) => order.indexOf(needed) > at));
  expect(early).toEqual([]);
});

test.each(NAMES)('%s has a licence and a README, and nothing of the workspace', (name) => {
  const { files, read, manifest } = packed.get(name);
  expect([manifest.license, read('LICENSE')]).toEqual([
    'Apache-2.0',
    readFileSync(join(REPOSITORY, 'LICENSE'), 'utf8'),
  ]);
  expect(read('README.md')).toContain(`# ${name}\n`);
  expect(read('package.json')).not.toMatch(/workspace:|@toolclad\/source|"(scripts|devDependencies|nx)"/);
  expect(files.filter((file) => !SHIPPED.test(file) || /\btests?\b/.test(file))).toEqual([]);
  expect(files.filter((file) => read(file).includes(REPOSITORY) || read(file).includes('symbi-pack-'))).toEqual([]);
});

test.each(NAMES.filter((name) => name !== 'symbi'))('%s depends on just what it imports', (name) => {
  const { files, read, needs } = packed.get(name);
  const importedBy = (kind) =>
    files
      .filter((file) => file.endsWith(kind))
      .flatMap((file) => ts.preProcessFile(read(file)).importedFiles)
      .filter(({ fileName }) => !fileName.startsWith('.') && !isBuiltin(fileName))
      .map(({ fileName }) => /^(@[^/]+\/)?[^/]+/.exec(fileName)[0]);
  // Cedar is loaded through `createRequire`, so only the declarations import it.
  const used = [...importedBy('.js'), ...importedBy('.d.ts')];
  expect({
    undeclared: importedBy('.js').filter((imported) => !needs.includes(imported)),
    unused: needs.filter((needed) => !used.includes(needed)),
  }).toEqual({ undeclared: [], unused: [] });
});

test.each([
  ['symbi', ['@oclif/core', 'preact', 'undici', 'pg-types', 'yaml']],
  ['@toolclad/runtime', ['preact']],
])('%s carries the licences of what it bundles', (name, libraries) => {
  const notices = packed
    .get(name)
    .read('THIRD-PARTY-NOTICES.txt')
    .split(/^-{80}\n\n/m);
  for (const library of libraries) {
    expect(notices.find((notice) => notice.startsWith(`${library} `))).toMatch(/Copyright[^]*Permission/);
  }
});

describe('the linters of packages', () => {
  let faults;
  beforeAll(() => {
    const broken = { name: 'broken', version: '1.0.0', exports: { '.': './missing.js' } };
    scratch.write({ 'package/package.json': JSON.stringify(broken), 'package/a.d.ts': 'export {};' });
    execFileSync('tar', ['-czf', 'broken.tgz', 'package'], { cwd: scratch.dir });
    faults = lintTarballs([scratch.path('broken.tgz'), ...[...packed.values()].map(({ tarball }) => tarball)]);
  }, PATIENCE);

  test.each(NAMES)('publint and attw pass %s', (name) => {
    const { tarball, manifest } = packed.get(name);
    // attw has no quarrel with a package that has no types at all.
    if (name !== 'symbi') expect(manifest.exports['.'].types).toBe('./dist/index.d.ts');
    expect(faults[tarball]).toEqual([]);
  });

  test('each finds fault with a broken package', () => {
    expect(faults[scratch.path('broken.tgz')]).toEqual(
      expect.arrayContaining([
        expect.stringContaining('missing.js'),
        expect.objectContaining({ kind: 'NoResolution' }),
      ]),
    );
  });
});

describeNeeding(['cc', 'python3'], "the CLI's tarball, installed for all projects", () => {
  let user, symbi;
  beforeAll(async () => {
    user = new Newcomer();
    symbi = join(user.prefix, 'bin/symbi');
    await user.run(user.home, 'npm', 'install', '--global', user.receive(packed.get('symbi').tarball, 'symbi.tgz'));
  }, PATIENCE);

  test('needs no other package of ours, and works', async () => {
    expect(packed.get('symbi').needs.filter((name) => NAMES.includes(name))).toEqual([]);
    expect(await tryOut(user, symbi)).toMatchObject(WORKING);
  });

  test(
    'passes the outbound workflow',
    async () => {
      const args = ['--binary', symbi, '--report', scratch.path('report.json')];
      const { code, stdout } = await finished(spawn(join(REPOSITORY, 'scripts/test-outbound-capabilities.py'), args));
      expect(code === 0 ? 'passed' : stdout).toBe('passed');
      expect(JSON.parse(scratch.read('report.json'))).toMatchObject({ status: 'passed', not_run: [] });
    },
    PATIENCE,
  );
});

describeNeeding(['cc', 'python3'], "the libraries' tarballs, installed with no registry of ours", () => {
  let user, dir;
  beforeAll(async () => {
    user = new Newcomer();
    dir = user.receive(join(REPOSITORY, 'examples/vercel-ai'), 'agent');
    user.receive(scratch.path('out dir'), 'agent/packed');
    await user.run(dir, 'sh', '-c', 'npm install ./packed/toolclad-*.tgz');
  }, PATIENCE);

  test('run the example on the Vercel AI SDK, in under 30 lines', async () => {
    const refunds = [
      ['acme ', 20],
      ['globex', 20],
      ['acme', 500],
      ['acme', -1],
    ];
    const model = await ScriptedModel.start(
      refunds.map(([tenant, amount]) => ['refund', { tenant, amount }]),
      'Done.',
    );
    Object.assign(user.env, model.env());
    const printed = await user.run(dir, 'node', 'agent.js', 'acme', 'Refund them.').finally(() => model.close());
    expect(printed).toBe('Refunded 20 for acme.\nDone.\n');
    expect(model.observations.map(({ error }) => error?.code)).toEqual([
      undefined,
      'policy_no_permit',
      'policy_no_permit',
      'invalid_arguments',
    ]);
    expect(readFileSync(join(dir, 'agent.js'), 'utf8').split('\n').length).toBeLessThan(30);
  });

  test("run the first example of the library's page, with the files that it shows", async () => {
    const [{ text: program }, ...blocks] = blocksIn('docs/reference/library.md');
    const files = blocks.flatMap(({ file, text }) => (file ? [[file, text]] : []));
    const project = user.directory(Object.fromEntries(files));
    symlinkSync(join(dir, 'node_modules'), project.path('node_modules'));
    const printed = await user.run(
      project.dir,
      'node',
      '--input-type=module',
      '-e',
      `${program}console.log(envelope.results);`,
    );
    expect(printed).toBe('{ amount: 20 }\n');
  });

  test('parse a large result in a process of its own', async () => {
    const program = `import { openProject } from '@toolclad/host';
      const handler = () => ({ rows: Array(300_000).fill('row') });
      const inputSchema = { properties: { tenant: { type: 'string' }, amount: { type: 'integer' } } };
      const run = (await openProject('.', { tools: [{ name: 'refund', inputSchema, handler }] })).startRun();
      console.log((await run.call('refund', { tenant: '', amount: 1 })).envelope.total_bytes);
      await run.close();`;
    expect(await user.run(dir, 'node', '--input-type=module', '-e', program)).toBe('1800010\n');
  });
});
