import { createHmac } from 'node:crypto';
import { Client, StreamableHTTPClientTransport, UnauthorizedError } from '@modelcontextprotocol/client';
import { Company, signingKey, signInAtCompany } from './kit/company.ts';
import { barriersIn, signIn as signInByToken, signInLinkOf, startVisitors } from './kit/console.ts';
import { CLIENT_SECRET, signIn } from './kit/identity-provider.ts';
import { freePort } from './kit/ports.ts';
import { POSTGRES_PROGRAMS, startPostgres } from './kit/postgres.ts';
import { until } from './kit/processes.ts';
import { manifest, PERMIT_ALL, Scratch } from './kit/scratch.ts';
import { connectOverHttp, startService } from './kit/service.ts';

const PEOPLE = {
  vic: { groups: ['viewers'] },
  ana: { groups: ['approvers', 'finance'] },
  bo: { groups: ['approvers', 'finance'] },
  root: { groups: ['viewers', 'admins'] },
  eve: { groups: ['approvers'], preferred_username: 'finance', email: 'finance', email_verified: false },
  guest: { groups: ['visitors'] },
};
const appending = (name, tool = '') =>
  manifest(name, ['sh', '-c', 'echo "$1" >> done; seq 20000', 'sh', '{what}'], {
    tool,
    rest: '[args.what]\ntype = "string"\nrequired = true\n',
  });
const FILES = {
  ...PERMIT_ALL,
  ...appending('note'),
  ...appending('once'),
  ...appending('pay', 'human_approval = true\napprovers = ["finance"]'),
  'policies/people.cedar': `
    @id("no-contractors") forbid (principal, action, resource)
    when { principal.claims has groups && principal.claims.groups.contains("contractors") };
    @id("once") forbid (principal, action == Action::"tool_call::once", resource) when { context.history.count >= 1 };`,
};

let company, project, replicas, database;
const done = () => (project.has('done') ? project.read('done').trim().split('\n') : []);
const makeToken = async (...flags) => (await project.symbi('token', 'create', '--json', ...flags)).json;

async function api(token, path, { body, method = body ? 'POST' : 'GET', replica = 0 } = {}) {
  const headers = { authorization: `Bearer ${token}` };
  const response = await fetch(`${replicas[replica].url}/api/${path}`, { method, headers, body: JSON.stringify(body) });
  return { status: response.status, ...(await response.json()) };
}
const finish = (body) => api('', 'sign-in/finish', { body, replica: 1 });
/** It begins on one replica, and ends on the other. */
const signedIn = async (login) => (await finish(await company.visit(login))).token;

function post(token, what, url = replicas[0].url) {
  const headers = {
    authorization: `Bearer ${token}`,
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
  };
  const call = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'note', arguments: { what } } };
  return fetch(`${url}/mcp`, { method: 'POST', headers, body: JSON.stringify(call) }).then(
    async (response) => (await response.text(), response),
  );
}

async function caller(token, replica = 0) {
  const client = await connectOverHttp(replicas[replica].url, token, false);
  return async (name, args) => {
    const { structuredContent, content } = await client.callTool({ name, arguments: args });
    return structuredContent ?? JSON.parse(content[0].text);
  };
}

async function resultOf(call, { scan_id }) {
  for (;;) {
    const result = await call('symbi_wait', { scan_id });
    if (!result.status.match(/running|awaiting/)) return result;
  }
}

