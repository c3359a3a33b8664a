import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { orUndefined } from '@toolclad/contract/internal';
import { peakIn, succeed } from './kit/bench.ts';
import type { Bench, Files } from './kit/bench.ts';
import { commandTools, NOTE, policies } from './kit/projects.ts';
import type { Row } from './kit/row.ts';
import { serviceFor } from './kit/service.ts';

const BYTES = 30e6;
const CALLS = 2000;

type Fields = Readonly<Record<string, string | number>>;

/** Each document is a start, records with these fields, and an end. */
const FORMATS: Readonly<Record<string, readonly [string, (fields: Fields) => string, string]>> = {
  json: ['[', (fields) => `${JSON.stringify(fields)},\n`, 'null]'],
  csv: [`${Object.keys(fieldsOf(0)).join()}\n`, (fields) => `${Object.values(fields).join()}\n`, ''],
  xml: [
    '<rows>\n',
    ({ id, ...rest }) =>
      `<row id="${id}">${Object.entries(rest)
        .map(([name, value]) => `<${name}>${value}</${name}>`)
        .join('')}</row>\n`,
    '</rows>',
  ],
};

/** One agent makes small calls, while another has one large output parsed after the other. */
export async function load(bench: Bench): Promise<Row[]> {
  const rows: Row[] = [];
  for (const format of Object.keys(FORMATS)) {
    const { pid, clientOf } = await serviceFor(bench, { ...commandTools(1), ...policies(), ...largeTool(format) });
    const [small, large] = [await clientOf('small'), await clientOf('large')];
    const parse = (): Promise<string> => succeed(large, 'large');
    const tail = async (): Promise<number> => {
      const times: number[] = [];
      for (let call = 0; call < CALLS; call += 1) {
        const start = performance.now();
        await succeed(small, 't0', NOTE);
        times.push(performance.now() - start);
      }
      return times.sort((a, b) => a - b)[CALLS * 0.99] ?? NaN;
    };
    await tail();
    const idle = await tail();
    const peak = await peakDuring(pid, parse());

    let isMeasuring = true;
    const parsing = (async (): Promise<void> => {
      while (isMeasuring) await parse();
    })();
    const busy = await tail().finally(() => (isMeasuring = false));
    await parsing;
    const name = format.toUpperCase();
    rows.push(
      {
        work: `A small call beside 30 MB of ${name}, 99th percentile`,
        beside: 'The same, idle',
        unit: 'ms',
        ours: busy,
        theirs: idle,
        atMost: 5,
      },
      {
        work: 'Peak memory of that parse',
        beside: "The output's size",
        unit: 'MB',
        ours: peak,
        theirs: BYTES / 1e6,
        atMost: 10,
      },
    );
  }
  return rows;
}

function fieldsOf(id: number): Fields {
  return {
    id,
    name: `Customer ${id}`,
    email: `customer${id}@example.com`,
    city: `Town ${id % 997}`,
    total: (id * 37) % 100_000,
    created: new Date(id * 1e6).toISOString(),
  };
}

function largeTool(format: string): Files {
  const [start = '', record = String, end = ''] = FORMATS[format] ?? [];
  let text = start;
  for (let id = 0; text.length < BYTES; id += 1) text += record(fieldsOf(id));
  const manifest = `[tool]\nname = "large"\ndescription = "Prints much."\nread_only = true
[command]\nexec = ["cat", "large"]\n[output]\nformat = "${format}"\nmax_bytes = 40_000_000\n[tool.evidence]\ncapture = false`;
  return { large: text + end, 'tools/large.clad.toml': manifest };
}

/** In megabytes: the peak of the process that parses, and what the service's own peak has gained. */
async function peakDuring(service: number, work: Promise<unknown>): Promise<number> {
  const read = (pid: number | string, file: string): string =>
    orUndefined(() => readFileSync(`/proc/${pid}/${file}`, 'utf8')) ?? '';
  const before = peakIn(read(service, 'status'));
  let [parser, most] = ['', 0];
  const ended = work.then(() => true);
  while (!(await Promise.race([ended, sleep(5, false)]))) {
    parser ||= readdirSync('/proc').find((pid) => read(pid, 'cmdline').endsWith('reader-process.cjs\0')) ?? '';
    most = Math.max(most, (parser && peakIn(read(parser, 'status'))) || 0);
  }
  if (most === 0) throw new Error('No process was seen to parse the output.');
  return most + peakIn(read(service, 'status')) - before;
}
