import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { openProject } from '@toolclad/host';
import { generateText, jsonSchema, stepCountIs } from 'ai';
import { z } from 'zod';

const [tenant, prompt] = process.argv.slice(2);
const { OPENAI_BASE_URL: baseURL, OPENAI_API_KEY: apiKey, CHAT_MODEL } = process.env;
const model = createOpenAICompatible({ name: 'mine', baseURL, apiKey })(CHAT_MODEL);

const refund = {
  name: 'refund',
  description: "Refund one of a tenant's orders.",
  inputSchema: z.object({ tenant: z.string().trim().min(1), amount: z.int().positive() }),
  handler: ({ tenant, amount }) => (console.log(`Refunded ${amount} for ${tenant}.`), { ok: true }),
};
const project = await openProject(import.meta.dirname, { tools: [refund] });
const run = project.startRun({ context: { tenant } }); // The model cannot change this.
try {
  const tools = {};
  for (const { name, description, inputSchema } of await run.listTools()) {
    const execute = async (args, { abortSignal }) => (await run.call(name, args, { signal: abortSignal })).envelope;
    tools[name] = { description, inputSchema: jsonSchema(inputSchema), execute };
  }
  console.log((await generateText({ model, tools, prompt, stopWhen: stepCountIs(10) })).text);
} finally {
  await run.close();
}
