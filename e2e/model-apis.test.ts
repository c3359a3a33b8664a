import { rawReply, ScriptedModel } from './kit/model.ts';
import { manifest, PERMIT_ALL, Scratch } from './kit/scratch.ts';

const USE = { type: 'tool_use', id: 't', name: 'note', input: {} };
const CALL = { id: 't', type: 'function', function: { name: 'note', arguments: '' } };
const chat = (finish_reason, message) => rawReply({ choices: [{ finish_reason, message }] });

async function play(api, ...turns) {
  const model = await ScriptedModel.start(...turns);
  const project = new Scratch({
    ...PERMIT_ALL,
    ...manifest('note', ['touch', 'noted']),
    'agents/helper.symbi': 'agent helper {}',
  });
  Object.assign(project.env, model.env(api));
  const { json } = await project.symbi('run', 'helper', '--input', 'Tidy up', '--json');
  return { model, json, noted: project.has('noted') };
}

test.each([
  ['anthropic', rawReply({ content: [USE], stop_reason: 'refusal' })],
  ['openai', chat('content_filter', { content: 'Half of an' })],
])('a reply that %s broke off is neither an answer nor acted on', async (api, reply) => {
  expect(await play(api, reply)).toMatchObject({
    json: { reason: 'Failed', answer: null, error: { code: 'reply_broken_off' } },
    noted: false,
  });
});

test('a call that was cut off before its arguments is not made without them', async () => {
  const { model, noted } = await play('openai', chat('length', { tool_calls: [CALL] }), 'Done');
  expect([model.observations[0].error?.code, noted]).toEqual(['invalid_arguments', false]);
});

test('blank text, which the Messages API refuses, is not sent back', async () => {
  const { model } = await play('anthropic', rawReply({ content: [{ type: 'text', text: '\n\n' }, USE] }), 'Done');
  expect(model.requests[1].messages[1].content).toEqual([USE]);
});

test.each([
  [429, { code: 'insufficient_quota' }, 'credit'],
  [400, { code: 'array_above_max_length', param: 'tools' }, 'capabilities'],
  [400, { code: 'context_length_exceeded' }, 'outgrown'],
])('a %i with %j is tried once, and its hint names the fix', async (status, error, word) => {
  const { model, json } = await play('openai', rawReply({ error }, status));
  expect([model.requests.length, json.error.hint]).toEqual([1, expect.stringContaining(word)]);
});

test.each(['anthropic', 'openai'])('a request is tried four times, over the %s API', async (api) => {
  const failures = (count) => Array(count).fill(rawReply({}, 503, { 'retry-after': '0' }));
  const inTime = await play(api, ...failures(3), [['note']], 'Done');
  expect([inTime.json.answer, inTime.noted]).toEqual(['Done', true]);
  const { model, json, noted } = await play(api, ...failures(4), [['note']], 'Done');
  expect([model.requests.length, json.error.code, noted]).toEqual([4, 'model_request_failed', false]);
});
