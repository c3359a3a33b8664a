import { ToolCladError } from '@toolclad/contract/internal';
import type { Assignment, Problem } from '@toolclad/contract/internal';
import { BLANK_PAGE_STATE, urlVerdict } from '@toolclad/manifest/internal';
import type { Browser, PageState, Surroundings } from '@toolclad/manifest/internal';
import { openEgressProxy } from '@toolclad/net';
import type { EgressRules } from '@toolclad/net';
import type { Driver } from '@toolclad/sessions';
import type { Client } from 'chrome-remote-interface';
import type { Protocol } from 'devtools-protocol';
import { Dialogs } from './boundary/dialogs.ts';
import { egressRules, websocketRules } from './boundary/egress.ts';
import { Guard } from './boundary/guard.ts';
import { endpointOf, Incidents } from './boundary/incidents.ts';
import type { IncidentNote } from './boundary/incidents.ts';
import { Connection, liveClient } from './chromium/connection.ts';
import type { Channel } from './chromium/connection.ts';
import { findBrowser } from './chromium/executable.ts';
import { launchChromium, NO_BYPASS } from './chromium/launch.ts';
import { glance, within } from './deadline.ts';
import { Downloads } from './downloads.ts';
import type { KeptCookies } from './kept-cookies.ts';
import { LoginValues } from './login-values.ts';
import { Passwords } from './passwords.ts';
import { Tabs } from './tabs/tabs.ts';

const GOODBYE_MS = 1000;
const ENDED: Problem = {
  code: 'session_ended',
  message: 'the browser session has ended',
  hint: 'The next command starts a new one.',
};

export interface PageView {
  readonly url: string;
  readonly title: string;
  readonly domain: string;
  readonly state: PageState;
}

interface DriverOptions {
  readonly surroundings: Surroundings;
  readonly run: Pick<Assignment, 'agent'>;
  /** Present where cookies outlast the run. */
  readonly kept?: KeptCookies;
  /** A person drives it, so only the scope holds. */
  readonly byHand?: boolean;
  readonly journal: IncidentNote;
  readonly onLost: () => void;
}

/** One browser of one session, with the boundary around it. */
export class BrowserDriver implements Driver {
  readonly rules: Browser;
  readonly incidents: Incidents;
  readonly guard: Guard;
  readonly dialogs: Dialogs;
  readonly passwords = new Passwords();
  readonly logins = new LoginValues();
  /** How a form shows each file that was handed to a page, by its name. */
  readonly uploads = new Map<string, string>();
  /** Present once it has started. */
  downloads: Downloads | undefined;
  /** The page as it was last seen. */
  view: PageView = { url: 'about:blank', title: '', domain: '', state: BLANK_PAGE_STATE };
  readonly #options: DriverOptions;
  readonly #closing = new AbortController();
  readonly #held: (() => unknown)[] = [];
  #connection: Connection | undefined;
  #contextId: string | undefined;
  #scratch = '';
  #tabs: Tabs | undefined;

  constructor(rules: Browser, options: DriverOptions) {
    this.rules = rules;
    this.#options = options;
    this.incidents = new Incidents(options.journal, (text) => this.logins.hide(text));
    this.guard = new Guard({ ...rules, byHand: options.byHand }, this.incidents, this.logins);
    this.dialogs = new Dialogs(
      this.guard,
      this.incidents,
      options.byHand ? 'person' : rules.answersDialogs ? 'agent' : 'nobody',
    );
  }

  get state(): string {
    return this.#tabs ? this.view.domain || 'blank' : 'starting';
  }

  get surroundings(): Surroundings {
    return this.#options.surroundings;
  }

