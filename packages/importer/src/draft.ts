import { comment, document, section } from '@toolclad/config';
import type { Fields } from '@toolclad/config';
import { quoted } from '@toolclad/contract/internal';
import type { JsonValue } from '@toolclad/contract/internal';
import { compileManifest, TARGET_NAME } from '@toolclad/manifest/internal';
import { speaksOfAddress } from './addresses.ts';
import { attempt, Inexpressible, textIn } from './loose.ts';
import type { ImportedTool } from './report.ts';

const LARGEST_MANIFEST = 1024 * 1024;
const LONGEST_DESCRIPTION = 1000;
const TEXT_TYPES: readonly (JsonValue | undefined)[] = ['string', 'literal_text', 'url'];

/** The keys of an `[args.NAME]`, and what of its schema they do not say. */
export interface ArgumentDraft {
  readonly fields: Fields;
  readonly notes: readonly string[];
}

export type Effect = 'reads' | 'writes' | 'destroys';

/** A manifest that compiles without a warning. */
export type FinishedManifest = Omit<ImportedTool, 'path' | 'status'>;

/** What a tool's calls mean to a history. */
export interface Traits {
  readonly labels?: readonly string[];
  readonly sends?: false;
}

interface Outline {
  readonly name: string;
  readonly source: string;
  readonly description: string;
  readonly effect: Effect;
  readonly traits: Traits;
  /** Lines of the opening comment. */
  readonly preamble: readonly string[];
  readonly sections: Readonly<Record<string, Fields | undefined>>;
}

interface Declared {
  readonly name: string;
  readonly original: string;
  /** Such as `query parameter`. */
  readonly role: string;
  readonly fields: Fields;
}

/** The signs with which a service makes comparisons of one name, as in `SentOn<`. */
const SIGNS: Readonly<Record<string, string>> = {
  '<=': 'lte',
  '>=': 'gte',
  '<': 'lt',
  '>': 'gt',
  '!=': 'not',
  '!': 'not',
  '~': 'like',
};

/** Validation warns of a longer one. */
const LONGEST_NAME = 48;

/** Gathers the arguments of one manifest, and what could not be expressed. */
export class Draft {
  readonly #names = new Names();
  readonly #arguments: Declared[] = [];
  readonly #notes = new Set<string>();

  note(text: string): void {
    this.#notes.add(text);
  }

  /** The result of `work`. If there is none, a note says what is lacking, and why. */
  orNote<T>(lack: string, work: () => T): T | undefined {
    return attempt(work, (reason) => void this.note(`${lack}, as ${reason}`));
  }

  /** Declares a part of a request. One that cannot be expressed is left out, unless it is required. */
  orLeftOut<T>(subject: string, required: boolean, declare: () => T): T | undefined {
    if (!required) return this.orNote(`${subject} is left out`, declare);
    return attempt(declare, (reason) => {
      throw new Inexpressible(`it needs ${subject}, and ${reason}`);
    });
  }

  /** Gives the name under which the manifest knows the argument. */
  declare(original: string, role: string, { fields, notes }: ArgumentDraft): string {
    const wanted = argumentName(original);
    const rival = this.#arguments.find(({ name }) => name.toLowerCase() === wanted.toLowerCase());
    const name = this.#names.take(rival && rival.role !== role ? `${role.replace(/ .*/, '')}_${wanted}` : wanted);
    for (const note of notes) this.note(`${name}: ${note}`);
    const unscoped = TARGET_NAME.test(name) && !fields.allowed && TEXT_TYPES.includes(fields.items ?? fields.type);
    if (unscoped) this.note(`${name}: it is not checked against the scope; if it names a host, set scope_check`);
    this.#arguments.push({ name, original, role, fields: { ...fields, unscoped: unscoped || undefined } });
    return name;
  }

