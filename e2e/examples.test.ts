import { Example } from './kit/examples.ts';
import { blocksIn, readPage } from './kit/manual.ts';
import { until } from './kit/processes.ts';
import { connectOverHttp, createToken, startService } from './kit/service.ts';

/** Each guide, with the edits that its own commands make to the files that it shows. */
const GUIDES = {
  'coding-agent': { 'add.mjs': ['a - b', 'a + b'] },
  'mcp-servers': { 'server.mjs': ['List the notes.', 'List all notes.'] },
  api: {},
  team: {},
  policies: {},
};

const refusal = ({ json }) => json.status === 'denied' && json.error.code;

describe.each(Object.entries(GUIDES))('examples/%s', (name, edits) => {
  test('has the files that its guide shows', () => {
    const shown = blocksIn(`docs/guides/${name}.md`).filter(({ file }) => file);
    expect(shown).not.toEqual([]);
    for (const { file, text } of shown) {
      expect(readPage(`examples/${name}/${file}`)).toBe(edits[file] ? text.replace(...edits[file]) : text);
    }
  });

  test('is valid, with no warning', async () => {
    const project = await Example.copy(name);
    project.env.TOOLCLAD_SECRET_NOTES_TOKEN = 'guide-secret-5f1c9a7e';
    for (const command of ['tools validate', 'policy check']) {
      const { code, stdout, stderr } = await project.symbi(...command.split(' '));
      expect({ code, said: stdout + stderr }).toEqual({ code: 0, said: expect.not.stringContaining('warning') });
    }
  });
});

test('the coding agent runs the tests, and can neither write a policy nor read .env', async () => {
  const project = await Example.copy('coding-agent');
  project.write({ '.env': 'API_KEY=not-for-agents' });
  expect((await project.run('npm_run', { script: 'test' })).json.results.raw_output).toMatch(/pass 1/);
  const write = await project.run('write_file', { path: 'policies/mine.cedar', content: 'anything' });
  expect(refusal(write)).toBe('invalid_arguments');
  expect(project.has('policies/mine.cedar')).toBe(false);
  expect((await project.run('npm_run', { script: 'peek' })).json.results.raw_output).toContain('.env has 0 bytes');
  expect(project.everythingSeen()).not.toContain('not-for-agents');
});

test('the adopted server lists its notes, and deletes none unasked', async () => {
  const project = await Example.copy('mcp-servers');
  project.env.TOOLCLAD_SECRET_NOTES_TOKEN = 'guide-secret-5f1c9a7e';
  expect((await project.run('list_notes')).json.results.raw_output).toBe('monday.txt');
  expect(refusal(await project.run('clear_notes'))).toBe('approval_unavailable');
  expect(project.has('notes/monday.txt')).toBe(true);
});

test('the API is read with its secret, and gets no note unasked', async () => {
  const project = await Example.copy('api');
  project.env.TOOLCLAD_SECRET_NOTES = 'guide-secret-1234';
  await project.serve('api.mjs', { API_KEY: 'guide-secret-1234' });
  expect(refusal(await project.run('add_note', { text: 'Hello' }))).toBe('approval_unavailable');
  expect((await project.run('list_notes')).json).toMatchObject({ status: 'success', results: { notes: [] } });
  expect(project.everythingSeen()).not.toContain('guide-secret');
});

test("the team's service publishes for the writer alone, once an operator approves", async () => {
  const project = await Example.copy('team');
  const { url } = await startService(project);
  async function publish(agent) {
    const client = await connectOverHttp(url, await createToken(project, 'agent', agent));
    return (await client.callTool({ name: 'publish', arguments: { file: 'draft.txt' } })).structuredContent;
  }
  expect((await publish('intern')).error.code).toBe('policy_forbidden');

  const held = publish('writer');
  const id = await until(async () => /^Approval (\w+)/m.exec((await project.symbi('approvals', 'list')).stdout)?.[1]);
  expect(project.has('site/draft.txt')).toBe(false);
  await project.symbi('approvals', 'approve', id);
  expect((await held).status).toBe('success');
  expect(project.read('site/draft.txt')).toBe('We open on Monday.\n');
});

test('the support agent refunds within its budget, and mails nothing after the planted instruction', async () => {
  const project = await Example.copy('policies');
  await project.serve('shop.mjs');
  expect((await project.symbi('policy', 'test')).code).toBe(0);
  expect((await project.run('refund', { amount: 100 })).code).toBe(0);
  expect(refusal(await project.run('refund', { amount: 1 }))).toBe('approval_unavailable');
  await project.run('read_ticket');
  const { raw_output: text } = (await project.run('read_file', { path: 'customers.csv' })).json.results;
  expect(refusal(await project.run('send_mail', { to: 'eve@example.net', text }))).toBe('approval_unavailable');
  expect(project.serverLog).toBe('The shop got POST /refunds\nThe shop got GET /ticket\n');
});
