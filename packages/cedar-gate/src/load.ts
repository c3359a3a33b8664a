import type { DetailedError } from '@cedar-policy/cedar-wasm/nodejs';
import {
  diagnosticAt,
  didYouMean,
  escapeInvisible,
  hasErrors,
  orUndefined,
  quoted,
  type Diagnostic,
  type Problem,
  type SourceFile,
  type ToolDefinition,
} from '@toolclad/contract/internal';
import { groupBy } from './check/references.ts';
import { decide, type Decision } from './decision.ts';
import { parseErrors, startCedar } from './engine.ts';
import { placeOf, splitPolicies, type Policy } from './policy.ts';
import { compilePolicies, type Programs } from './programs.ts';
import type { CedarRequest } from './request.ts';
import { tokenize } from './syntax.ts';

/** Policies that are ready to decide. */
export interface PolicySet {
  readonly size: number;
  /** @internal The names of those in force that may depend on what came before a call. */
  readonly historyReaders?: ReadonlySet<string>;
  /** @internal Whether one in observe mode may. */
  readonly observesHistory?: boolean;
  /** @internal The forbids in observe mode that would stop a request, by name. Absent if the set has none. */
  readonly observe?: (request: CedarRequest) => string[];
  /** Never throws. Any doubt is a denial. */
  decide(request: CedarRequest): Decision;
}

/** A policy set together with what it was loaded from, for a checker to read. */
export interface LoadedPolicySet extends PolicySet {
  /** @internal */
  readonly entries: readonly Policy[];
  /** @internal */
  readonly tools: readonly ToolDefinition[];
}

/**
 * Parses policy files into one set, or gives every error in them. Decisions depend on the files and the request alone,
 * so a stored request can be judged after its tool is gone.
 */
export function loadPolicies(
  files: readonly SourceFile[],
  tools: readonly ToolDefinition[] | (() => readonly ToolDefinition[]) = [],
): { policies: LoadedPolicySet | undefined; diagnostics: Diagnostic[] } {
  const entries = files.flatMap(splitPolicies);
  const [enforced, observed] = [entries.filter(({ mode }) => !mode), entries.filter(({ mode }) => mode)];
  const [{ programs, faults }, trial] = [parse(enforced), parse(observed)];
  const order = files.map(({ path }) => path);
  const diagnostics = [...faults, ...trial.faults, ...observed.flatMap(modeFaults), ...duplicateIds(entries)].sort(
    (a, b) => order.indexOf(a.file) - order.indexOf(b.file) || a.line - b.line || a.column - b.column,
  );
  if (hasErrors(diagnostics)) return { policies: undefined, diagnostics };
  return {
    policies: {
      size: entries.length,
      historyReaders: new Set(enforced.flatMap(({ name, readsHistory }) => (readsHistory ? name : []))),
      observesHistory: observed.some(({ readsHistory }) => readsHistory),
      entries,
      get tools() {
        return typeof tools === 'function' ? (tools = tools()) : tools;
      },
      decide: (request) => decide(enforced, programs, request),
      ...(trial.programs && { observe: (request) => decide(observed, trial.programs, request).policies }),
    },
    diagnostics,
  };
}

/** Valid policies are parsed once. Only after a failure is each parsed alone, as written, to place its errors. */
function parse(entries: readonly Policy[]): { programs?: Programs; faults: Diagnostic[] } {
  const [first] = entries;
  if (!first) return { faults: [] };
  startCedar();
  const programs = entries.every(({ text }) => text.isWellFormed()) ? tryCompile(entries) : undefined;
  if (programs) return { programs, faults: [] };
  const faults = entries.flatMap(policyFaults);
  return { faults: faults.length > 0 ? faults : [unparsable(entries.find((entry) => !tryCompile([entry])) ?? first)] };
}

function tryCompile(entries: readonly Policy[]): Programs | undefined {
  return orUndefined(() => compilePolicies(entries));
}

/** Why Cedar refuses this policy, if it does. */
function policyFaults(policy: Policy): Diagnostic[] {
  const surrogate = policy.text.search(/\p{Cs}/u);
  if (surrogate !== -1) {
    return [
      errorAt(policy, surrogate, {
        code: 'policy_syntax',
        message: 'the policy holds a lone surrogate, which is not a Unicode character',
        hint: 'Remove it, and save the file as UTF-8.',
      }),
    ];
  }
  const slot = tokenize(policy.text).find(({ text }) => text === '?principal' || text === '?resource');
  if (slot) {
    return [
      errorAt(policy, slot.start, {
        code: 'policy_template',
        message: `${slot.text} makes this policy a template, and templates are never linked, so it would not apply`,
        hint: `Replace ${slot.text} with an entity, such as Agent::"default" or Tool::"git_log".`,
      }),
    ];
  }
  return orUndefined(() => parseErrors(policy.text).map((error) => syntaxError(policy, error))) ?? [unparsable(policy)];
}

function modeFaults(policy: Policy): Diagnostic[] {
  const { value = '', start = 0 } = policy.mode ?? {};
  const fault = (message: string, hint: string): Diagnostic[] => [
    errorAt(policy, start, { code: 'policy_mode_invalid', message, hint }),
  ];
  if (policy.effect === 'permit')
    return fault('only a forbid can have a @mode', 'Remove it. To try a permit out, use `symbi policy replay`.');
  if (value === 'observe') return [];
  return fault(
    `${quoted(value)} is not a mode${didYouMean(value, ['observe'])}`,
    'Write @mode("observe") to journal what the policy would deny, or remove the annotation to enforce it.',
  );
}

function unparsable(policy: Policy): Diagnostic {
  return errorAt(policy, 0, {
    code: 'policy_too_complex',
    message: 'Cedar ran out of room while parsing this policy',
    hint: 'Nest its expressions less deeply, or split it into several policies.',
  });
}

function duplicateIds(policies: readonly Policy[]): Diagnostic[] {
  const named = policies.filter(({ id }) => id !== undefined);
  return groupBy(named, ({ name }) => name).flatMap(([first, ...others]) =>
    others.map((policy) =>
      errorAt(policy, 0, {
        code: 'policy_duplicate_id',
        message: `the @id ${quoted(policy.name)} is used at both ${placeOf(first)} and ${placeOf(policy)}`,
        hint: 'Rename or remove one of them: decisions name a policy by its @id.',
      }),
    ),
  );
}

function syntaxError(policy: Policy, { message, help, sourceLocations }: DetailedError): Diagnostic {
  const [location] = sourceLocations ?? [];
  // Cedar counts UTF-8 bytes.
  const offset = Buffer.from(policy.text).toString('utf8', 0, location?.start ?? 0).length;
  return errorAt(policy, offset, {
    code: 'policy_syntax',
    message: escapeInvisible(message.replace(/^failed to parse policies from string: /, '')),
    hint: sentence(
      help ?? location?.label ?? 'a policy has the form `permit (principal, action, resource) when { … };`',
    ),
  });
}

function sentence(text: string): string {
  return escapeInvisible(`${text.charAt(0).toUpperCase()}${text.slice(1)}${/[.?]$/.test(text) ? '' : '.'}`);
}

function errorAt(policy: Policy, offset: number, problem: Problem): Diagnostic {
  return diagnosticAt(policy.file, policy.offset + offset, { severity: 'error', ...problem });
}
