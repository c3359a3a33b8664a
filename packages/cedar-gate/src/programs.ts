import { mayApply, namesIn } from './addressees.ts';
import { compile, type Program } from './engine.ts';
import { mayContain } from './keywords.ts';
import type { Policy } from './policy.ts';
import type { CedarRequest } from './request.ts';

/** Asking Cedar twice costs about as much as this many policies do. */
const FEW_POLICIES = 32;
const MOST_KEPT = 2000;

/** Gives programs that together hold every policy that can apply to a request. May throw. */
export type Programs = (request: CedarRequest) => Program[];

type Numbered = readonly [number, Policy];

/**
 * Parses the policies, or gives nothing if Cedar refuses any. Of many, those that name their tools or agents are kept
 * apart, so that a call pays only for its own. May throw.
 */
export function compilePolicies(policies: readonly Policy[]): Programs | undefined {
  const numbered = [...policies.entries()];
  const isAddressed = ([, { addressees }]: Numbered): boolean =>
    policies.length > FEW_POLICIES && Object.keys(addressees).length > 0;
  const addressed = numbered.filter(isAddressed);
  const general = byKeywords(numbered.filter((each) => !isAddressed(each)));
  if (!general || addressed.length === 0) return general;
  if (!programOf(addressed)) return undefined;

  const kept = new Map<string, Programs>();
  return (request) => {
    const names = namesIn(request);
    const key = JSON.stringify(names);
    const own = kept.get(key) ?? byKeywords(addressed.filter(([, { addressees }]) => mayApply(addressees, names)));
    if (!own) throw new Error('Cedar refused policies that it had taken.');
    if (!kept.has(key) && kept.size >= MOST_KEPT) kept.clear();
    kept.set(key, own);
    return [...general(request), ...own(request)].filter(({ texts }) => texts.size > 0);
  };
}

/** Many policies with keywords are left out together, unless the request has the keyword of one. */
function byKeywords(policies: readonly Numbered[]): Programs | undefined {
  const keywords = policies.flatMap(([, { keyword }]) => keyword ?? []);
  const areMany = keywords.length > FEW_POLICIES;
  const always = programOf(policies.filter(([, { keyword }]) => !areMany || !keyword));
  if (!always || !areMany) return always && (() => [always]);
  const listed = programOf(policies.filter(([, { keyword }]) => keyword));
  return listed && ((request) => (keywords.some((each) => mayContain(request, each)) ? [always, listed] : [always]));
}

function programOf(policies: readonly Numbered[]): Program | undefined {
  return compile(policies.map(([number, { evaluatedText }]) => [number, evaluatedText]));
}
