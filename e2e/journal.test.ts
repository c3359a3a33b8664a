import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { blocksIn } from './kit/manual.ts';
import { connect } from './kit/mcp.ts';
import { manifest, PERMIT_ALL, Scratch } from './kit/scratch.ts';

const FILES = {
  ...PERMIT_ALL,
  ...manifest('say', ['printf', '--', '%s', '{text}'], { rest: '[args.text]\ntype = "literal_text"\nrequired = true' }),
  ...manifest('touch', ['touch', 'touched']),
};

describeNeeding(['openssl'], 'a journal', () => {
  const project = new Scratch(FILES);
  let journal, lines, key, runId;

  beforeAll(async () => {
    const client = await connect(project, 'older SDK', '--agent', 'scribe');
    await client.call('say', { text: 'é 日本 "signature":" \\ \u2028' });
    await client.call('say', {});
    await client.call('say', { text: 'second' });
    await client.close();
    [journal] = project.journals();
    lines = readFileSync(journal, 'utf8').split('\n').slice(0, -1);
    key = (await project.symbi('audit', 'key')).stdout.trim();
    runId = basename(journal).split('.')[1];
  });

  /** The manual's own script, which uses none of our code. */
  function verifyWithOpenssl(file) {
    const script = blocksIn('docs/reference/audit.md').find(({ text }) => text.includes('openssl pkeyutl')).text;
    return spawnSync('sh', ['-c', script, 'verify', file, key]).status;
  }
  const inspect = (file, id = runId) => project.symbi('audit', 'inspect', file, '--run-id', id, '--public-key', key);
  function copyOf(changed) {
    const file = join(project.root, basename(journal));
    writeFileSync(file, changed.map((line) => `${line}\n`).join(''));
    return file;
  }

  test('has the version 2 format, and is private', () => {
    expect(basename(journal)).toMatch(/^scribe\.[\da-f-]{36}\.jsonl$/);
    expect(
      [journal, join(journal, '../audit-signing.key'), project.stateDir].map((path) => statSync(path).mode & 0o777),
    ).toEqual([0o600, 0o600, 0o700]);
    lines.forEach((line, sequence) => {
      const previous_hash = sequence
        ? createHash('sha256')
            .update(`${lines[sequence - 1]}\n`)
            .digest('hex')
        : '0'.repeat(64);
      expect(line.startsWith('{"payload":{"version":2,')).toBe(true);
      expect(JSON.parse(line).payload).toMatchObject({
        run_id: runId,
        previous_hash,
        entry: { sequence, agent_id: 'scribe' },
      });
    });
  });

  test('records every call, the refused one too', () => {
    expect(project.events()).toMatchObject([
      {
        name: 'Started',
        entry_point: 'mcp',
        manifests_hash: expect.stringMatching(/^sha256:/),
        outbound_assignment: expect.any(String),
      },
      { name: 'ToolDispatchStarted', decision: { verdict: 'allow', request: { principal: { id: 'scribe' } } } },
      { name: 'ToolDispatchFinished', outcome: 'recorded' },
      { name: 'PolicyEvaluated', refusal: { code: 'invalid_arguments' } },
      { name: 'ToolDispatchStarted', operation: { argv: ['printf', '--', '%s', 'second'] } },
      { name: 'ToolDispatchFinished', output_hash: `sha256:${createHash('sha256').update('second').digest('hex')}` },
      { name: 'Terminated', reason: 'Completed' },
    ]);
  });

  test('verifies with openssl alone, and with audit inspect', async () => {
    expect(verifyWithOpenssl(copyOf(lines))).toBe(0);
    const settled = { status: 'result_recorded' };
    expect(await inspect(journal)).toMatchObject({
      code: 0,
      json: {
        journal_complete: true,
        requires_reconciliation: false,
        terminal_reason: 'Completed',
        unverified_tail_bytes: 0,
        effects: [settled, settled],
      },
    });
  });

  test.each([
    ['a changed record', () => lines.with(4, lines[4].replace('second', 'sekond')), 1],
    ['a changed last record', () => lines.with(6, lines[6].replace('Completed', 'Continued')), 1],
    ['a dropped record', () => lines.toSpliced(3, 1), 1],
    ['reordered records', () => lines.with(2, lines[3]).with(3, lines[2]), 1],
    ['a dropped end', () => lines.slice(0, -1), 2],
  ])('fails both checks with %s', async (_, tamper, code) => {
    const file = copyOf(tamper());
    expect([verifyWithOpenssl(file), (await inspect(file)).code]).toEqual([code, code]);
  });

  test("is not taken for another run's", async () => {
    expect((await inspect(journal, '00000000-0000-4000-8000-000000000000')).code).toBe(1);
  });

  test("is checked with the project's key when none is given, which is said", async () => {
    expect(await project.symbi('audit', 'inspect', journal)).toMatchObject({
      code: 0,
      stderr: expect.stringContaining(key),
    });
  });
});

test('the start record is on disk before the program runs', async () => {
  // Only an unconfined program can see the journal.
  const project = new Scratch({ ...PERMIT_ALL, 'symbiont.toml': '[sandbox]\ntier = "none"' });
  project.write(manifest('peek', ['sh', '-c', `tail -n 1 ${project.root}/state/symbi/*/governed/*.jsonl`]));
  const { json } = await project.run('peek');
  expect(JSON.parse(json.results.raw_output).payload.entry.event.ToolDispatchStarted.call_id).toBe(json.scan_id);
});

test('nothing runs once the journal cannot be written', async () => {
  const project = new Scratch(FILES);
  const client = await connect(project, 'initialize');
  rmSync(project.journals()[0]);
  expect((await client.call('touch')).structuredContent).toMatchObject({
    status: 'denied',
    error: { code: 'journal_unavailable' },
  });
  expect(project.has('touched')).toBe(false);
});

test('nothing runs while others can read the signing key', async () => {
  const project = new Scratch(FILES);
  await project.run('say', { text: 'a' });
  chmodSync(join(project.stateDir, 'governed/audit-signing.key'), 0o644);
  expect(await project.run('touch')).toMatchObject({ code: 1, stderr: expect.stringContaining('chmod') });
  expect(project.has('touched')).toBe(false);
});

test.each([
  ['a .symbiont folder', { '.symbiont/.keep': '' }, '.symbiont'],
  ['[state] dir', { '.symbiont/.keep': '', 'symbiont.toml': '[state]\ndir = "../kept"' }, '../kept'],
])('%s says where the state is', async (_, files, dir) => {
  const project = new Scratch({ ...FILES, ...files });
  expect((await project.run('touch')).stderr).toContain(project.path(`${dir}/governed/default.`));
});