describeNeeding(POSTGRES_PROGRAMS, 'two replicas and an identity provider', () => {
  let admin, ana;
  const heldFor = (what) =>
    until(async () => (await api(admin, 'approvals')).items.find((each) => each.arguments.what === what));
  const approve = async (token, what) =>
    api(token, `approvals/${(await heldFor(what)).id}`, { body: { approved: true } });

  beforeAll(async () => {
    const address = `127.0.0.1:${await freePort()}`;
    [company, database] = await Promise.all([Company.start(`http://${address}`, PEOPLE), startPostgres()]);
    const settings = `[mcp]\ndetach_after_seconds = 0.5\n[runtime]\nstore = "postgres"\npublic_url = "${company.url}"\nlisten = "${address}"`;
    project = new Scratch({ ...FILES, 'symbiont.toml': settings + company.settings });
    Object.assign(project.env, Company.env, { DATABASE_URL: database.url });
    admin = (await makeToken('--operator', 'on-call')).token;
    const atItsAddress = Object.assign(Object.create(project), { start: () => project.start('up') });
    replicas = await Promise.all([startService(atItsAddress), startService(project)]);
    ana = await signedIn('ana');
  });
  const run = async (call, name, what) => {
    const first = await call(name, { what });
    return first.status === 'running' ? resultOf(call, first) : first;
  };

  describe('operators', () => {
    test('each role may do what it should and no more, whether it has signed in or has a token', async () => {
      const tokenAs = async (role) => (await makeToken('--operator', role, '--role', role)).token;
      const operators = await Promise.all([
        ...[signedIn('vic'), tokenAs('viewer')],
        ...[ana, tokenAs('approver')],
        ...[signedIn('root'), admin],
      ]);
      const outcomes = [];
      for (const token of operators) {
        const status = async (...request) => (await api(token, ...request)).status;
        const statuses = [
          await status('approvals'),
          await status('approvals/none', { body: { approved: true } }),
          await status('standing/none', { method: 'DELETE' }),
          await status('pause', { body: { tool: 'once' } }),
          await status('resume', { body: { tool: 'once' } }),
          await status('tokens'),
          await status('tokens/none', { method: 'DELETE' }),
        ];
        outcomes.push(`${statuses.join(' ')}, ${(await api(token, 'pauses')).items.length} paused`);
      }
      expect(outcomes).toEqual(
        [
          '200 403 403 403 403 403 403, 0 paused',
          '200 404 404 200 403 403 403, 1 paused',
          '200 404 404 200 200 200 404, 0 paused',
        ].flatMap((each) => [each, each]),
      );
    });

    test('a sign-in holds on both replicas, and so does a sign-out', async () => {
      const token = await signedIn('bo');
      const who = { status: 200, operator: 'bo@example.com', role: 'approver', groups: ['approvers', 'finance'] };
      const onBoth = () => Promise.all([0, 1].map((replica) => api(token, 'sign-in', { replica })));
      expect(await onBoth()).toEqual([who, who]);
      await api(token, 'sign-in', { method: 'DELETE' });
      expect(await onBoth()).toMatchObject([{ status: 401 }, { status: 401 }]);
      await api(admin, 'sign-in', { method: 'DELETE' });
      expect((await api(admin, 'sign-in')).status).toBe(200);
    });

    test('nobody is signed in without a role, by a refusal, by the code of another tab, or by a spent one', async () => {
      const [mine, other, spent] = [await company.visit('bo'), await company.visit('root'), await company.visit('vic')];
      await finish(spent);
      const before = (await api(admin, 'tokens')).items;
      const withMyState = new URLSearchParams(other.query);
      withMyState.set('state', new URLSearchParams(mine.query).get('state'));
      const attempts = [
        await company.visit('guest'),
        await company.visit('bo', company.url, true),
        { ...mine, query: other.query },
        { ...mine, query: `?${withMyState}` },
        spent,
      ];
      const answers = await Promise.all(attempts.map(finish));
      expect(answers.map(({ status, error }) => `${status} ${error?.code}`)).toEqual(
        [403, 401, 401, 401, 401].map((status) => `${status} sign_in_failed`),
      );
      expect((await api(admin, 'tokens')).items).toEqual(before);
    });

    test('somebody who has left the group loses their earlier sign-ins when they come again', async () => {
      const token = await signedIn('vic');
      await company.provider.control({ people: { ...PEOPLE, vic: { groups: [] } } });
      expect((await finish(await company.visit('vic'))).status).toBe(403);
      expect((await api(token, 'sign-in')).status).toBe(401);
      await company.provider.control({ people: PEOPLE });
    });

    test('a name that a person chose is no group, and nobody approves in their own name', async () => {
      const call = await caller(company.jwt('bo'));
      const held = await call('pay', { what: 'rent' });
      for (const token of [await signedIn('eve'), await signedIn('bo'), admin])
        expect(await approve(token, 'rent')).toMatchObject({ status: 403, error: { code: 'approval_forbidden' } });
      expect(done()).not.toContain('rent');
      const { token } = await makeToken('--operator', 'cy', '--role', 'approver', '--group', 'finance');
      expect(await approve(token, 'rent')).toMatchObject({ status: 200, by: 'cy' });
      expect((await resultOf(call, held)).status).toBe('success');
    });

    test('an admin revokes a token in the console, and the journal says who did', async () => {
      const { token, id } = await makeToken('--agent', 'assistant', '--expires', '30m');
      const listed = (await api(admin, 'tokens')).items.find((each) => each.id === id);
      expect(listed).toMatchObject({ role: 'agent', name: 'assistant', expired: false });
      expect(listed).not.toHaveProperty('hash');
      expect(await api(admin, `tokens/${id}`, { method: 'DELETE', replica: 1 })).toMatchObject({ by: 'on-call' });
      expect([(await post(token, 'revoked')).status, done().includes('revoked')]).toEqual([401, false]);
      const { items: runs } = await api(admin, 'runs?limit=1');
      expect((await api(admin, `runs/${runs[0].run_id}`)).items).toContainEqual(
        expect.objectContaining({
          name: 'TokenRevoked',
          body: { token_id: id, role: 'agent', name: 'assistant', by: 'on-call' },
        }),
      );
    });

    test('a token that expires takes its held call with it, and then gets 401', async () => {
      const [operator, agent] = await Promise.all([
        makeToken('--operator', 'brief', '--expires', '1s'),
        makeToken('--agent', 'assistant', '--expires', '1h'),
      ]);
      await (
        await caller(agent.token)
      )('pay', { what: 'late' });
      await heldFor('late');
      const terms = JSON.stringify({ role: 'agent', expires_at: new Date().toISOString() });
      await database.sql(`UPDATE symbi.tokens SET terms = '${terms}' WHERE id = '${agent.id}'`);
      await until(async () => (await api(admin, 'approvals')).items.length === 0);
      await until(async () => (await api(operator.token, 'sign-in')).status === 401);
      expect([(await post(agent.token, 'late')).status, done().includes('late')]).toEqual([401, false]);
    });
  });

  describe('agents', () => {
    test('the official client signs in by itself, and the journal names the person', async () => {
      const kept = {};
      const redirectUrl = 'http://127.0.0.1/callback';
      const authProvider = {
        redirectUrl,
        clientMetadata: {
          redirect_uris: [redirectUrl],
          token_endpoint_auth_method: 'none',
          application_type: 'native',
        },
        clientInformation: () => kept.client,
        saveClientInformation: (client) => void (kept.client = client),
        tokens: () => kept.tokens,
        saveTokens: (tokens) => void (kept.tokens = tokens),
        codeVerifier: () => kept.verifier,
        saveCodeVerifier: (verifier) => void (kept.verifier = verifier),
        discoveryState: () => kept.discovery,
        saveDiscoveryState: (discovery) => void (kept.discovery = discovery),
        redirectToAuthorization: async (url) =>
          void (kept.back = new URL(await signIn(url.href, { login: 'root', until: redirectUrl }))),
      };
      const transport = () => new StreamableHTTPClientTransport(new URL('/mcp', company.url), { authProvider });
      const [first, client] = [transport(), new Client({ name: 'test', version: '1' })];
      await expect(new Client({ name: 'test', version: '1' }).connect(first)).rejects.toThrow(UnauthorizedError);
      await first.finishAuth(kept.back.searchParams);
      await client.connect(transport());
      await client.callTool({ name: 'note', arguments: { what: 'stock' } });
      await client.close();
      await until(() => done().includes('stock'));

      const { items: runs } = await api(admin, 'runs?limit=1');
      expect((await project.symbi('audit', 'show', runs[0].run_id)).stdout).toContain(
        `for root@example.com, who is "${company.provider.origin} root"`,
      );
    });

    test('bad tokens of every kind get 401, or 403 for the wrong role, and have no effect', async () => {
      const now = Math.floor(Date.now() / 1000);
      const good = company.jwt('ana');
      const [head, payload, signature] = good.split('.');
      const part = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');
      const unsigned = (alg) => `${part({ alg, kid: company.key.kid })}.${payload}`;
      const pem = company.key.publicKey.export({ type: 'spki', format: 'pem' });
      const stranger = signingKey();
      const bad = {
        expired: company.jwt('ana', { exp: now - 1 }),
        'without an expiry': company.jwt('ana', { exp: undefined }),
        'not yet valid': company.jwt('ana', { nbf: now + 600 }),
        'of another issuer': company.jwt('ana', { iss: 'https://id.example.com' }),
        'for another audience': company.jwt('ana', { aud: 'https://other.example.com/mcp' }),
        'for no audience': company.jwt('ana', { aud: undefined }),
        'without a subject': company.jwt('ana', { sub: '' }),
        'with alg none': `${unsigned('none')}.`,
        'HMAC with the public key': `${unsigned('HS256')}.${createHmac('sha256', pem).update(unsigned('HS256')).digest('base64url')}`,
        'of an unknown key': company.jwt('ana', {}, stranger),
        "of another key, under a known one's id": company.jwt('ana', {}, { ...stranger, kid: company.key.kid }),
        tampered: `${head}.${company.jwt('root').split('.')[1]}.${signature}`,
        "the console's ID token": (await company.provider.control()).grants.find((each) => each.id_token).id_token,
        'an ID token for our audience': company.jwt('ana', { nonce: 'n', scope: undefined }, company.key, 'JWT'),
        'a logout token': company.jwt('ana', {}, company.key, 'logout+jwt'),
        'bound to a key': company.jwt('ana', { cnf: { jkt: 'x' } }),
        'with an entity for a claim': company.jwt('ana', { groups: { __entity: { type: 'Agent', id: 'root' } } }),
        'with its groups elsewhere': company.jwt('ana', { _claim_names: { groups: 'src1' } }),
        'not a JWT': 'a.b.c',
        'never issued': `symbi_${'A'.repeat(43)}`,
      };
      const outcomes = {};
      const tryBoth = async (token) => [
        (await post(token, 'bad')).status,
        (await api(token, 'pause', { body: {} })).status,
      ];
      for (const [kind, token] of Object.entries(bad)) outcomes[kind] = await tryBoth(token);
      expect(outcomes).toEqual(Object.fromEntries(Object.keys(bad).map((kind) => [kind, [401, 401]])));

      expect(await tryBoth(company.jwt('root', { scope: 'other', groups: ['admins'] }))).toEqual([403, 401]);
      expect((await api(company.jwt('root', PEOPLE.root), 'pause', { body: {} })).status).toBe(401);
      expect([(await post(admin, 'bad')).status, (await post(ana, 'bad')).status]).toEqual([403, 403]);
      expect((await post(bad.expired, 'bad')).headers.get('www-authenticate')).toBe(
        `Bearer resource_metadata="${company.url}/.well-known/oauth-protected-resource/mcp", scope="tools", error="invalid_token"`,
      );
      await post(good, 'good');
      await until(() => done().includes('good'));
      expect([done().includes('bad'), (await api(admin, 'pauses')).items]).toEqual([false, []]);
    });

    test('each call is judged by the claims of its own token', async () => {
      const [before, after] = await Promise.all(
        [['staff'], 'contractors'].map((groups) => caller(company.jwt('dee', { groups }))),
      );
      expect((await run(before, 'note', 'staff')).status).toBe('success');
      expect((await run(after, 'note', 'contractor')).error.code).toBe('policy_forbidden');
      expect(done()).not.toContain('contractor');
    });

    test('a history belongs to the person, across tokens and replicas, until it is cleared', async () => {
      const once = async (login, replica, claims) =>
        (await run(await caller(company.jwt(login, claims), replica), 'once', login)).status;
      expect([await once('fay', 0), await once('fay', 1, { groups: ['new'] }), await once('gil', 1)]).toEqual([
        'success',
        'denied',
        'success',
      ]);
      const { histories } = (await project.symbi('history', 'show', '--person', 'fay@example.com', '--json')).json;
      expect(histories).toMatchObject([
        { agent: 'assistant', person: { subject: 'fay' }, tools: { once: { count: 1 } } },
      ]);
      await project.symbi('history', 'clear', '--person', 'fay');
      expect([await once('fay', 0), await once('gil', 0)]).toEqual(['success', 'denied']);
    });

    test("nobody joins, waits for, pages or cancels another's call, and its owner collects it with a fresh token", async () => {
      const exp = Math.floor(Date.now() / 1000) + 3;
      const brief = company.jwt('hal', { exp });
      const held = await (await caller(brief))('pay', { what: 'invoice' });
      const { scan_id } = held;
      const others = await Promise.all([0, 1].map((replica) => caller(company.jwt('ivy'), replica)));
      for (const other of others) {
        for (const tool of ['symbi_wait', 'symbi_cancel'])
          expect((await other(tool, { scan_id })).error.code).toBe('unknown_call');
        const own = await other('pay', { what: 'invoice' });
        expect(own.scan_id).not.toBe(scan_id);
        await other('symbi_cancel', { scan_id: own.scan_id });
      }
      await until(async () => Date.now() > exp * 1000 && (await api(admin, 'approvals')).items.length === 1);
      expect((await post(brief, 'expired')).status).toBe(401);
      const fresh = await caller(company.jwt('hal', { groups: ['promoted'] }), 1);
      await approve(ana, 'invoice');
      expect(await resultOf(fresh, held)).toMatchObject({ status: 'success', truncated: true });
      expect((await fresh('symbi_read_output', { scan_id })).status).toBe('success');
      for (const other of others)
        expect((await other('symbi_read_output', { scan_id })).error.code).toBe('unknown_output');
      expect(done().filter((what) => what === 'invoice')).toHaveLength(1);
    });

    test("an approval does not start a call that the person's newest claims forbid", async () => {
      const held = await (await caller(company.jwt('jo')))('pay', { what: 'bonus' });
      const demoted = await caller(company.jwt('jo', { groups: ['contractors'] }), 1);
      await approve(ana, 'bonus');
      expect((await resultOf(demoted, held)).error.message).toContain('the claims of jo@example.com have changed');
      expect(done()).not.toContain('bonus');
    });

    test('a pause of the agent covers every person', async () => {
      await project.symbi('pause', '--agent', 'assistant');
      const call = await caller(company.jwt('kim'), 1);
      expect([(await run(call, 'note', 'paused')).error.code, done().includes('paused')]).toEqual(['paused', false]);
      await api(admin, 'resume', { body: { agent: 'assistant' } });
    });
  });

  describeNeeding(['chromium'], 'in a browser', () => {
    let visitors;
    beforeAll(async () => (visitors = await startVisitors()));
    afterAll(() => expect(visitors.faults).toEqual([]));
    const signOut = (page) => page.getByRole('button', { name: 'Sign out' }).click();

    test('a person signs in at the provider, comes back to their place, and learns of a sign-out that was lost', async () => {
      const page = await visitors.visit(`${company.url}/#/tools`);
      await page.getByRole('button', { name: /^Continue with/ }).waitFor();
      expect(await barriersIn(page)).toEqual([]);
      await signInAtCompany(page, 'bo');
      await page.getByText('bo@example.com').waitFor();
      expect(page.url()).toBe(`${company.url}/#/tools`);
      await page.route('**/api/sign-in', (route) => route.abort());
      await signOut(page);
      await page.getByText(/the sign-out did not reach the service/i).waitFor();
    });

    test("a tab that signs out of its token does not become the link's user", async () => {
      const page = await visitors.visit(company.url);
      await signInByToken(page, admin);
      await page.getByText('on-call').first().waitFor();
      const other = await page.context().newPage();
      await other.goto(signInLinkOf(replicas[0]));
      await other.getByText('(sign-in link)').waitFor();
      await page.bringToFront();
      await signOut(page);
      await page.reload();
      await page.getByRole('heading', { name: 'Sign in' }).waitFor();
      await other.reload();
      await other.getByText('(sign-in link)').waitFor();
    });
  });

  test('no secret is in a log or in the database', async () => {
    const kept =
      replicas.map(({ log }) => log).join() + (await database.sql('SELECT * FROM symbi.tokens, symbi.people'));
    expect([CLIENT_SECRET, ana, 'eyJ'].filter((secret) => kept.includes(secret))).toEqual([]);
  });
});

