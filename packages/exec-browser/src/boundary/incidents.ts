import type { ScopeFault } from '@toolclad/manifest/internal';
import { portOf } from '@toolclad/net';

const MOST_REPORTED = 50;
const MOST_JOURNALED = 1000;
const LONGEST_URL = 200;
const LONGEST_MESSAGE = 300;

export type BlockReason = ScopeFault | 'method' | 'form_submission' | 'download' | 'policy' | 'login';
export type Blocked = {
  readonly method: string;
  readonly url: string;
  readonly reason: BlockReason | 'not_in_websocket_origins';
};
type Dialog = { readonly type: string; readonly message: string };

export type IncidentNote = (
  ...event: ['BrowserRequestBlocked', Blocked] | ['BrowserRequestsUnrecorded', { count: number }]
) => void;

type IncidentReport = {
  readonly blocked_requests?: readonly Blocked[];
  readonly dialogs?: readonly Dialog[];
  /** How many more of either there were. */
  readonly unreported?: number;
};

/** What a page tried since the last result. A page can try without end, so both results and the journal are bounded. */
export class Incidents {
  /** The last connection that was in scope and could not be made. The browser itself says only that its proxy failed. */
  unreachable: { readonly endpoint: string; readonly reason: string; readonly hint?: string } | undefined;
  /** Takes the values of logins out of a text. */
  readonly hide: (text: string) => string;
  readonly #journal: IncidentNote;
  readonly #blocked = new Map<string, Blocked>();
  #dialogs: Dialog[] = [];
  #unreported = 0;
  #total = 0;

  constructor(journal: IncidentNote, hide: (text: string) => string = String) {
    this.hide = hide;
    this.#journal = journal;
  }

  block(method: string, href: string, reason: Blocked['reason']): void {
    // A query or a user name may hold a password.
    const url = this.hide(href)
      .replace(/[?#].*/s, '')
      .replace(/\/\/[^/]*@/, '//')
      .slice(0, LONGEST_URL)
      .toWellFormed();
    const blocked = { method: method.slice(0, 16), url, reason };
    const key = JSON.stringify(blocked);
    if (this.#blocked.has(key)) return;
    if (this.#blocked.size < MOST_REPORTED) this.#blocked.set(key, blocked);
    else this.#unreported += 1;
    if (++this.#total <= MOST_JOURNALED) this.#journal('BrowserRequestBlocked', blocked);
  }

  has(reason: BlockReason): boolean {
    return [...this.#blocked.values()].some((blocked) => blocked.reason === reason);
  }

  dismiss(type: string, message: string): void {
    if (this.#dialogs.length < MOST_REPORTED / 5)
      this.#dialogs.push({ type, message: this.hide(message).slice(0, LONGEST_MESSAGE).toWellFormed() });
    else this.#unreported += 1;
  }

  drain(): IncidentReport {
    // The browser connects ahead of a request, and the request says more.
    const all = [...this.#blocked.values()];
    const endpoints = new Set(all.map(({ url }) => endpointOf(url)));
    const report = {
      ...(this.#blocked.size > 0 && {
        blocked_requests: all.filter(({ method, url }) => method !== 'CONNECT' || !endpoints.has(url)),
      }),
      ...(this.#dialogs.length > 0 && { dialogs: this.#dialogs }),
      ...(this.#unreported > 0 && { unreported: this.#unreported }),
    };
    this.#blocked.clear();
    [this.#dialogs, this.#unreported] = [[], 0];
    return report;
  }

  /** Journals how many blocked requests got no record of their own. */
  close(): void {
    if (this.#total > MOST_JOURNALED)
      this.#journal('BrowserRequestsUnrecorded', { count: this.#total - MOST_JOURNALED });
  }
}

/** The host and port of an http or https URL. */
export function endpointOf(href: string): string | undefined {
  const url = /^https?:\/\//.test(href) ? URL.parse(href) : null;
  return url ? `${url.hostname}:${portOf(url.href)}` : undefined;
}
