import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { installPeer } from './kit/bench.ts';
import type { Bench, Connected, Files } from './kit/bench.ts';
import { medians, throughputs } from './kit/measure.ts';
import { policies } from './kit/projects.ts';
import type { Row } from './kit/row.ts';

export async function http(bench: Bench): Promise<Row[]> {
  bench.env.CASE_KEY = 'the-key-of-the-benchmark';
  const { url } = await bench.listening([fileURLToPath(new URL('kit/api-server.mjs', import.meta.url))]);
  const read = (server: Connected) => async (): Promise<void> => {
    const text = await server.call('read_case', { record: 7 });
    if (!text.includes('/records/7')) throw new Error(`The API was not reached: ${text}`);
  };
  const dir = bench.project(brokered(url));
  const sides = [
    read(await bench.serve(dir)),
    read(await toolbox(bench, url)),
    read(await bench.floor(dir, url)),
  ] as const;
  const [ours, theirs, floor] = await medians(sides, { warmUp: 2000 });
  const [ourRate, theirRate, floorRate] = await throughputs(sides, 2000);
  const beside = 'MCP Toolbox 1.12';
  return [
    { work: 'HTTP call with a credential', beside, unit: 'ms', ours, theirs, atMost: 2.5 },
    { work: 'Its floor', beside, unit: 'ms', ours: floor, theirs },
    { work: 'HTTP calls, 32 in flight', beside, unit: 'calls/s', ours: ourRate, theirs: theirRate, atLeast: 0.6 },
    { work: 'Their floor', beside, unit: 'calls/s', ours: floorRate, theirs: theirRate },
  ];
}

export function brokered(origin: string): Files {
  return {
    ...policies(),
    'symbiont.toml': `[outbound]
schema_version = 1
tenant = "bench"
workspace = "bench"
credentials.key = { source = "environment", variable = "CASE_KEY", version = "v1" }

[outbound.capabilities.read_case]
tool = "read_case"
origin = "${origin}"
private_origin = true
method = "GET"
path_prefix = "/records/"
credential = "key"
max_requests = 1000000
`,
    'tools/read_case.clad.toml': `[tool]
name = "read_case"
description = "Read a case."

[args]
record = { type = "integer", required = true }

[http]
capability = "read_case"
url = "${origin}/records/{record}"
`,
  };
}

function toolbox(bench: Bench, origin: string): Promise<Connected> {
  const modules = installPeer('@toolbox-sdk/server', '1.12.0');
  const program = join(modules, `@toolbox-sdk/server-${process.platform}-${process.arch}/bin/toolbox`);
  chmodSync(program, 0o755);
  const config = {
    sources: {
      api: {
        kind: 'http',
        baseUrl: origin,
        allowPrivateNetworks: true,
        headers: { Authorization: 'Bearer ${CASE_KEY}' },
      },
    },
    tools: {
      read_case: {
        kind: 'http',
        source: 'api',
        method: 'GET',
        path: '/records/{{.record}}',
        description: 'Read a case.',
        pathParams: [{ name: 'record', type: 'integer', description: 'Its number.' }],
      },
    },
  };
  writeFileSync(join(bench.root, 'tools.yaml'), JSON.stringify(config));
  const quiet = ['--disable-version-check', '--disable-reload', '--log-level', 'ERROR'];
  return bench.connect(['--stdio', '--config', 'tools.yaml', ...quiet], program);
}
