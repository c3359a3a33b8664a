// pnpm bench [NAME…]: prints a table, writes it as JSON, and exits with 1 if a row misses its bound.
import { mkdirSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { dirname, join } from 'node:path';
import { adopt } from './adopt.ts';
import { audit } from './audit.ts';
import { browser } from './browser.ts';
import { command } from './command.ts';
import { containers } from './containers.ts';
import { files } from './files.ts';
import { growth } from './growth.ts';
import { history } from './history.ts';
import { http } from './http.ts';
import { journal } from './journal.ts';
import { Bench, REPOSITORY } from './kit/bench.ts';
import { holds, renderRow } from './kit/row.ts';
import type { Row } from './kit/row.ts';
import { load } from './load.ts';
import { memory, output } from './memory.ts';
import { sandbox } from './sandbox.ts';
import { scale } from './scale.ts';
import { service } from './service.ts';
import { session } from './session.ts';
import { start } from './start.ts';
import { transfer } from './transfer.ts';

const BENCHMARKS = {
  command,
  http,
  files,
  start,
  adopt,
  scale,
  growth,
  history,
  journal,
  audit,
  memory,
  output,
  transfer,
  sandbox,
  containers,
  session,
  browser,
  service,
  load,
};
const REPORT = join(REPOSITORY, '.cache/bench.json');

const asked = process.argv.slice(2);
if (asked.some((name) => !Object.hasOwn(BENCHMARKS, name))) {
  console.error(`The benchmarks are ${Object.keys(BENCHMARKS).join(', ')}.`);
  process.exit(1);
}

const rows: Row[] = [];
console.log('| Work | Beside | Ours | Theirs | Ratio | Bound |\n|---|---|---|---|---|---|');
for (const [name, measure] of Object.entries(BENCHMARKS)) {
  if (asked.length > 0 && !asked.includes(name)) continue;
  const bench = new Bench();
  for (const row of await measure(bench).finally(() => bench.end())) {
    console.log(renderRow(row));
    rows.push(row);
  }
}

const machine = { node: process.version, cpu: cpus()[0]?.model, cores: cpus().length };
const results = rows.map((row) => ({ ...row, ratio: row.ours / row.theirs, holds: holds(row) }));
mkdirSync(dirname(REPORT), { recursive: true });
writeFileSync(REPORT, `${JSON.stringify({ machine, results }, null, 2)}\n`);
console.error(`Written to ${REPORT}`);
process.exitCode = rows.every(holds) ? 0 : 1;
