import { mayApply, namesIn } from './addressees.ts';
import { compile, type Program } from './engine.ts';
import type { Policy } from './policy.ts';
import type { CedarRequest } from './request.ts';

/** Asking Cedar twice costs about as much as this many policies do. */
const FEW_POLICIES = 32;
const MOST_KEPT = 2000;

/** Gives programs that together hold every policy that can apply to a request. May throw. */
export type Programs = (request: CedarRequest) => Program[];

/**
 * Parses the policies, or gives nothing if Cedar refuses any. Of many, those that name their tools or agents are kept
 * apart, so that a call pays only for its own. May throw.
 */
export function compilePolicies(policies: readonly Policy[]): Programs | undefined {
  const numbered = [...policies.entries()];
  const programOf = (some: typeof numbered): Program | undefined =>
    compile(some.map(([number, { evaluatedText }]) => [number, evaluatedText]));
  const isAddressed = ([, { addressees }]: [number, Policy]): boolean =>
    policies.length > FEW_POLICIES && Object.keys(addressees).length > 0;
  const addressed = numbered.filter(isAddressed);
  const general = programOf(numbered.filter((each) => !isAddressed(each)));
  if (!general || addressed.length === 0) return general && (() => [general]);
  if (!programOf(addressed)) return undefined;

  const kept = new Map<string, Program[]>();
  return (request) => {
    const names = namesIn(request);
    const key = JSON.stringify(names);
    let programs = kept.get(key);
    if (programs) return programs;
    const own = programOf(addressed.filter(([, { addressees }]) => mayApply(addressees, names)));
    if (!own) throw new Error('Cedar refused policies that it had taken.');
    programs = [general, own].filter(({ texts }) => texts.size > 0);
    if (kept.size >= MOST_KEPT) kept.clear();
    kept.set(key, programs);
    return programs;
  };
}
