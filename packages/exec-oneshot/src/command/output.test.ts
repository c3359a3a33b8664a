import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { callerOf, runOf } from '#kit/in-process.ts';
import { manifest, PERMIT_ALL, Scratch } from '#kit/scratch.ts';

const hashOf = (bytes) => `sha256:${createHash('sha256').update(bytes).digest('hex')}`;
const cat = (name, content, output, more = '') => ({
  [name]: content,
  ...manifest(name, ['cat', name], { rest: `[output]\n${output}\n${more}` }),
});
const toFile = (name, script, output) =>
  manifest(name, ['sh', '-c', script, 'sh', '{_output_file}'], { rest: `[output]\n${output}` });
const LONG_LIST = Array.from({ length: 500 }, (_, n) => ({ n }));

const project = new Scratch({
  ...PERMIT_ALL,
  ...manifest('seq', ['seq', '1', '200000']),
  ...manifest('endless', ['yes'], { rest: '[output]\nmax_bytes = 100000' }),
  ...manifest('endless_file', ['sh', '-c', 'while echo 0123456789; do :; done > "$1"', 'sh', '{_output_file}'], {
    rest: '[output]\nmax_bytes = 1000',
  }),
  ...toFile('unwritten', 'echo usage: scan; echo oops >&2', 'format = "xml"'),
  ...toFile('unwritten_failing', 'echo no route; exit 3', 'parser = "scripts/count"'),
  ...toFile('written_empty', 'echo progress; : > "$1"', ''),
  ...cat('emoji', `${'a'.repeat(10)}😀 and more`, 'inline_bytes = 16'),
  ...cat('json', '{"id": 9007199254740993}', 'format = "json"'),
  ...cat('jsonl', '{"a": 1}\n{"a": 2}\n', 'format = "jsonl"', '[output.schema]\ntype = "object"'),
  ...cat('csv', 'id,note\n007,"two\nlines"\n', 'format = "csv"'),
  ...cat('xml', '<a><b x="1', 'format = "xml"'),
  ...cat(
    'list',
    JSON.stringify(LONG_LIST, null, 2),
    'format = "json"\ninline_bytes = 1000',
    '[tool.evidence]\ncapture = false',
  ),
  ...cat('parsed', 'a b c', 'parser = "custom:scripts/count"', '[output.schema]\nrequired = ["words"]'),
  ...cat('misparsed', 'a b c', 'parser = "false"'),
  ...manifest('fatal', ['sh', '-c', 'echo fatal: no; exit 2'], { rest: '[output]\nformat = "json"' }),
  'scripts/count': '#!/bin/sh\necho "{\\"words\\": $(wc -w < "$1")}"',
});

const call = callerOf(project);

async function readOn({ scan_id, preview, next_offset }) {
  let text = preview;
  for (let offset = next_offset; offset !== undefined;) {
    const { results } = await call('symbi_read_output', { scan_id, offset });
    text += results.text;
    offset = results.next_offset;
  }
  return text;
}

test('long output is bounded and marked, and the rest can be paged', async () => {
  const whole = execFileSync('seq', ['1', '200000'], { maxBuffer: 2 ** 22 });
  const envelope = await call('seq');
  expect(envelope).toMatchObject({
    status: 'success',
    truncated: true,
    total_bytes: whole.length,
    output_hash: hashOf(whole),
  });
  expect([envelope.preview_end.slice(-14), envelope.results]).toEqual(['199999\n200000\n', undefined]);
  expect(await readOn(envelope)).toBe(whole.toString());
  expect(hashOf(readFileSync(envelope.output_file))).toBe(envelope.output_hash);
});

test("another run's output cannot be paged", async () => {
  const { scan_id } = await call('seq');
  expect(await callerOf(project)('symbi_read_output', { scan_id })).toMatchObject({
    status: 'denied',
    error: { code: 'unknown_output' },
  });
});

test('an emoji across the cut stays whole', async () => {
  const envelope = await call('emoji');
  expect([envelope.preview, await readOn(envelope)]).toEqual(['a'.repeat(10), project.read('emoji')]);
});

test('long parsed results are paged as JSON, and go with the run where capture is declined', async () => {
  const envelope = await call('list');
  expect([JSON.parse(await readOn(envelope)), envelope.output_file]).toEqual([LONG_LIST, undefined]);
  const other = runOf(project);
  const { scan_id } = (await other.call('list')).envelope;
  await other.close();
  const left = (id) => existsSync(`${project.stateDir}/evidence/${id}-list`);
  expect([left(envelope.scan_id), left(scan_id)]).toEqual([true, false]);
});

test.each([
  ['json', { results: { id: '9007199254740993' } }],
  ['jsonl', { results: { parsed_output: [{ a: 1 }, { a: 2 }] } }],
  ['csv', { results: [{ id: '007', note: 'two\nlines' }] }],
  ['xml', { status: 'error', error: { code: 'output_unparsable' } }],
  ['parsed', { results: { words: 3 }, output_hash: hashOf('a b c') }],
  ['misparsed', { status: 'error', exit_code: 0, error: { code: 'parser_failed' } }],
  ['fatal', { error: { code: 'exit_code' }, preview: 'fatal: no\n' }],
  ['written_empty', { status: 'success', results: { raw_output: '' } }],
  ['endless', { status: 'error', error: { code: 'output_limit' }, total_bytes: 100000 }],
  ['endless_file', { status: 'error', error: { code: 'output_limit' } }],
])('the output of %s gives %j', async (tool, expected) => {
  expect(await call(tool)).toMatchObject(expected);
});

test.each([
  ['unwritten', 'output_file_missing', 0, 'oops\n[standard output]\nusage: scan\n'],
  ['unwritten_failing', 'exit_code', 3, '[standard output]\nno route\n'],
])('%s never writes its output file, which gives %s and what it printed', async (tool, code, exit_code, stderr) => {
  const envelope = await call(tool);
  expect(envelope).toMatchObject({ status: 'error', error: { code }, exit_code, stderr });
  expect(envelope.results).toBeUndefined();
});
