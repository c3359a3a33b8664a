import { described, either, integer, jsonValue, lazy, list, record, table, text } from '@toolclad/config';
import type { Place, Shape, ValueOf } from '@toolclad/config';
import { isList } from '@toolclad/contract/internal';
import type { Argument } from '../sections/arguments.ts';
import type { Condition } from '../template/condition.ts';

export const RUNTIME_NAMES = ['_scan_id', '_evidence_dir', '_output_file'] as const;
export type RuntimeName = (typeof RUNTIME_NAMES)[number];

/** A piece of a template, with its placeholder resolved at load. No text is scanned again once values exist. */
export type Part =
  | { readonly kind: 'literal'; readonly text: string }
  | { readonly kind: 'argument'; readonly argument: Argument }
  | { readonly kind: 'runtime'; readonly name: RuntimeName }
  | { readonly kind: 'secret'; readonly name: string }
  | { readonly kind: 'unset' }
  | Fragment;

/** A mapping or conditionals: the entries of each branch whose condition holds. */
export interface Fragment {
  readonly kind: 'fragment';
  readonly branches: readonly Branch[];
  /** The argument of a mapping. While it is unset, so is the fragment. */
  readonly chosenBy?: Argument;
}

export interface Branch {
  readonly when: Condition;
  readonly items: readonly Item[];
}

export interface Entry {
  readonly parts: readonly Part[];
  readonly place: Place;
}

export type Item = Entry | { readonly group: readonly Item[] };

/** The compiled `[command]` section. */
export interface Command {
  readonly kind: 'command';
  /** Empty when there is an executor. */
  readonly items: readonly Item[];
  readonly executor?: string;
  readonly stdin?: readonly Part[];
  readonly cwd?: readonly Part[];
  readonly env: readonly (readonly [name: string, parts: readonly Part[]])[];
  readonly successExitCodes: readonly number[];
  /** The runtime's names that the command uses. */
  readonly uses: readonly RuntimeName[];
}

/** An entry, or an optional group of them. */
export type ExecItem = string | readonly ExecItem[];

const execItem: Shape<ExecItem> = lazy(() => either(isList, list(execItem), text), { type: ['string', 'array'] });

const conditional = table(
  {
    when: described(
      "Comparisons with == and !=, joined by `and` and `or`, such as port != 0 and mode == 'fast'. Values " +
        "compare as text, `and` binds tighter, and an unset argument equals both '' and 0.",
      text,
    ),
    template: described('The entries to add.', text),
  },
  { required: ['when', 'template'] },
);

export const commandShape = table({
  exec: described('The argv. A nested list is dropped whole when a value in it is unset.', list(execItem)),
  template: described('The argv as one line, split at load with shell-style quotes. exec wins over it.', text),
  executor: described(
    'A program that runs in place of exec or template. It gets TOOLCLAD_ARG_<NAME> (empty when unset, JSON ' +
      'for a list), TOOLCLAD_SCAN_ID, TOOLCLAD_OUTPUT_DIR and TOOLCLAD_EVIDENCE_DIR. A relative path starts at ' +
      'the project.',
    text,
  ),
  defaults: described("Further names for placeholders. An argument's own default wins.", record(jsonValue)),
  mappings: described(
    'For an enum or boolean argument, the flags that each value stands for, used as {_ARG} or {_ARG_flags}. ' +
      '{_scan_flags} is the mapping of scan_type.',
    record(record(text)),
  ),
  conditionals: described(
    'Entries that are added when a condition holds, used as {_NAME} or {_cond_NAME}. {_conditional_flags} is ' +
      'all of them.',
    record(conditional),
  ),
  stdin: described('A template for standard input, which is otherwise empty.', text),
  cwd: described(
    'The working directory, relative to the workspace. When it is set, path arguments are passed as absolute ' +
      'paths.',
    text,
  ),
  env: described(
    'Templates for environment variables. They may use {_secret:name}. One with an unset placeholder is left out.',
    record(text),
  ),
  success_exit_codes: described(
    'The exit codes that are a success. Default: [0].',
    list(integer({ minimum: 0, maximum: 255 })),
  ),
});

export type CommandData = ValueOf<typeof commandShape>;

/** The text of an entry that is nothing but the author's text. */
export function literalOf(item: Item | undefined): string | undefined {
  const parts = item && 'parts' in item ? item.parts : undefined;
  return parts?.every((part) => part.kind === 'literal') ? parts.map(({ text }) => text).join('') : undefined;
}

/** The arguments whose values a part can hold, through any branch. */
export function argumentsIn(part: Part): Argument[] {
  const inItem = (item: Item): Argument[] =>
    'group' in item ? item.group.flatMap(inItem) : item.parts.flatMap(argumentsIn);
  if (part.kind === 'fragment') return part.branches.flatMap(({ items }) => items.flatMap(inItem));
  return part.kind === 'argument' ? [part.argument] : [];
}

/** Whether these items open with an option, so that a value among them is taken as that option's. */
export function startsWithOption([first]: readonly Item[]): boolean {
  const part = first && 'parts' in first ? first.parts[0] : undefined;
  return part?.kind === 'literal' && part.text.startsWith('-') && literalOf(first) !== '--';
}

/** Whether a value of this argument could name a second target, which no scope check would see. */
export function couldBeTarget({ type, unscoped }: Argument): boolean {
  return type.freeText && !unscoped;
}
