import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { finished, manifest, PERMIT_ALL, REPOSITORY, Scratch } from './kit/scratch.ts';
import { createToken, startService } from './kit/service.ts';

const SUITE = join(REPOSITORY, 'e2e/node_modules/@modelcontextprotocol/conformance/dist/index.js');
// docs/reference/service.md says why these do not apply.
const NOT_FOR_US = /^(logging|elicitation|server-sse)-|^tools-call-(sampling|elicitation|with-logging)$/;

/** The suite has no way to send a token. Everything else, the Host header included, is passed on as it came. */
async function addingToken(url, token) {
  const proxy = createServer((incoming, outgoing) => {
    const headers = { ...incoming.headers, authorization: `Bearer ${token}` };
    const forwarded = request(url + incoming.url, { method: incoming.method, headers }, (response) =>
      response.pipe(outgoing.writeHead(response.statusCode, response.headers)),
    );
    incoming.pipe(forwarded.on('error', () => outgoing.destroy()));
  });
  await once(proxy.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${proxy.address().port}/mcp`;
}

describeNeeding(['node22'], 'the MCP conformance suite', () => {
  test('passes every scenario that applies', async () => {
    const upstream = { command: process.execPath, args: [join(REPOSITORY, 'e2e/kit/conformance-tools.mjs')] };
    const project = new Scratch({
      ...PERMIT_ALL,
      ...manifest('test_simple_text', ['echo', 'hello']),
      ...manifest('test_error_handling', ['false']),
      ...manifest('test_tool_with_progress', ['sleep', '3.5']),
      'symbiont.toml': `[mcp.servers.media]\ncommand = "${upstream.command}"\nargs = ${JSON.stringify(upstream.args)}\n`,
    });
    const [service, token] = await Promise.all([startService(project), createToken(project, 'agent', 'suite')]);
    const results = join(project.root, 'results');
    const url = await addingToken(service.url, token);
    await finished(spawn('node22', [SUITE, 'server', '--url', url, '--suite', 'all', '-o', results]));

    const scenarios = readdirSync(results)
      .map((folder) => ({
        name: folder.replace(/^server-|-\d{4}-\d\d-\d\dT.*$/g, ''),
        checks: JSON.parse(readFileSync(join(results, folder, 'checks.json'), 'utf8')),
      }))
      .filter(({ name }) => !NOT_FOR_US.test(name));
    expect(scenarios).toHaveLength(24);
    expect(scenarios.flatMap(({ checks }) => checks).filter(({ status }) => status !== 'SUCCESS')).toEqual([]);
  });
});
