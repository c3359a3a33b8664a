import type { Diagnostics } from '@cedar-policy/cedar-wasm/nodejs';
import { escapeInvisible, quoted, type Problem } from '@toolclad/contract/internal';
import { authorize } from './engine.ts';
import { explainFailure, type Failure } from './failure.ts';
import { placeOf, type Policy } from './policy.ts';
import type { Programs } from './programs.ts';
import { requestFault, toQuestion } from './question.ts';
import type { CedarRequest } from './request.ts';

/** `policies` are those that determined it, each by its `@id` or as `file:line`. No problem quotes an argument. */
export type Decision = { allowed: true; policies: string[] } | { allowed: false; policies: string[]; problem: Problem };

const MOST_NAMED = 3;
const HOW_TO_PERMIT =
  'An operator can add a permit in policies/. `symbi policy suggest` drafts one for each refused call, and `symbi policy generate --write` writes one for each manifest.';
const UNDECIDED: Problem = {
  code: 'policy_error',
  message: 'Cedar could not evaluate the request, so the call is denied',
  hint: 'Look for a policy with a very long or deeply nested condition, or an invalid principal or resource type.',
};

/** `programs` hold `policies` in parsed form, and are absent when there are none. */
export function decide(policies: readonly Policy[], programs: Programs | undefined, request: CedarRequest): Decision {
  try {
    if (!programs) return denied([], noPermit(request, []));
    const fault = requestFault(request);
    if (fault) return denied([], unfitRequest(fault));
    const question = toQuestion(request);
    const answers = programs(request).map((program) => authorize(program, question));
    const findings = answers.flatMap((answer) => (answer.type === 'success' ? answer.response.diagnostics : []));
    return findings.length < answers.length ? denied([], UNDECIDED) : interpret(findings, policies, request);
  } catch {
    // What was thrown may quote the request, so it is not passed on.
    return denied([], UNDECIDED);
  }
}

/** Each program gives as its reasons the forbids that match, or else the permits. */
function interpret(findings: readonly Diagnostics[], policies: readonly Policy[], request: CedarRequest): Decision {
  const matched = findings
    .flatMap(({ reason }) => reason)
    .sort(byIndex)
    .map((index) => policyAt(policies, index));
  const failures = findings
    .flatMap(({ errors }) => errors)
    .sort((a, b) => byIndex(a.policyId, b.policyId))
    .map(({ policyId, error }) => ({ policy: policyAt(policies, policyId), error }));

  // Cedar skips a forbid that fails to evaluate, and may then allow the very call that it was written to stop.
  const broken = failures.filter(({ policy }) => policy.effect === 'forbid');
  const forbids = matched.filter(({ effect }) => effect === 'forbid');
  if (broken[0]) return denied([...broken.map(({ policy }) => policy), ...forbids], brokenForbid(broken[0]));
  if (forbids.length === 0 && matched.length > 0) return { allowed: true, policies: matched.map(({ name }) => name) };
  return denied(forbids, forbids.length > 0 ? forbidden(request, forbids) : noPermit(request, failures));
}

function denied(policies: readonly Policy[], problem: Problem): Decision {
  return { allowed: false, policies: policies.map(({ name }) => name), problem };
}

function brokenForbid(failure: Failure): Problem {
  const { cause, fix } = explainFailure(failure);
  return {
    code: 'policy_error',
    message: `the call is denied because the forbid policy ${label(failure.policy)} failed to evaluate: ${cause}`,
    hint: `In ${placeOf(failure.policy)}, ${fix}.`,
  };
}

function forbidden({ resource }: CedarRequest, forbids: readonly Policy[]): Problem {
  const named = forbids.slice(0, MOST_NAMED);
  const rest = forbids.length > named.length ? ` and ${forbids.length - named.length} more` : '';
  const noun = forbids.length === 1 ? 'policy' : 'policies';
  return {
    code: 'policy_forbidden',
    message: `this call to ${quoted(resource.id)} is forbidden by ${noun} ${named.map(label).join(', ')}${rest}`,
    hint: `No permit overrides a forbid. If the call should be allowed, an operator must change ${named.map(placeOf).join(', ')}.`,
  };
}

function noPermit({ resource }: CedarRequest, [failure]: readonly Failure[]): Problem {
  const code = 'policy_no_permit';
  const message = `no policy permits this call to ${quoted(resource.id)}`;
  if (!failure) return { code, message, hint: HOW_TO_PERMIT };
  const { cause, fix } = explainFailure(failure);
  return {
    code,
    message: `${message}, and the permit policy ${label(failure.policy)} failed to evaluate: ${cause}`,
    hint: `In ${placeOf(failure.policy)}, ${fix}. ${HOW_TO_PERMIT}`,
  };
}

function unfitRequest(fault: string): Problem {
  return {
    code: 'policy_request_invalid',
    message: `the call is denied because its Cedar request holds ${fault}`,
    hint: 'Remove that from the arguments, or from the [context] values.',
  };
}

function label({ id, name }: Policy): string {
  return id === undefined ? name : `"${escapeInvisible(id)}"`;
}

function policyAt(policies: readonly Policy[], index: string): Policy {
  const policy = policies[Number(index)];
  if (!policy) throw new Error(`Cedar named a policy that it was not given: ${index}`);
  return policy;
}

function byIndex(a: string, b: string): number {
  return Number(a) - Number(b);
}
