import type { Program, Sandbox } from './sandbox.ts';

/** The hint for a program that failed, where the sandbox is a likely cause. */
export function sandboxCause(
  sandbox: Sandbox,
  program: Program,
  printed: string,
  refusedHosts: readonly string[] = [],
): string | undefined {
  if (refusedHosts.length === 0) return printed.trim() ? sandbox.explain(program, printed) : undefined;
  return `The sandbox refused ${refusedHosts.join(', ')}. An operator can add a host to network, with its exact port if it is private.`;
}
