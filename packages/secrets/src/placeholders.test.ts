import { Secrets } from './index.ts';

const VARIABLE = 'TOOLCLAD_SECRET_UNIT_TEST_KEY';
const secrets = new Secrets();
const reveal = (secret, run = { agent: 'a' }) => secrets.environment({ KEY: ['<', { secret }, '>'] }, { run });

afterEach(() => Reflect.deleteProperty(process.env, VARIABLE));

test.each(['unit_test_key', 'Unit-Test.key'])(`%s reads ${VARIABLE}`, async (name) => {
  process.env[VARIABLE] = ' value\n';
  expect(await reveal(name)).toEqual({ env: { KEY: '< value\n>' }, secrets: [' value\n'] });
});

test.each([[{}], [{ [VARIABLE]: '' }]])('with %j, the refusal names the variable to set', async (variables) => {
  Object.assign(process.env, variables);
  await expect(reveal('unit_test_key')).rejects.toMatchObject({
    code: 'credential_unavailable',
    hint: expect.stringContaining(VARIABLE),
  });
});

test('each use gets the latest value, and its run alone is still checked for the earlier one', async () => {
  const run = { agent: 'a' };
  process.env[VARIABLE] = 'first';
  await reveal('unit_test_key', run);
  process.env[VARIABLE] = 'second';
  expect(await reveal('unit_test_key', run)).toEqual({ env: { KEY: '<second>' }, secrets: ['first', 'second'] });
  expect((await reveal('unit_test_key')).secrets).toEqual(['second']);
});

test.each([
  ['postgresql://ada:s3cret%40word@db/cases', ['s3cret@word']],
  ['postgresql://postgres:postgres@db/cases', []],
  ['https://example.com/', []],
])('of %s, %j may not come back by itself either', async (url, parts) => {
  process.env[VARIABLE] = url;
  expect((await reveal('unit_test_key')).secrets).toEqual([url, ...parts]);
});

describe('a secret that a server holds', () => {
  const resolve = jest.fn();
  const declared = new Secrets(new Map([['remote', { files: [], variables: [VARIABLE], resolve }]]));

  test.each([
    [['text'], false],
    [['text', { secret: 'unit_test_key' }], false],
    [['text', { secret: 'unit_test_key' }, { secret: 'remote' }], true],
  ])('may be fetched for %j: %s', (template, isRemote) => {
    expect(declared.areRemote([template])).toBe(isRemote);
  });

  test('is not fetched for a rehearsal, which fails if it is known to be missing', async () => {
    const use = { run: { agent: 'a' }, isRehearsal: true };
    const rehearse = () => declared.environment({ KEY: [{ secret: 'remote' }] }, use);
    await expect(rehearse()).rejects.toMatchObject({
      code: 'credential_unavailable',
      message: expect.stringContaining(`${VARIABLE} is not set`),
    });
    process.env[VARIABLE] = 'value';
    expect(await rehearse()).toEqual({ env: { KEY: 'secret' }, secrets: [] });
    expect(resolve).not.toHaveBeenCalled();
  });
});
