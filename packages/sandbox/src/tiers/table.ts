import { ToolCladError } from '@toolclad/contract/internal';
import type { Problem } from '@toolclad/contract/internal';
import { SANDBOX_TIERS } from '../sandbox.ts';
import type { Sandbox, SandboxOptions, SandboxTier } from '../sandbox.ts';
import { container } from './container.ts';
import { landlock } from './landlock.ts';
import { UNCONFINED } from './none.ts';

const TIERS: Record<SandboxTier, (options: SandboxOptions) => Sandbox> = {
  none: () => UNCONFINED,
  landlock,
  docker: (options) => container('docker', options),
  gvisor: (options) => container('gvisor', options),
  firecracker: () => notImplemented('firecracker'),
};

export function openSandbox(tier: SandboxTier, options: SandboxOptions = {}): Sandbox {
  return TIERS[tier](options);
}

function notImplemented(tier: SandboxTier): Sandbox {
  const problem: Problem = {
    code: 'sandbox_unavailable',
    message: `the ${tier} tier is not implemented`,
    hint: 'Nothing falls back to the host. Use tier = "landlock", "docker" or "gvisor", or "none" only if tools may run unconfined.',
  };
  const jobFor = (): never => {
    throw new ToolCladError(problem);
  };
  return { ...UNCONFINED, tier, whyUnavailable: () => problem, diagnose: () => Promise.resolve([]), jobFor };
}

/** Every name of a tier. Symbiont also numbers them. */
export const TIER_SPELLINGS: ReadonlyMap<string, SandboxTier> = new Map([
  ...SANDBOX_TIERS.map((tier) => [tier, tier] as const),
  ['tier0', 'none'],
  ['tier1', 'docker'],
  ['tier2', 'gvisor'],
  ['tier3', 'firecracker'],
]);

const LADDER: readonly SandboxTier[] = ['docker', 'gvisor', 'firecracker'];

/** Tiers have no order. Landlock stands apart from the ladder of containers and machines: neither satisfies the other. */
export function satisfies(selected: SandboxTier, required: SandboxTier): boolean {
  if (required === 'none' || required === selected) return true;
  return LADDER.includes(required) && LADDER.indexOf(selected) > LADDER.indexOf(required);
}
