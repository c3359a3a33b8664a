import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import swaggerFolder from 'swagger-ui-dist/absolute-path.js';
import { browse, browserManifest, browserProject, nextApproval, referenceTo } from './kit/browser.ts';
import { until } from './kit/processes.ts';
import { serve } from './kit/sites.ts';

const REPORT = 'part,count\r\nbolt,120\r\n';
const HASH = `sha256:${createHash('sha256').update(REPORT).digest('hex')}`;
const attachment = (body) => (_url, response) =>
  void response.setHeader('content-disposition', 'attachment; filename="../stock.csv"').end(body);
const swagger = (file) => () => readFileSync(join(swaggerFolder(), file), 'utf8');
const upload = {
  'multipart/form-data': { schema: { type: 'object', properties: { sheet: { type: 'string', format: 'binary' } } } },
};
const API = {
  openapi: '3.0.3',
  info: { title: 'Stock', version: '1' },
  paths: { '/sent': { post: { requestBody: { content: upload }, responses: { 200: { description: 'ok' } } } } },
};

describeNeeding(['chromium'], 'a browser', () => {
  let site, other, unlisted, project, client;
  const routes = {
    '/upload': `<form id="f" method="post" action="/sent" enctype="multipart/form-data">
      <p><input type="file" name="sheet" hidden><button type="button" id="pick">Choose</button></p></form>
      <button id="swap" onclick="const t = new DataTransfer(); t.items.add(new File(['other'], 'report.csv')); f.sheet.files = t.files">Swap</button>`,
    '/files': `<a id="stock" href="/stock">a</a><a id="big" href="/big">b</a><a id="endless" href="/endless">c</a><a id="shown" href="/notes.txt">d</a>
      <button id="made" onclick="Object.assign(document.createElement('a'), { href: window.URL.createObjectURL(new Blob(['made here'])), download: 'x' }).click()">e</button>`,
    '/stock': attachment(REPORT),
    '/big': attachment('x'.repeat(5000)),
    '/endless': (_url, response) =>
      void response.setHeader('content-disposition', 'attachment').write('x'.repeat(5000)),
    '/notes.txt': 'notes',
    '/app': `<input id="pin" type="password"><p id="out"></p>
      <script>const send = (method, url, body) => fetch(url, { method, headers: { 'content-type': 'application/json' }, body })
        .then((answer) => answer.text(), () => 'Failed').then((text) => (out.textContent = text))</script>
      <button id="pay" onclick="send('POST', '/sent', '{&quot;id&quot;:12345678901234567890,&quot;pin&quot;:' + JSON.stringify(pin.value) + '}')">Pay</button>
      <button id="delete" onclick="send('DELETE', '/sent')">Delete</button>
      <button id="far" onclick="send('PUT', location.hash.slice(1) + '/sent', '{}')">Far</button>`,
    '/sent': (_url, response) => {
      for (const name of ['origin', 'methods', 'headers']) response.setHeader(`access-control-allow-${name}`, '*');
      return 'Received';
    },
    '/swagger.js': swagger('swagger-ui-bundle.js'),
    '/swagger': `<div id="ui"></div><script src="/swagger.js"></script>
      <script>SwaggerUIBundle({ dom_id: '#ui', spec: ${JSON.stringify(API)}, validatorUrl: null })</script>`,
    '/widget': `<p style="margin-top: 900px">Inner text</p><input id="name" aria-label="Name">
      <button onclick="this.textContent = 'Hello ' + document.getElementById('name').value">Greet</button>`,
    '/shadow': `<div id="host"></div><script>
      const root = host.attachShadow({ mode: 'closed' });
      root.innerHTML = '<button>Inside</button>';
      root.firstChild.onclick = () => (document.title = root.mode + ' ' + host.shadowRoot);</script>`,
  };
  const sent = (server = site) => server.requests.filter((request) => /^(?!OPTIONS)\w+ \/sent/.test(request));
  const open = (path) => client.must('navigate', { url: site.origin + path });
  async function decide(command, args, verdict = 'approve', meanwhile = () => {}) {
    const call = client.send(command, args);
    const request = await nextApproval(project);
    meanwhile();
    await project.symbi('approvals', verdict, request.id);
    return { shown: JSON.stringify(request), envelope: await call };
  }

  beforeAll(async () => {
    [site, other, unlisted] = await Promise.all([
      serve(routes),
      serve(routes, { address: '127.0.0.2' }),
      serve(routes),
    ]);
    const third = await serve(routes, { address: '127.0.0.3' });
    const sibling = await serve(routes);
    routes['/frames'] = [other, sibling, third, unlisted]
      .map(({ origin }) => `<p style="margin-top: 500px"><iframe src="${origin}/widget"></iframe>`)
      .join('');
    project = browserProject({
      'report.csv': REPORT,
      'large.bin': 'x'.repeat(5000),
      'policies/rules.cedar': `
        @id("no-deleting") forbid (principal, action == Action::"tool_call::web.submit_form", resource)
        when { context.invocation.resolved.http_method == "DELETE" };
        @id("not-there") forbid (principal, action, resource) when { resource has url_domain && resource.url_domain == "127.0.0.3" };`,
      ...browserManifest([site, other, third, sibling], {
        browser: 'max_upload_bytes = 1000\nmax_download_bytes = 1000',
        commands: { upload_file: '', download: '' },
      }),
      ...browserManifest([site], {
        name: 'asking',
        commands: { upload_file: 'human_approval = true', submit_form: 'human_approval = true' },
      }),
    });
    client = await browse(project);
  });
  beforeEach(() => (site.requests.length = 0));

  test('uploads the file that an approver saw, and no other', async () => {
    await client.must('asking.navigate', { url: `${site.origin}/upload` });
    const file = { selector: '#pick', path: 'report.csv' };
    const changed = await decide('asking.upload_file', file, 'approve', () =>
      project.write({ 'report.csv': REPORT.toUpperCase() }),
    );
    expect([
      changed.envelope.error.code,
      (await client.must('asking.execute_js', { expression: 'f.sheet.files.length' })).content,
    ]).toEqual(['call_changed', '0']);
    project.write({ 'report.csv': REPORT });
    const { shown } = await decide('asking.upload_file', file);
    expect(shown).toContain(`"name":"report.csv","size":22,"hash":"${HASH}"`);
    expect(JSON.parse(shown).operation.site).toBe(site.origin);
    expect((await decide('asking.submit_form', { selector: '#f' })).shown).toContain(`report.csv (22 bytes, ${HASH})`);
    expect(sent()).toEqual([
      expect.stringContaining(`filename="report.csv"\r\nContent-Type: text/csv\r\n\r\n${REPORT}`),
    ]);

    await open('/upload');
    await client.must('upload_file', file);
    await client.must('click', { selector: '#swap' });
    expect([(await client.send('submit_form', { selector: '#f' })).error.code, sent().length]).toEqual([
      'form_changed',
      1,
    ]);
    for (const path of ['large.bin', '../outside', 'missing.csv', '/etc/passwd'])
      expect((await client.send('upload_file', { ...file, path })).error.code).toMatch(
        /^(invalid_arguments|path_not_found)$/,
      );
  });

  test('downloads into the workspace, within its size, and replaces nothing', async () => {
    await open('/files');
    const read = (path) => readFileSync(join(project.dir, path), 'utf8');
    const { saved } = await client.must('download', { selector: '#stock', path: 'in/stock.csv' });
    expect(saved).toMatchObject({ path: 'in/stock.csv', size: 22, hash: HASH });
    await client.must('download', { selector: '#made', path: 'made.txt' });
    await client.must('download', { selector: '#shown', path: 'notes.txt' });
    expect(['in/stock.csv', 'made.txt', 'notes.txt'].map(read)).toEqual([REPORT, 'made here', 'notes']);
    for (const [selector, path, code] of [
      ['#big', 'no.bin', 'download_failed'],
      ['#endless', 'no.bin', 'download_failed'],
      ['#stock', 'made.txt', 'path_taken'],
      ['#stock', 'tools/new.clad.toml', 'invalid_arguments'],
      ['#stock', '.git/hooks/pre-commit', 'path_protected'],
    ])
      expect([path, (await client.send('download', { selector, path })).error?.code]).toEqual([path, code]);
    expect([existsSync(join(project.dir, 'no.bin')), read('made.txt')]).toEqual([false, 'made here']);
    expect((await client.send('navigate', { url: `${site.origin}/stock` })).error.code).toBe('download_refused');
  });

  test("holds a script's request until policy and an approver have judged it", async () => {
    await client.must('asking.navigate', { url: `${site.origin}/app` });
    await client.must('asking.type_text', { selector: '#pin', text: 'hunter2' });
    const [held] = (await client.must('asking.click', { selector: '#pay' })).held_requests;
    expect(held).toEqual({ id: 'r1', method: 'POST', url: `${site.origin}/sent` });
    const denied = await decide('asking.submit_form', { selector: held.id }, 'deny');
    expect(denied.shown).toContain('["id","12345678901234567890"]');
    expect([denied.shown.includes('hunter2'), sent()]).toEqual([false, []]);
    const { envelope } = await decide('asking.submit_form', { selector: held.id });
    expect(envelope.results).toMatchObject({
      submitted: true,
      http_status: 200,
      content: expect.stringContaining('Received'),
    });
    expect((await client.send('asking.submit_form', { selector: held.id })).error.code).toBe('form_not_found');
    expect(sent()).toEqual(['POST /sent {"id":12345678901234567890,"pin":"hunter2"}']);
  });

  test('never sends a held request that policy forbids or the agent passes over', async () => {
    await open(`/app#${other.origin}`);
    const [{ id }] = (await client.must('click', { selector: '#delete' })).held_requests;
    expect((await client.send('submit_form', { selector: id })).error.code).toBe('policy_forbidden');
    const clickFar = () => client.must('click', { selector: '#far' });
    let far = await clickFar();
    expect(far.blocked_requests).toMatchObject([{ method: 'DELETE', reason: 'method' }]);
    // A click waits only a second for the preflight, which on a busy machine can take longer.
    await until(async () => far.held_requests ?? (far = await clickFar()).held_requests);
    expect(far.held_requests).toMatchObject([{ method: 'PUT' }]);
    expect([sent(), sent(other)]).toEqual([[], []]);
    await client.must('submit_form', { selector: far.held_requests[0].id });
    expect([sent(), sent(other)]).toEqual([[], ['PUT /sent {}']]);
  });

  test('uploads a file in Swagger UI, which posts by script', async () => {
    await open('/swagger');
    await client.must('wait_for', { selector: '.opblock-summary-control' });
    await client.must('click', { selector: '.opblock-summary-control' });
    const { content } = await client.must('wait_for', { selector: '.try-out__btn' });
    await client.must('click', { selector: referenceTo('Try it out', content) });
    await client.must('upload_file', { selector: 'input[type=file]', path: 'report.csv' });
    const {
      held_requests: [held],
    } = await client.must('click', { selector: '.execute' });
    expect(sent()).toEqual([]);
    await client.must('submit_form', { selector: held.id });
    expect((await client.must('wait_for', { selector: '.live-responses-table' })).content).toContain('Received');
    expect(sent()).toEqual([expect.stringContaining(REPORT)]);
    expect(JSON.stringify(project.events())).toContain(`report.csv (22 bytes, ${HASH})`);
  });

  test('reads and works in the frames of other origins that the scope and policy allow', async () => {
    const { content } = await open('/frames');
    const fields = [...content.matchAll(/"Name" \[(e\d+)]\s+button "Greet" \[(e\d+)]/g)];
    expect([fields.length, unlisted.connections]).toEqual([2, 0]);
    for (const [, field, button] of fields) {
      await client.must('type_text', { selector: field, text: field });
      expect((await client.must('click', { selector: button })).content).toContain(`"Hello ${field}"`);
    }
  });

  test('reads and works in a closed shadow root, which stays closed to the page', async () => {
    const selector = referenceTo('Inside', (await open('/shadow')).content);
    expect((await client.must('click', { selector })).title).toBe('closed null');
  });

  test('does the same in one that stands in the HTML, also within another and in a frame', async () => {
    const closed = (inner) => `<div><template shadowrootmode="closed">${inner}</template></div>`;
    routes['/declared'] = closed(closed(`<button onclick="top.document.title = 'Clicked'">Inside</button>`));
    routes['/around'] = '<iframe src="/declared"></iframe>';
    for (const path of ['/declared', '/around']) {
      const selector = referenceTo('Inside', (await open(path)).content);
      expect((await client.must('click', { selector })).title).toBe('Clicked');
    }
  });
});
