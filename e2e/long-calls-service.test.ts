import { StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { resultFromTaskOutcome } from '@modelcontextprotocol/ext-tasks/client';
import { connectWithTasks, DETACH, gated } from './kit/long-calls.ts';
import { POSTGRES_PROGRAMS, startPostgres } from './kit/postgres.ts';
import { isRunning, runningIn, until } from './kit/processes.ts';
import { manifest, PERMIT_ALL, Scratch } from './kit/scratch.ts';
import { connectOverHttp, createToken, startService } from './kit/service.ts';

const TOOLS = { ...PERMIT_ALL, ...gated('build'), ...manifest('nap', ['sleep', '600']) };

const call = async (client, name, args = {}) => (await client.callTool({ name, arguments: args })).structuredContent;
const napIn = ({ dir }) => until(() => runningIn(dir, /^sleep 600$/)[0]);
const waitFor = (client, scan_id) =>
  until(async () => {
    const state = await call(client, 'symbi_wait', { scan_id });
    return state.status !== 'running' && state;
  });

async function start(settings, env = {}) {
  const project = new Scratch({ ...TOOLS, 'symbiont.toml': DETACH + settings });
  Object.assign(project.env, env);
  return { project, service: await startService(project) };
}

/** A client with a new token of this agent. */
async function clientOf({ project, service }, agent, stateless) {
  return connectOverHttp(service.url, await createToken(project, 'agent', agent), stateless);
}

test("only the same agent reaches a detached call, and revoking the caller's token ends it", async () => {
  const only = await start('');
  const [ann, bob] = await Promise.all([clientOf(only, 'ann', false), clientOf(only, 'bob')]);
  const { scan_id } = await call(ann, 'nap');
  const pid = await napIn(only.project);
  for (const name of ['symbi_wait', 'symbi_cancel'])
    expect((await call(bob, name, { scan_id })).error.code).toBe('unknown_call');
  expect((await call(await clientOf(only, 'ann'), 'symbi_wait', { scan_id })).status).toBe('running');
  expect(isRunning(pid)).toBe(true);
  await only.project.symbi('token', 'revoke', 'ann');
  await until(() => !isRunning(pid));
});

test('a service that is shutting down takes no new call, and still gives the result of a detached one', async () => {
  const only = await start('');
  const client = await clientOf(only, 'ann');
  const { scan_id } = await call(client, 'build');
  const stopped = only.service.stop();
  await until(() => only.service.log.includes('draining'));
  await expect(call(client, 'nap')).rejects.toThrow('draining');
  only.project.write({ go: '' });
  await until(() => only.project.events().some(({ name }) => name === 'ToolDispatchFinished'));
  expect((await waitFor(client, scan_id)).status).toBe('success');
  expect(await stopped).toBe(0);
});

describeNeeding(POSTGRES_PROGRAMS, 'on two replicas', () => {
  let postgres, a, b;
  const replica = () => start('[runtime]\nstore = "postgres"', { DATABASE_URL: postgres.url });

  beforeAll(async () => {
    postgres = await startPostgres();
    [a, b] = await Promise.all([replica(), replica()]);
  });

  test('a detached call is joined, awaited and polled as a task on the other, and the database sees no output', async () => {
    await postgres.sql(`CREATE TABLE seen (line text);
      CREATE FUNCTION see() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN INSERT INTO seen VALUES (NEW::text); RETURN NEW; END';
      CREATE TRIGGER see AFTER UPDATE ON symbi.detached_questions FOR EACH ROW EXECUTE PROCEDURE see()`);
    const [onA, onB] = await Promise.all([clientOf(a, 'builder'), clientOf(b, 'builder')]);
    const { scan_id } = await call(onA, 'build');
    expect(await call(onB, 'build')).toMatchObject({ status: 'running', scan_id });
    const headers = { authorization: `Bearer ${await createToken(b.project, 'agent', 'builder')}` };
    const transport = new StreamableHTTPClientTransport(new URL('/mcp', b.service.url), { requestInit: { headers } });
    const execution = await (await connectWithTasks(transport)).session.callTool('build', {});
    expect(execution.handle.taskId).toContain(scan_id);

    a.project.write({ go: '' });
    const result = await waitFor(onB, scan_id);
    expect(result).toMatchObject({ status: 'success', scan_id, results: { raw_output: 'compiling\ndone\n' } });
    expect(resultFromTaskOutcome(await execution.result()).structuredContent).toEqual(result);
    const seen = await postgres.sql('SELECT line FROM seen');
    expect([seen.includes(scan_id), seen.includes('compiling')]).toEqual([true, false]);
    expect(await postgres.sql('SELECT count(*) FROM symbi.detached_questions')).toBe('0');
  });

  test('its own agent cancels it on the other, and another agent cannot', async () => {
    const [onA, onB, other] = await Promise.all([clientOf(a, 'ann'), clientOf(b, 'ann'), clientOf(b, 'bob')]);
    const { scan_id } = await call(onA, 'nap');
    const pid = await napIn(a.project);
    for (const id of [scan_id, 'a\0b'])
      expect((await call(other, 'symbi_cancel', { scan_id: id })).error.code).toBe('unknown_call');
    expect((await call(onB, 'symbi_wait', { scan_id })).status).toBe('running');
    await call(onB, 'symbi_cancel', { scan_id });
    expect((await waitFor(onB, scan_id)).error.code).toBe('cancelled');
    expect(isRunning(pid)).toBe(false);
  });

  test('a call that died with its replica is reported as lost', async () => {
    const [onA, onB] = await Promise.all([clientOf(a, 'cy'), clientOf(b, 'cy')]);
    const { scan_id } = await call(onA, 'nap');
    await a.service.stop('SIGKILL');
    expect((await waitFor(onB, scan_id)).error).toMatchObject({
      code: 'call_lost',
      hint: expect.stringContaining('may have taken effect'),
    });
  });
});
