import type { DetailedError } from '@cedar-policy/cedar-wasm/nodejs';
import { escapeInvisible } from '@toolclad/contract/internal';
import type { Policy } from './policy.ts';
import { isIdentifier, keyText, parseString } from './syntax.ts';

/** A policy that failed to evaluate. */
export interface Failure {
  readonly policy: Policy;
  readonly error: DetailedError;
}

const LONGEST_EXPRESSION = 120;
const MISSING_ATTRIBUTE = /^(?:record|`[^]*`) does not have the attribute `([^`]*)`$/;
const TYPE_ERROR = /^type error: (expected [\w\s,:`()[\]]+, got [\w\s:`()]+)$/;
const VARIABLE_TYPE = /^(?:principal|resource)\s*\.\s*type$/;
/** One `.name` that is not a method, or one `["name"]`. */
const STEP = /\s*(?:\.\s*(\w+)\b(?!\s*\()|\[\s*("(?:[^"\\]|\\.)*")\s*\])/gy;

/**
 * Two clauses: what went wrong, and how to mend it. Cedar's own message may quote an argument, so these are made only
 * of the policy's text and the names of types.
 */
export function explainFailure({ policy, error }: Failure): { cause: string; fix: string } {
  const [location] = error.sourceLocations ?? [];
  const expression = location ? Buffer.from(policy.evaluatedText).toString('utf8', location.start, location.end) : '';
  const shown = expression ? code(expression) : 'its condition';

  const attribute = MISSING_ATTRIBUTE.exec(error.message)?.[1];
  if (attribute === 'type' && VARIABLE_TYPE.test(expression)) {
    return {
      cause: `it reads ${code('type')}, which no entity has as an attribute`,
      fix: `write ${typeTestFor(policy, expression.split(/\W/, 1).join())} in place of the comparison`,
    };
  }
  if (attribute !== undefined && expression.includes(attribute)) {
    const guard = code(guardFor(expression, attribute));
    return {
      cause: `it reads ${code(attribute)}, which this request lacks, without the guard ${guard}`,
      fix: `test ${guard} before the condition reads ${shown}`,
    };
  }
  const types = TYPE_ERROR.exec(error.message)?.[1]?.replaceAll('(entity of type `any_entity_type`)', 'entity');
  if (types?.endsWith('got record') && expression.includes('arguments')) {
    return {
      cause: `type error at ${shown} (${types})`,
      fix: 'test `context.invocation.cleared` first, since an argument that was given as null is an empty record',
    };
  }
  if (types !== undefined) {
    return {
      cause: `type error at ${shown} (${types})`,
      fix: error.help?.includes('`.contains()`')
        ? 'write `["a", "b"].contains(value)` to test a set, as `in` is only for entities'
        : `use ${shown} with an operator and operands of its own type`,
    };
  }
  if (error.message.startsWith('integer overflow')) {
    return {
      cause: `${shown} overflows a 64-bit integer`,
      fix: 'compare the value with a bound before any arithmetic',
    };
  }
  return {
    cause: `${shown} has no value for this request`,
    fix: `add a condition that rules out what ${shown} cannot take`,
  };
}

/** For a policy with `resource.type == "A::B"`, this is `resource is A::B`. */
export function typeTestFor({ text }: Policy, variable: string): string {
  const [read, name] = [String.raw`${variable}\s*\.\s*type`, String.raw`"(\w+(?:::\w+)*)"`];
  const [, after, before] =
    new RegExp(String.raw`${read}\s*[=!]=\s*${name}|${name}\s*[=!]=\s*${read}`).exec(text) ?? [];
  return code(`${variable} is ${after ?? before ?? 'TYPE'}`);
}

/** For `context.a.b.c` that lacks `b`, this is `context.a has b.c`. */
function guardFor(expression: string, attribute: string): string {
  const spelled = keyText(attribute);
  const root = /^(?:principal|resource|context)\b/.exec(expression)?.[0] ?? '';
  const steps = root ? [...expression.slice(root.length).matchAll(STEP)] : [];
  const names = steps.map(([, name, literal = '']) => name ?? parseString(literal) ?? '');
  const missing = names.indexOf(attribute);
  const step = steps[missing];
  if (!step) return `… has ${spelled}`;
  const path = names.slice(missing);
  return `${expression.slice(0, root.length + step.index)} has ${path.every(isIdentifier) ? path.join('.') : spelled}`;
}

/** Policy text for use inside a message: on one line, shortened and in backticks. */
export function code(text: string): string {
  const line = text.replace(/\s*\n\s*/g, ' ');
  return `\`${escapeInvisible(line.length > LONGEST_EXPRESSION ? `${line.slice(0, LONGEST_EXPRESSION)}…` : line)}\``;
}
