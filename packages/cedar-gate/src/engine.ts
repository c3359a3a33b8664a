import { createRequire } from 'node:module';
import { setFlagsFromString } from 'node:v8';
import { orUndefined } from '@toolclad/contract/internal';
import { relevantTo } from './relevance.ts';
import type { Question } from './relevance.ts';
import type * as CedarWasm from '@cedar-policy/cedar-wasm/nodejs';

type Cedar = typeof CedarWasm;

export type Answer = CedarWasm.AuthorizationAnswer;

const MOST_REMEMBERED = 500;
const LONGEST_REMEMBERED = 2000;

/** Policies that Cedar holds in parsed form. It names each by its number in `texts`. */
export interface Program {
  readonly key: string;
  readonly texts: ReadonlyMap<number, string>;
  /** Earlier answers, by all that these policies can read of their questions. */
  readonly answers: Map<string, Answer>;
  relevant?: (question: Question) => Question;
}

interface Instance {
  readonly cedar: Cedar;
  /** The keys of the programs that this instance has parsed. */
  readonly parsed: Set<string>;
}

let current: Instance | undefined;
let programCount = 0;

/** Cedar cannot drop a parsed set, so one that a reload has left behind is overwritten with nothing. */
const abandoned = new FinalizationRegistry<string>((key) => {
  // After a throw the instance is gone, and its memory with it.
  if (current?.parsed.delete(key)) orUndefined(() => withCedar(({ cedar }) => cedar.preparsePolicySet(key, {})));
});

/** Parses policies once, for many decisions. Gives nothing if Cedar refuses any of them, and may throw. */
export function compile(texts: Iterable<readonly [number, string]>): Program | undefined {
  const program = { key: String(programCount++), texts: new Map(texts), answers: new Map<string, Answer>() };
  abandoned.register(program, program.key);
  return withCedar((instance) => ensureParsed(instance, program)) ? program : undefined;
}

/** May throw. */
export function authorize(program: Program, question: Question): Answer {
  const { answers, texts } = program;
  const relevant = (program.relevant ??= relevantTo([...texts.values()]))(question);
  const key = JSON.stringify(relevant);
  const answer = answers.get(key) ?? ask(program, relevant);
  // An error lists the attributes that there are, so it comes from the whole question.
  if (answer.type !== 'success' || answer.response.diagnostics.errors.length > 0) return ask(program, question);
  if (answers.size >= MOST_REMEMBERED) answers.clear();
  if (key.length <= LONGEST_REMEMBERED) answers.set(key, answer);
  return answer;
}

function ask(program: Program, question: Question): Answer {
  return withCedar((instance) => {
    ensureParsed(instance, program);
    return instance.cedar.statefulIsAuthorized({ ...question, preparsedPolicySetId: program.key });
  });
}

/** May throw. */
export function parseErrors(text: string): CedarWasm.DetailedError[] {
  const answer = withCedar(({ cedar }) => cedar.checkParsePolicySet({ staticPolicies: text }));
  return answer.type === 'failure' ? answer.errors.flatMap((error) => [error, ...(error.related ?? [])]) : [];
}

/** What Cedar's strict validator finds in one policy. May throw. */
export function validationErrors(text: string, schema: string): CedarWasm.DetailedError[] {
  const answer = withCedar(({ cedar }) => cedar.validate({ schema, policies: { staticPolicies: text } }));
  if (answer.type === 'failure') throw new Error(`Cedar could not validate: ${answer.errors[0]?.message}`);
  return answer.validationErrors.map(({ error }) => error);
}

/** Loads Cedar now, so that a broken installation is not mistaken for a broken policy. */
export function startCedar(): void {
  current ??= freshInstance();
}

/** A throw leaves the wasm's stack and heap in an unknown state, so the instance is never used again. */
function withCedar<T>(use: (instance: Instance) => T): T {
  current ??= freshInstance();
  try {
    return use(current);
  } catch (error) {
    current = undefined;
    throw error;
  }
}

function ensureParsed({ cedar, parsed }: Instance, { key, texts }: Program): boolean {
  if (parsed.has(key)) return true;
  const answer = cedar.preparsePolicySet(key, { staticPolicies: Object.fromEntries(texts) });
  if (answer.type === 'success') parsed.add(key);
  return answer.type === 'success';
}

/** Going through `createRequire` keeps the wasm out of bundles, and lets its module be evaluated again. */
function freshInstance(): Instance {
  // Node 20 aborts if it deoptimises such a call while it runs, as it does after some thousands of decisions.
  setFlagsFromString('--no-turbo-inline-js-wasm-calls');
  const load = createRequire(import.meta.url);
  const path = load.resolve('@cedar-policy/cedar-wasm/nodejs');
  Reflect.deleteProperty(load.cache, path);
  return { cedar: load(path) as Cedar, parsed: new Set() };
}
