import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { OUTPUT, problem, rig } from '../test/rig.ts';

const KIB = 1024;
const sizeOf = (text) => Buffer.byteLength(JSON.stringify(text)) - 2;

/** A run whose tool does what `act` is given. `pages` reads on as the manual says. */
function toolWith(rules = {}) {
  let behaviour;
  const definition = { readOnly: true, output: { ...OUTPUT, maxBytes: 4 * KIB * KIB, ...rules } };
  const made = rig({ definition, tool: { execute: (context) => behaviour(context) } });
  const act = async (execute) => ((behaviour = execute), (await made.call()).envelope);
  return {
    ...made,
    act,
    print: (text) => act(({ output }) => void output.write(Buffer.from(text))),
    complain: (text, execution = { ending: 'finished', stderr: 'an excerpt' }) =>
      act(({ onStderr }) => (onStderr(Buffer.from(text)), execution)),
    async pages({ scan_id, offset }) {
      const texts = [];
      while (offset !== undefined) {
        const { results } = (await made.call({ scan_id, offset }, {}, 'symbi_read_output')).envelope;
        texts.push(results.text);
        offset = results.next_offset;
      }
      return texts;
    },
    files: () => readdirSync(made.gate.evidenceRoot, { recursive: true }).filter((name) => name.endsWith('.stderr')),
  };
}

test.each([8, 13, 64])('under a limit of %i, the parts join to the whole, and each is within it', async (limit) => {
  const { print, pages } = toolWith({ inlineBytes: limit, charset: 'utf-8' });
  const unit = fc.constantFrom(...'a "\\\n\r\t\x1bé日😀\u2028\ufeff');
  const property = fc.asyncProperty(fc.string({ unit, maxLength: 3 * limit, size: 'max' }), async (text) => {
    const { results, scan_id, preview, preview_end: end = '', next_offset: offset } = await print(text);
    if (sizeOf(text) <= limit) return expect(results).toEqual({ raw_output: text });
    const rest = await pages({ scan_id, offset });
    expect(preview + rest.join('')).toBe(text);
    expect(rest.join('').endsWith(end)).toBe(true);
    expect(Math.max(...[preview + end, ...rest].map(sizeOf))).toBeLessThanOrEqual(limit);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('a page has a character even if that is larger than the limit', async () => {
  const { print, pages } = toolWith({ inlineBytes: 4 });
  const { scan_id, preview, next_offset: offset } = await print('\x1bab\x1b');
  expect([preview, ...(await pages({ scan_id, offset }))]).toEqual(['\x1b', 'ab', '\x1b']);
});

test('the end has a quarter of the limit, also of output that is on disk', async () => {
  const { preview, preview_end } = await toolWith().print(`${'.'.repeat(2 * KIB * KIB)}FAILED`);
  expect([preview, preview_end]).toEqual(['.'.repeat(48), '..........FAILED']);
});

test("a failing program's output that does not parse is whole if it fits", async () => {
  const text = 'x'.repeat(64);
  const envelope = await toolWith({ format: 'json' }).act(({ output }) => {
    output.write(Buffer.from(text));
    return { ending: 'finished', error: problem('exit_code') };
  });
  expect([envelope.preview, envelope.preview_end, envelope.truncated]).toEqual([text, undefined, undefined]);
});

describe('stderr', () => {
  const LONG = `${'a'.repeat(5 * KIB)} the cause ${'z'.repeat(5 * KIB)}`;

  test('that is long is paged from where its start ends, and its file is journaled', async () => {
    const { complain, pages, records } = toolWith({ inlineBytes: KIB });
    const { stderr, stderr_rest, stderr_file } = await complain(LONG);
    expect(stderr.slice(0, 4 * KIB) + (await pages(stderr_rest)).join('')).toBe(LONG);
    expect(readFileSync(stderr_file, 'utf8')).toBe(LONG);
    expect(records.find((event) => event.ToolDispatchFinished).ToolDispatchFinished.stderr_file).toBe(stderr_file);
  });

  test('that an executor gives whole is cut and paged too', async () => {
    const { act, pages } = toolWith({ inlineBytes: 32 * KIB });
    const { stderr, stderr_rest } = await act(() => ({ ending: 'failed', error: problem('timeout'), stderr: LONG }));
    expect(stderr).not.toContain('the cause');
    expect(await pages(stderr_rest)).toEqual([LONG.slice(4 * KIB)]);
  });

  test.each([
    [undefined, 'short', { paged: false, kept: false }],
    [true, '', { paged: false, kept: false }],
    [true, 'short', { paged: false, kept: true }],
    [undefined, LONG, { paged: true, kept: true }],
    [false, LONG, { paged: true, kept: false }],
  ])('follows capture = %s, case %#', async (capture, text, { paged, kept }) => {
    const { complain, run, files } = toolWith({ capture });
    const envelope = await complain(text, { ending: 'finished', stderr: '' });
    expect(['stderr_rest' in envelope, 'stderr_file' in envelope]).toEqual([paged, kept]);
    expect(files()).toHaveLength(Number(paged || kept));
    await run.close();
    expect(files()).toHaveLength(Number(kept));
  });

  test('past max_bytes is not kept, which the last page says, and its end is still shown', async () => {
    const { complain, pages } = toolWith({ maxBytes: 5 * KIB, inlineBytes: 32 * KIB });
    const { status, stderr, stderr_rest } = await complain(`${LONG}FAILED`);
    expect([status, stderr.slice(-7)]).toEqual(['success', 'zFAILED']);
    expect(await pages(stderr_rest)).toEqual([`${'a'.repeat(KIB)}\n[… 5137 bytes past max_bytes were not kept …]\n`]);
  });

  test('of a withheld result is neither shown nor kept, even once it is on disk', async () => {
    const { complain, files } = toolWith({ capture: true });
    const envelope = await complain('x'.repeat(2 * KIB * KIB), { ending: 'withheld', error: problem('reflected') });
    expect([Object.keys(envelope).filter((key) => key.startsWith('stderr')), files()]).toEqual([[], []]);
  });

  test('that cannot be stored is still shown in part', async () => {
    const { act, executed } = toolWith();
    const envelope = await act(({ onStderr }) => {
      writeFileSync(dirname(executed[0].evidenceFile), 'a file in place of the folder');
      for (const text of ['x'.repeat(2 * KIB * KIB), 'FAILED']) onStderr(Buffer.from(text));
      return { ending: 'finished', stderr: '' };
    });
    expect([envelope.status, envelope.stderr.slice(-7), envelope.stderr_rest]).toEqual([
      'success',
      'xFAILED',
      undefined,
    ]);
  });

  test('is not read through a link that took the place of its file', async () => {
    const { complain, call, gate } = toolWith();
    const { stderr_rest, stderr_file } = await complain(LONG);
    const other = join(gate.evidenceRoot, 'other');
    writeFileSync(other, LONG);
    rmSync(stderr_file);
    symlinkSync(other, stderr_file);
    expect([existsSync(stderr_file), (await call(stderr_rest, {}, 'symbi_read_output')).code]).toEqual([
      true,
      'unknown_output',
    ]);
  });
});