  /** Whether an argument seems to say where the tool connects. */
  get takesAddress(): boolean {
    return speaksOfAddress(this.#arguments);
  }

  /** Throws `Inexpressible` unless the manifest is faultless. */
  finish({ name, source, description, effect, traits, preamble, sections }: Outline): FinishedManifest {
    const notes = [...this.#notes];
    const remarks = notes.length === 0 ? [] : ['Not expressed:', ...notes.map((note) => `- ${note}`)];
    const { labels, sends } = traits;
    const output = labels ? { labels, ...sections.output } : sections.output;
    const text = document([
      [...preamble, ...remarks].map(comment).join('\n'),
      section(['tool'], {
        name,
        description: shortened(description) || source,
        ...controlsOf(effect),
        sends,
      }),
      ...argumentSections(this.#arguments),
      ...Object.entries({ ...sections, output }).map(([title, fields]) => (fields ? section([title], fields) : '')),
    ]);
    if (Buffer.byteLength(text) > LARGEST_MANIFEST) throw new Inexpressible('its manifest would be past 1 MiB');
    const [fault] = compileManifest({ path: name, text }).diagnostics;
    if (fault) throw new Inexpressible(`${fault.message}, in ${quoted(fault.excerpt)}`);
    return { name, source, read_only: effect === 'reads', notes, text };
  }
}

/** An argument that was renamed, or whose name resembles another's, says which one of the service's it is. */
function argumentSections(declared: readonly Declared[]): string[] {
  const stems = declared.map(({ original }) => snakeCase(original));
  return declared.map(({ name, original, role, fields }, index) => {
    const isClear = name === original && stems.filter((stem) => stem === stems[index]).length === 1;
    const description = `The ${role} "${shortened(original)}". ${textIn(fields.description)}`.trim();
    return section(['args', name], isClear ? fields : { ...fields, description });
  });
}

/** A model reads every description on every turn. */
export function shortened(text: string): string {
  const trimmed = text.trim();
  return trimmed.length > LONGEST_DESCRIPTION ? `${trimmed.slice(0, LONGEST_DESCRIPTION).toWellFormed()}…` : trimmed;
}

/** No write is `medium`: the generated policy would deny it outside a phase, and yet permit an approved deletion. */
function controlsOf(effect: Effect): Fields {
  if (effect === 'reads') return { risk_tier: 'low', read_only: true };
  return { risk_tier: effect === 'destroys' ? 'critical' : 'high', human_approval: true };
}

/** Hands out names, none of them twice. Letter case does not tell two apart, since it may not in a file's name. */
export class Names {
  readonly #taken = new Set<string>();
  readonly #counts = new Map<string, number>();

  take(wanted: string): string {
    let name = wanted.slice(0, LONGEST_NAME);
    const stem = name.toLowerCase();
    while (this.#taken.has(name.toLowerCase())) {
      const count = (this.#counts.get(stem) ?? 1) + 1;
      this.#counts.set(stem, count);
      name = `${wanted.slice(0, LONGEST_NAME - `_${count}`.length)}_${count}`;
    }
    this.#taken.add(name.toLowerCase());
    return name;
  }
}

/** `getHTTPStatus` and `Get HTTP status` both give `get_http_status`. It is empty for text with no Latin letter or digit. */
export function snakeCase(text: string): string {
  return text
    .slice(0, 4 * LONGEST_NAME)
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/g, '_')
    .replace(/[^A-Za-z\d]+/g, '_')
    .replace(/^_|_$/g, '')
    .toLowerCase();
}

function argumentName(original: string): string {
  if (/^[A-Za-z]\w*$/.test(original)) return original;
  const name = snakeCase(original.replace(/[<>!]=?|~/g, (sign) => ` ${SIGNS[sign]} `));
  return /^[a-z]/.test(name) ? name : `arg${name && '_'}${name}`;
}

/** `symbi_` is the prefix of the built-in tools. */
export function unreserved(toolName: string): string {
  return toolName.startsWith('symbi_') ? `tool_${toolName}` : toolName;
}
