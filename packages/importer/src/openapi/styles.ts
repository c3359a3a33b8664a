import type { Fields } from '@toolclad/config';
import { quoted } from '@toolclad/contract/internal';
import type { JsonObject } from '@toolclad/contract/internal';
import type { ArgumentDraft } from '../draft.ts';
import { Inexpressible, textIn } from '../loose.ts';

const STYLES = {
  path: ['simple', 'label', 'matrix'],
  header: ['simple'],
  query: ['form', 'spaceDelimited', 'pipeDelimited', 'deepObject'],
} as const;
const SEPARATORS: Readonly<Record<string, string>> = { spaceDelimited: ' ', pipeDelimited: '|' };

/** A form's fields have the styles of a query. */
export type Location = keyof typeof STYLES;

export interface Style {
  readonly style: (typeof STYLES)[Location][number];
  readonly explode: boolean;
}

export interface Styled extends ArgumentDraft {
  /** Stands before the placeholder in a path. */
  readonly lead: string;
  /** Whether it makes pairs whose keys repeat, or are not known. */
  readonly spreads: boolean;
}

/** The style of a parameter, or of the encoding of a form's field, with OpenAPI's defaults. */
export function styleOf({ style: written, explode }: JsonObject, location: Location): Style {
  // Documents often write `form` for a header or a path, and `simple` for a query, and mean the default.
  const isPlain = written === undefined || written === 'form' || written === 'simple';
  const style = isPlain ? STYLES[location][0] : STYLES[location].find((known) => known === written);
  if (!style) throw new Inexpressible(`its style is ${quoted(textIn(written))}`);
  return { style, explode: typeof explode === 'boolean' ? explode : (written ?? style) === 'form' };
}

/** Gives an argument the `separator` and `spread` that lay it out as OpenAPI's table of styles does. */
export function styled(name: string, { fields, notes }: ArgumentDraft, { style, explode }: Style): Styled {
  const [isList, isObject] = [fields.type === 'array', fields.type === 'object'];
  const key = style === 'matrix' ? `;${encodeURIComponent(name.toWellFormed())}=` : '';
  const lead = style === 'label' ? '.' : isObject && explode ? key.slice(0, 1) : key;
  const result = (layout: Fields, spreads = false): Styled => ({
    fields: { ...fields, ...layout },
    notes,
    lead,
    spreads,
  });
  if (!isList && !isObject) return result({});
  // A name such as `ids[]` has its brackets already.
  if (style === 'deepObject') return result(isList && name.endsWith('[]') ? {} : { spread: 'brackets' }, true);
  if (isNested(fields)) throw new Inexpressible('it holds nested data, for which its style has no form');
  if (!explode) return result({ separator: SEPARATORS[style] ?? ',' });
  const spread = isObject ? 'pairs' : undefined;
  const makesPairs = STYLES.query.some((known) => known === style);
  return makesPairs ? result({ spread }, true) : result({ separator: lead || ',', spread });
}

function isNested({ items }: Fields): boolean {
  return items === 'object' || items === 'json';
}
