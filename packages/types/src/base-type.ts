import { canonicalJson, ToolCladError } from '@toolclad/contract/internal';
import type { JsonObject, JsonValue, Parameter } from '@toolclad/contract/internal';
import { plainDecimal } from './constraints.ts';
import type { Rules } from './constraints.ts';

/** Where a `path` argument may lead. Every location here is absolute, with its links resolved. */
export interface PathRules {
  readonly workspace: string;
  /** The state directory and the credential stores. A path may be neither in nor above one. */
  readonly secret: readonly string[];
  /** What the tool cannot read even through a directory above it, so a path may only not be in one. */
  readonly hidden?: readonly string[];
  /** Files and directories that this tool must not change, so a path may not be in one. */
  readonly readOnly: readonly string[];
  /** @internal A path that ends in a link names the link itself, as it must for a tool that moves or deletes it. */
  readonly namesLinks?: boolean;
}

/** A built-in type. Patterns, `allowed`, lengths and bounds are applied to what it returns. */
export interface BaseType {
  readonly kind: Parameter['kind'];
  readonly jsonSchema: JsonObject;
  /** Throws through `reject`. Without `paths`, a path is checked only as text. */
  normalise(value: unknown, rules: Rules, paths: PathRules | undefined): JsonValue;
  /** Whether the value is whatever the caller writes, rather than something with a grammar. */
  readonly freeText?: boolean;
  /** Whether empty text is a value even in a command, and not a way to leave the argument out. */
  readonly keepsEmpty?: boolean;
  readonly alwaysScoped?: boolean;
  readonly isPath?: boolean;
}

/** Refuses a value. `rule` follows the argument's name in the message, and never quotes the value: it may be sensitive. */
export function reject(rule: string, hint = 'Correct the value and call again.'): never {
  throw new ToolCladError({ code: 'invalid_argument', message: rule, hint });
}

/** A normalised value as it stands in a command, and as conditions compare it. */
export function canonicalText(value: JsonValue, kind: Parameter['kind']): string {
  if (kind === 'json') return canonicalJson(value);
  if (typeof value === 'number') return plainDecimal(value);
  return typeof value === 'string' ? value : canonicalJson(value);
}
