import type { Files } from './bench.ts';

export const NOTE = { note: 'hello' };

/** One for which no decision is remembered. */
export const newNote = (): typeof NOTE => ({ note: `hello ${performance.now()}` });

/** Tools `t0`, `t1`… that run `/bin/true` with one typed argument. */
export function commandTools(count: number): Files {
  const manifest = (name: string): string => `[tool]
name = "${name}"
description = "Does nothing, as tool ${name}."
read_only = true

[args.note]
type = "string"
description = "Any short text."

[command]
exec = ["/bin/true", "{note}"]
`;
  return Object.fromEntries(Array.from({ length: count }, (_, n) => [`tools/t${n}.clad.toml`, manifest(`t${n}`)]));
}

/** One policy that permits, and others that hold for every tool, or else each for one. */
export function policies(count = 10, { oneForEachTool = false } = {}): Files {
  const forbids = Array.from(
    { length: count - 1 },
    (_, n) =>
      `forbid (principal, action${oneForEachTool ? ` == Action::"tool_call::t${n}"` : ''}, resource) when { ${conditionOf(n)} };`,
  );
  return { 'policies/all.cedar': ['permit (principal, action, resource);', ...forbids].join('\n') };
}

function conditionOf(n: number): string {
  if (n % 2 === 0) return `resource.tool_name == "retired_${n}"`;
  return `context.invocation.arguments has note && context.invocation.arguments.note like "secret_${n}*"`;
}
