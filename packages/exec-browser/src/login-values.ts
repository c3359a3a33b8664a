import { reflectionScanner } from '@toolclad/secrets';

const HIDDEN = '***';
const ENTITIES: Readonly<Record<string, string>> = { '&': 'amp', '"': 'quot', '<': 'lt', '>': 'gt', '\u00a0': 'nbsp' };
const [WORD_START, WORD_END] = [String.raw`(?:(?<![\p{L}\d])|(?<=%[\da-f]{2}))`, String.raw`(?![\p{L}\d])`];
/** What a page may put between the letters of a value. */
const [TAGS, TAGS_OR_SPACE] = ['(?:<[^<>]*>)*', String.raw`(?:\s|<[^<>]*>)*`];
/** Passes for a tag, and is in no password. */
export const JOINT = '<\0>';
/** The browser fills these in, so a short username in one is chance. */
const OWN_HEADER = /^(accept|content-type|origin|sec-|upgrade-|user-agent)/i;

interface Value {
  readonly pattern: RegExp;
  /** Those of the logins that have it. */
  readonly origins: Set<string>;
  readonly isUsername: boolean;
}

/** What a session has filled in from its logins. None of it is shown, or sent to another origin. */
export class LoginValues {
  readonly #values = new Map<string, Value>();
  readonly #passwords: string[] = [];

  get isEmpty(): boolean {
    return this.#values.size === 0;
  }

  /** A username or a code counts only as a whole word, since it is short enough to be part of others. */
  add(text: string, field: string, origin: string): void {
    if (text.trim() === '') return;
    const spelt = Array.from(text.trim().replace(/\s+/g, ' '), spellingsOf).join(
      field === 'password' ? TAGS_OR_SPACE : TAGS,
    );
    const pattern = new RegExp(field === 'password' ? spelt : WORD_START + spelt + WORD_END, 'giu');
    const value = this.#values.get(`${field} ${text}`) ?? {
      pattern,
      origins: new Set(),
      isUsername: field === 'username',
    };
    this.#values.set(`${field} ${text}`, value);
    value.origins.add(origin);
    if (field === 'password' && !this.#passwords.includes(text)) this.#passwords.push(text);
  }

  hide(text: string, standIn: (found: string) => string = () => HIDDEN): string {
    // A password may contain the username, and would not be found once that is gone.
    const values = [...this.#values.values()].sort((a, b) => Number(a.isUsername) - Number(b.isUsername));
    return values.reduce((rest, { pattern }) => rest.replace(pattern, standIn), text);
  }

  /** The start of a text. Values are hidden first, since a part of one would not be recognised. */
  cut(text: string, length: number): string {
    const hidden = this.hide(text);
    return this.areDisguisedIn(Buffer.from(hidden)) ? HIDDEN : hidden.slice(0, length).toWellFormed();
  }

  /** Hides only a password that stands in a URL or a form with a delimiter of theirs in it. */
  hideUnencoded(text: string): string {
    return this.hide(text, (found) => (this.#isBrokenByParsing(found) ? HIDDEN : found));
  }

  #isBrokenByParsing(found: string): boolean {
    return /[&=#]/.test(found) || (/[+%]/.test(found) && this.#passwords.includes(found));
  }

  /** Whether a password is there in some form that `hide` does not know, such as base64. */
  areDisguisedIn(bytes: Uint8Array): boolean {
    return !this.isEmpty && this.scanner().sees(bytes);
  }

  /** Whether a password runs across a `JOINT`. Its parts could then be read one by one, and none be recognised. */
  areSplitIn(pieces: string): boolean {
    const passwords = [...this.#values].filter(([key]) => key.startsWith('password '));
    return passwords.some(([, { pattern }]) => pieces.match(pattern)?.some((found) => found.includes(JOINT)));
  }

  scanner(): ReturnType<typeof reflectionScanner> {
    return reflectionScanner(this.#passwords);
  }

  /** Whether a request takes one to an origin that is not its own. A body that is `undefined` could not be read. */
  escapeIn(url: string, headers: Readonly<Record<string, string>>, body: Buffer | undefined): boolean {
    const { origin } = new URL(url);
    const foreign = [...this.#values].filter(([, { origins }]) => !origins.has(origin));
    // A site that was told who has signed in may say so to itself.
    const isToItself = URL.parse(headers.Referer ?? '')?.origin === origin;
    const guarded = foreign.filter(([, { isUsername }]) => !(isUsername && isToItself));
    if (guarded.length === 0) return false;
    if (!body) return true;
    const told = Object.entries(headers).flatMap(([name, value]) => (OWN_HEADER.test(name) ? [] : value));
    const said = [...[url, ...told].map((text) => text.replace(/^https?:\/\/[^/]*/, '')), body.toString()].join('\n');
    const passwords = this.#passwords.filter((text) => guarded.some(([key]) => key === `password ${text}`));
    return (
      guarded.some(([, { pattern }]) => said.search(pattern) >= 0) ||
      reflectionScanner(passwords).sees(Buffer.from([url, ...Object.values(headers), said].join('\n')))
    );
  }
}

/** A pattern for one character: as it is, in a URL, in HTML and in JSON. */
function spellingsOf(character: string): string {
  const plain = `\\u{${character.codePointAt(0)?.toString(16)}}`;
  if (/[a-z\d]/i.test(character)) return plain;
  if (character === ' ') return String.raw`(?:\s|\+|%(?:25)?20|&nbsp;)+`;
  const escaped = Buffer.from(character).toString('hex').replace(/../g, '%(?:25)?$&');
  const [entity, code] = [ENTITIES[character], character.codePointAt(0) ?? 0];
  // How a form is sent from a page that is not in UTF-8.
  const legacy = code < 128 ? '' : `${code < 256 ? `%${code.toString(16)}|` : ''}%26%23${code}%3b|`;
  return `(?:${escaped}|${legacy}${entity ? `&${entity};|` : ''}\\\\?${plain})`;
}