  get tabs(): Tabs {
    if (!this.#tabs) throw new ToolCladError(ENDED);
    return this.#tabs;
  }

  /** Rejects soon after `close`, whatever step it has reached. */
  async start(): Promise<void> {
    const { rules, guard, incidents, dialogs } = this;
    const reaching = rules.endpoint === undefined ? this.#launch() : liveClient(rules.endpoint, this.#closing.signal);
    const opening = reaching.then((client) => new Connection(client, this.#options.onLost));
    const connection = await this.#hold(opening, (opened) =>
      within(GOODBYE_MS, opened.close(new ToolCladError(ENDED))),
    );
    this.#connection = connection;
    const { browser } = connection;

    const browserContextId = rules.endpoint === undefined ? await this.#openContext(browser) : undefined;
    this.#contextId = browserContextId;
    const tabs = new Tabs(connection, { guard, dialogs, browserContextId, mayRead: (href) => this.mayRead(href) });
    this.downloads = new Downloads(browser, browserContextId, this.#scratch, (url) => {
      if (this.mayRead(url) || browserContextId) incidents.block('GET', url, 'download');
    });
    await Promise.all([this.downloads.refuse(), this.#restore(browser)]);
    await tabs.start();
    await tabs.ensure();
    this.#tabs = tabs;
  }

  /** An empty tab and an error page are nobody's. */
  mayRead(url: string): boolean {
    return /^($|about:blank|chrome-error:)/.test(url) || !urlVerdict(this.rules.scope, url.replace(/^blob:/, '')).fault;
  }

  async cookies(): Promise<Protocol.Network.Cookie[]> {
    const browserContextId = this.#contextId;
    return (await this.#connection?.browser.send('Storage.getCookies', { browserContextId }))?.cookies ?? [];
  }

  async keepCookies(): Promise<void> {
    await this.#options.kept?.save(await this.cookies());
  }

  async reveal(secret: string): Promise<string> {
    const { surroundings, run } = this.#options;
    return (await surroundings.secrets.reveal([[{ secret }]], { run, signal: this.#closing.signal })).secret(secret);
  }

  /** Fails whatever is waiting for the browser. */
  halt(reason: Error): void {
    this.#connection?.halt(reason);
  }

  async close(): Promise<void> {
    this.#closing.abort();
    // A page may have been given a new cookie since the last command.
    if (this.#tabs) await glance(this.keepCookies());
    this.halt(new ToolCladError(ENDED));
    // The browser goes first, so that no page runs on unguarded.
    for (const release of this.#held.splice(0)) await release();
    this.incidents.close();
  }

  /** Gives the id of a context whose every connection goes through a proxy of ours. */
  async #openContext(browser: Channel): Promise<string> {
    const { rules, incidents } = this;
    const open = (egress: EgressRules): ReturnType<typeof openEgressProxy> =>
      this.#hold(openEgressProxy({ ...egress, uplink: this.surroundings.uplink }), (opened) => opened.close());
    const pages = await open(egressRules(rules.scope, incidents));
    const guardsLogins = Object.keys(rules.logins).length > 0 && !this.#options.byHand;
    const sockets = guardsLogins ? await open(websocketRules(rules, incidents)) : pages;
    this.guard.hangUp = (href) => [pages, sockets].forEach((proxy) => proxy.hangUp(endpointOf(href) ?? ''));
    // Chromium gives a WebSocket the proxy that is named for `socks`.
    const proxyServer = `http=${pages.url};https=${pages.url};socks=${sockets.url}`;
    const made = await browser.send('Target.createBrowserContext', { proxyServer, proxyBypassList: NO_BYPASS });
    return made.browserContextId;
  }

  /** A site may show a login's values in a run that has not filled them in, so they are hidden from the start. */
  async #restore(browser: Channel): Promise<void> {
    const cookies = this.#options.kept?.load() ?? [];
    if (cookies.length > 0) await browser.send('Storage.setCookies', { cookies, browserContextId: this.#contextId });
    for (const { origin, secrets } of Object.values(this.rules.logins))
      for (const field of ['username', 'password'] as const) {
        const secret = secrets[field];
        if (secret !== undefined) this.logins.add(await this.reveal(secret), field, origin);
      }
  }

  /** Pages live in a context with a proxy of its own. The rest is Chromium calling home, and its proxy refuses all. */
  async #launch(): Promise<Client> {
    const { projectDir, sandbox, uplink } = this.surroundings;
    const path = findBrowser(this.rules, projectDir);
    const deadEnd = await openEgressProxy({ reach: () => undefined });
    const launching = launchChromium(sandbox, path, deadEnd.url, this.rules.headless, uplink?.roots);
    const launched = launching.catch(() => undefined);
    const stop = (): Promise<void> => launched.then((chromium) => chromium?.stop()).finally(() => deadEnd.close());
    await this.#hold(Promise.resolve(), stop);
    const { client, scratch } = await launching;
    this.#scratch = scratch;
    return client;
  }

  /** Keeps something until `close`, which may have come while it was being made. */
  async #hold<T>(making: Promise<T>, release: (made: T) => unknown): Promise<T> {
    const made = await making;
    if (!this.#closing.signal.aborted) {
      this.#held.push(() => release(made));
      return made;
    }
    await release(made);
    throw new ToolCladError(ENDED);
  }
}