test('a service starts while its provider is down, takes its own tokens, and then follows new keys', async () => {
  company = await Company.start('http://127.0.0.1:1', PEOPLE);
  await company.provider.control({ down: true });
  project = new Scratch({ ...FILES, 'symbiont.toml': `[runtime]\npublic_url = "${company.url}"${company.settings}` });
  const [operator, agent] = [await makeToken('--operator', 'ann'), await makeToken('--agent', 'assistant')];
  replicas = [await startService(project)];
  const rotated = signingKey();
  const [old, fresh] = [company.jwt('ana'), company.jwt('ana', {}, rotated)];

  expect(await api('', 'sign-in/begin', { body: {} })).toMatchObject({ error: { code: 'provider_unavailable' } });
  expect([(await post(old, 'down')).status, (await post(agent.token, 'own')).status]).toEqual([503, 200]);
  expect((await api(operator.token, 'sign-in')).role).toBe('admin');

  const keys = [{ ...rotated.publicKey.export({ format: 'jwk' }), kid: rotated.kid }];
  await company.provider.control({ down: false, jwks: { keys } });
  await until(async () => (await post(fresh, 'new')).status === 200);
  expect([(await post(old, 'old')).status, done()]).toEqual([401, ['own', 'new']]);
  expect((await project.symbi('history', 'show')).stdout).toContain(
    'agent assistant, for ana@example.com, who is ana at',
  );
});

