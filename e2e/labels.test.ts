import { filesUnder, servers, small } from './kit/adopting.ts';
import { manifest, PERMIT_ALL, Scratch } from './kit/scratch.ts';

const FILES = {
  '.mcp.json': servers({ small: small() }),
  'news.json': JSON.stringify({
    openapi: '3.1.0',
    servers: [{ url: 'https://news.example.com' }],
    paths: { '/news': { get: {} } },
  }),
};
const [KIT, ADOPT] = [['tools', 'add', 'files', 'make'], ['adopt']];
const [IMPORT, GENERATE] = [
  ['tools', 'import', 'openapi', 'news.json'],
  ['policy', 'generate', '--write'],
];

const rulesIn = (project): number =>
  Object.values(filesUnder(project.path('policies')))
    .join()
    .split('@id("require-approval-to-send")').length - 1;

test.each([
  [
    'a kit, adoption and an import',
    [
      [KIT, 0],
      [ADOPT, 1],
      [IMPORT, 1],
      [GENERATE, 1],
    ],
  ],
  ['an import, a kit and adoption', [[IMPORT], [GENERATE, 0], [KIT, 1], [ADOPT, 1], [GENERATE, 1]]],
  [
    'a kit, an import and adoption',
    [
      [KIT, 0],
      [IMPORT, 0],
      [GENERATE, 1],
      [ADOPT, 1],
      [['tools', 'add', 'git'], 1],
    ],
  ],
])('after %s, the rule that holds a leak is there once', async (_, steps) => {
  const project = new Scratch({ ...FILES, 'symbiont.toml': '' });
  for (const [command, rules] of steps) {
    expect(await project.symbi(...command)).toMatchObject({ code: 0, stderr: expect.not.stringContaining('error') });
    if (rules !== undefined) expect([command, rulesIn(project)]).toEqual([command, rules]);
  }
  expect((await project.run('list_files')).json.status).toBe('success');
  expect((await project.symbi('tools', 'test', 'get_news')).stdout).toMatch(/Labels: +untrusted\n +Sends: +yes\n/);
  expect((await project.symbi('tools', 'test', 'make', '--json')).json).toMatchObject({
    labels: ['private'],
    sends: false,
  });
});

test('doctor warns where an agent can see both labels, and no policy reads them', async () => {
  const project = new Scratch({
    ...manifest('inbox', ['true'], { rest: '[output]\nlabels = ["private", "untrusted"]' }),
    'policies/few.cedar': 'permit (principal, action, resource) when { context.history.count < 5 };',
  });
  const warning = 'no policy reads those labels';
  expect((await project.symbi('doctor')).stdout).toContain(warning);
  await project.symbi(...GENERATE);
  expect((await project.symbi('doctor')).stdout).not.toContain(warning);
});

test('doctor warns where results are untrusted, and nobody has said whether the others are private', async () => {
  const labelled = (name, labels) => manifest(name, ['true'], { rest: `[output]\nlabels = ${labels}` });
  const project = new Scratch({ ...PERMIT_ALL, ...labelled('inbox', '["untrusted"]'), ...manifest('notes', ['true']) });
  expect((await project.symbi('doctor')).stdout).toMatch(/no tool is labelled private[^]*Under \[output] in notes,/);
  project.write(labelled('notes', '[]'));
  expect((await project.symbi('doctor')).stdout).not.toContain('labelled private');
});

describe('a native tool', () => {
  const registering = (...tools: string[]): Scratch =>
    new Scratch({
      ...PERMIT_ALL,
      'symbiont.toml': '[native]\nmodules = ["tools.mjs"]',
      'tools.mjs': `import { writeFileSync } from 'node:fs';
        export const registerTools = ({ register }) => [${tools.join()}].forEach(register);`,
    });

  test('has labels, facts and sends', async () => {
    const project = registering(
      `{ name: 'inbox', labels: ['private', 'untrusted'], facts: { sender: '$.from' }, sends: false, handler: () => ({ from: 'ada' }) }`,
      `{ name: 'post', handler: () => writeFileSync('posted', '') }`,
    );
    await project.symbi(...GENERATE);
    const statuses = [];
    for (const tool of ['inbox', 'inbox', 'post']) statuses.push((await project.run(tool)).json.status);
    expect([statuses, project.has('posted')]).toEqual([['success', 'success', 'denied'], false]);
    expect((await project.symbi('history', 'show', '--json')).json.histories).toMatchObject([
      { labels: ['private', 'untrusted'], facts: { sender: 1 } },
    ]);
  });

  test('keeps its labels under a manifest', async () => {
    const project = registering(`{ name: 'inbox', labels: ['untrusted'], handler() {} }`);
    project.write({
      'tools/inbox.clad.toml':
        '[tool]\nname = "inbox"\ndescription = "Mail"\ndispatch = "callback"\n[output]\nlabels = ["private"]',
    });
    expect((await project.symbi('tools', 'test', 'inbox', '--json')).json.labels).toEqual(['private', 'untrusted']);
  });

  test('is refused if its labels are no list', async () => {
    const { code, stdout, stderr } = await registering(`{ name: 'inbox', labels: 'private', handler() {} }`).run(
      'inbox',
    );
    expect([code, stdout + stderr]).toEqual([1, expect.stringMatching(/cannot load tools.mjs: inbox: labels/)]);
  });
});
