import { chmodSync, existsSync } from 'node:fs';
import { manifest, PERMIT_ALL, Scratch } from './kit/scratch.ts';

const SOUND = { ...PERMIT_ALL, ...manifest('ok', ['true']) };
const findings = async (project) =>
  (await project.symbi('doctor', '--json')).json.checks.filter(
    ({ status, topic }) => status !== 'ok' && topic !== 'sandbox',
  );

test('a sound project passes, its state directory is printed, and nothing is created', async () => {
  const project = new Scratch(SOUND);
  const { code, stdout } = await project.symbi('doctor');
  expect([code, await findings(project), existsSync(`${project.root}/state`)]).toEqual([0, [], false]);
  await project.run('ok');
  expect(stdout).toContain(`State      ${project.stateDir}\n`);
});

test.each([
  ['files', 'error', manifest('bad', ['echo', '{x}'])],
  ['files', 'error', { 'policies/p.cedar': 'forbid (principal, action, resource) when { context.nothing };' }],
  ['programs', 'warning', manifest('gone', ['no-such-program'])],
  ['policies', 'warning', { 'policies/all.cedar': '', 'policies/run/all.cedar': PERMIT_ALL['policies/all.cedar'] }],
  ['scope', 'warning', manifest('ping', ['echo', '{ip}'], { rest: '[args.ip]\ntype = "ip_address"' })],
  ['scope', 'warning', { 'scope/scope.toml': 'engagement.end_time = 2020-01-01T00:00:00Z' }],
  ['secrets', 'warning', manifest('api', ['true'], { command: 'env.KEY = "{_secret:key}"' })],
  ['state', 'warning', { '.symbiont/.keep': '' }],
])('a fault of %s gives one %s, with its fix', async (topic, status, files) => {
  expect(await findings(new Scratch({ ...SOUND, ...files }))).toMatchObject([
    { topic, status, fix: expect.any(String) },
  ]);
});

test('loose permissions are found', async () => {
  const project = new Scratch(SOUND);
  await project.run('ok');
  chmodSync(`${project.stateDir}/governed`, 0o755);
  chmodSync(project.path('policies'), 0o777);
  expect(await findings(project)).toMatchObject([
    { topic: 'state', status: 'error', fix: expect.stringContaining('chmod') },
    { topic: 'permissions', status: 'warning', fix: expect.stringContaining(project.path('policies')) },
  ]);
  expect((await project.symbi('doctor')).code).toBe(1);
});

test('takes an empty variable for a secret that is not set, as a call does', async () => {
  const project = new Scratch({
    ...SOUND,
    ...manifest('keyed', ['true'], { command: 'env = { KEY = "{_secret:key}" }' }),
  });
  project.env.TOOLCLAD_SECRET_KEY = '';
  expect(await findings(project)).toMatchObject([
    { message: 'TOOLCLAD_SECRET_KEY is not set', fix: expect.stringContaining('Before keyed is called') },
  ]);
  project.env.TOOLCLAD_SECRET_KEY = 'Hunter2Hunter2';
  expect(await findings(project)).toEqual([]);
});