test.each(['none', 'client_secret_post'])('a person signs in where the client authenticates by %s', async (method) => {
  company = await Company.start('http://127.0.0.1:1', PEOPLE, method);
  const settings = method === 'none' ? company.settings.replace(/client_secret = .*/, '') : company.settings;
  project = new Scratch({ ...FILES, 'symbiont.toml': `[runtime]\npublic_url = "${company.url}"${settings}` });
  Object.assign(project.env, Company.env);
  replicas = [await startService(project)];
  const { token } = await api('', 'sign-in/finish', { body: await company.visit('ana', replicas[0].url) });
  expect(await api(token, 'sign-in')).toMatchObject({ operator: 'ana@example.com', role: 'approver' });
});

test('policy check and policy test know the listed claims', async () => {
  const jwt = '[runtime.jwt]\nissuer = "https://id.example.com"\nagent = "assistant"\nclaims = { groups = "strings" }';
  const cases = [
    ['staff', 'groups = ["staff"]', 'allow'],
    ['nobody', '', 'allow'],
    ['contractor', 'groups = ["contractors"]', 'deny'],
    ['misspelt', 'group = ["contractors"]', 'allow'],
  ].map(
    ([name, claims, verdict]) =>
      `[[case]]\nname = "${name}"\ntool = "note"\nargs = { what = "x" }\nclaims = { ${claims} }\nexpect = "${verdict}"`,
  );
  project = new Scratch({ ...FILES, 'symbiont.toml': jwt, 'policies/people.test.toml': cases.join('\n') });
  const tested = (await project.symbi('policy', 'test', '--json')).json;
  expect(tested.cases.map(({ status }) => status)).toEqual(['passed', 'passed', 'passed', 'error']);

  const forbid = (condition) => `forbid (principal, action, resource) when { ${condition} };`;
  const conditions = [
    'principal.claims.groups.contains("x")',
    'principal.claims has group',
    'principal.claims has groups && principal.claims.groups like "x*"',
  ];
  project.write({ 'policies/wrong.cedar': conditions.map(forbid).join('\n') });
  const { stdout } = await project.symbi('policy', 'check', '--json');
  expect(stdout.match(/policy_\w+/g)).toEqual([
    'policy_missing_guard',
    'policy_unknown_attribute',
    'policy_wrong_type',
  ]);
});
