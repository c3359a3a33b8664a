import { urlVerdict } from '@toolclad/manifest/internal';
import type { Browser } from '@toolclad/manifest/internal';
import type { Protocol } from 'devtools-protocol';
import type { Channel } from '../chromium/connection.ts';
import type { LoginValues } from '../login-values.ts';
import { formIn, isSubmissionOf, URL_ENCODED } from './form-match.ts';
import type { Form, SentRequest } from './form-match.ts';
import { HeldRequests } from './held.ts';
import type { HeldRequest } from './held.ts';
import type { BlockReason, Incidents } from './incidents.ts';
import type { Oversight } from './oversight.ts';

const MOST_ANNOUNCED = 1000;
const SAFE_METHODS = ['GET', 'HEAD', 'OPTIONS'];
/** These never leave the browser, and are what its own viewers are made of. */
const INTERNAL = /^(blob|data|chrome|chrome-extension|chrome-untrusted|devtools):/;

type Rules = Pick<Browser, 'scope' | 'allowedMethods'> & { readonly byHand?: boolean };
type Paused = Protocol.Fetch.RequestPausedEvent;

/** The inner boundary. It sees requests, also inside HTTPS, and so decides on methods and forms as well as hosts. */
export class Guard {
  /** What the command that is running wants to know, and may decide. */
  watcher: Oversight | undefined;
  /** The one submission that may leave. It is taken away as it does. */
  admitted: Form | undefined;
  submitCount = 0;
  /** The id on the network of the last form, if a script sent it. */
  sentByScript: string | undefined;
  readonly held: HeldRequests;
  /** Ends the open connections to a URL's server. Absent in live mode, where they are not ours. */
  hangUp: ((url: string) => void) | undefined;
  readonly #rules: Rules;
  readonly #incidents: Incidents;
  readonly #logins: LoginValues;
  /** A form's GET looks like a link's, but its page announces it first. */
  readonly #announced = new Set<string>();
  /** The id of the request that sent the last form. */
  #submitted: string | undefined;
  readonly #doubts = new Map<string, Promise<unknown>>();

  constructor(rules: Rules, incidents: Incidents, logins: LoginValues) {
    this.held = new HeldRequests(incidents);
    this.#logins = logins;
    this.#rules = rules;
    this.#incidents = incidents;
  }

  /** Decides on every request of a target, or on the browser's channel, of all targets. */
  async intercept(channel: Channel, onPage: (frameId: string, blocked: boolean) => void): Promise<void> {
    const decide = (paused: Paused): void => {
      const { requestId, request, frameId, resourceType } = paused;
      const reason = this.#refusalOf(paused);
      if (reason === 'method' && this.#holds(channel, paused)) return;
      const isPage = resourceType === 'Document';
      // An aborted navigation leaves the page as it was, where any other failure would show an error page.
      if (reason) channel.post('Fetch.failRequest', { requestId, errorReason: isPage ? 'Aborted' : 'BlockedByClient' });
      else channel.post('Fetch.continueRequest', { requestId });
      if (reason) this.#incidents.block(request.method, wholeUrl(request), reason);
      if (reason && isPage) this.watcher?.onBlockedPage(request.url, frameId, reason);
      if (isPage) onPage(frameId, reason !== undefined);
    };
    channel.on('Fetch.requestPaused', (paused) => {
      const doubt = this.#doubts.get(paused.request.url);
      if (doubt) void doubt.then(() => decide(paused));
      else decide(paused);
    });
    channel.on('Fetch.authRequired', ({ requestId }) =>
      channel.post('Fetch.continueWithAuth', { requestId, authChallengeResponse: { response: 'CancelAuth' } }),
    );
    await channel.request('Fetch.enable', { patterns: [{ urlPattern: '*' }], handleAuthRequests: true });
  }

  /** Lets a held request leave. It rejects if its page has given it up. */
  async release(id: string, { channel, paused }: HeldRequest): Promise<void> {
    this.held.take(id);
    this.#submitted = paused.requestId;
    await channel.send('Fetch.continueRequest', { requestId: paused.requestId });
    this.submitCount += 1;
    if (this.watcher) this.watcher.hadEffect = true;
  }

  /** Says whether the next request for this page will come from a form. */
  announce(href: string, byForm: boolean): void {
    const url = href.replace(/#.*/s, '');
    this.#announced.delete(url);
    if (byForm) this.#announced.add(url);
    const [oldest = ''] = this.#announced;
    if (this.#announced.size > MOST_ANNOUNCED) this.#announced.delete(oldest);
  }

  /** For a request that may come from a form, and counts as that unless `isLink` says otherwise. It never rejects. */
  suspect(href: string, isLink: Promise<boolean>): void {
    const url = href.replace(/#.*/s, '');
    this.#doubts.set(
      url,
      isLink.then((link) => {
        this.#doubts.delete(url);
        this.announce(url, !link);
      }),
    );
  }

  #refusalOf(paused: Paused): BlockReason | undefined {
    const { requestId, request, resourceType, frameId, redirectedRequestId, networkId } = paused;
    const { url, method } = request;
    if (INTERNAL.test(url)) return undefined;
    const { fault } = urlVerdict(this.#rules.scope, url);
    if (fault || this.#rules.byHand) return fault;
    if (!this.#logins.isEmpty && this.#logins.escapeIn(wholeUrl(request), request.headers, bodyOf(request)))
      return 'login';

    const isPage = resourceType === 'Document';
    // A 307 or a 308 sends the same request on. Any other redirect has made it a GET.
    if (method !== 'GET' && redirectedRequestId !== undefined && redirectedRequestId === this.#submitted) {
      if (this.watcher?.permits(url, undefined) !== true) return 'policy';
      this.#submitted = requestId;
      if (isPage) this.hangUp?.(url);
      return undefined;
    }
    const submits = isPage && (method !== 'GET' || (redirectedRequestId === undefined && this.#announced.has(url)));
    // A page may send its form by script, which is as good if it is the same.
    const approved = this.admitted && (isPage || method !== 'GET') && isSubmissionOf(this.admitted, sent(request));
    if (!approved && submits) return 'form_submission';
    if (!approved && !isPage && !this.#allows(request)) return 'method';
    if ((isPage || approved) && this.watcher?.permits(url, approved ? undefined : frameId) === false) return 'policy';

    if (approved) {
      [this.admitted, this.#submitted, this.sentByScript] = [undefined, requestId, isPage ? undefined : networkId];
      this.submitCount += 1;
      // Chromium sends a request again if a connection that it had kept open drops, but not if a new one does.
      // A page that sends its form by script stays, and needs its connections.
      if (isPage) this.hangUp?.(url);
    }
    if (this.watcher && (approved || !SAFE_METHODS.includes(method))) this.watcher.hadEffect = true;
    return undefined;
  }

  /** A preflight is as good as the request that it asks about, which is judged in its turn. */
  #allows(request: Paused['request']): boolean {
    const asked = request.method === 'OPTIONS' ? header(request, 'access-control-request-method') : undefined;
    const isForHeld = asked !== undefined && this.watcher?.holds === true;
    return isForHeld || this.#rules.allowedMethods.includes(asked ?? request.method);
  }

  /** Only what a command has set off is held, so a page's pings at other times are blocked at once. */
  #holds(channel: Channel, paused: Paused): boolean {
    const { request, resourceType } = paused;
    if (!this.watcher?.holds || !/^(XHR|Fetch)$/.test(resourceType)) return false;
    const form = bodyOf(request) && formIn(this.#withoutRawPasswords(request));
    return form !== undefined && this.held.add({ form, paused, channel });
  }

  /** A script may not encode a password. Parsing would then cut it at an `&` or a `#`, into parts that nobody knows. */
  #withoutRawPasswords(request: Paused['request']): SentRequest {
    const { body, ...rest } = sent(request);
    const [text, hide] = [body.toString(), (each: string): string => this.#logins.hideUnencoded(each)];
    return {
      ...rest,
      url: hide(wholeUrl(request)).replace(/#.*/s, ''),
      body: URL_ENCODED.test(rest.contentType) && hide(text) !== text ? Buffer.from(hide(text)) : body,
    };
  }
}

function wholeUrl({ url, urlFragment = '' }: Paused['request']): string {
  return url + urlFragment;
}

function sent(request: Paused['request']): SentRequest {
  const { method, url } = request;
  const body = bodyOf(request);
  // With no type, it matches no form.
  return { method, url, body: body ?? Buffer.alloc(0), contentType: (body && header(request, 'content-type')) ?? '' };
}

/** The browser does not show all of every body, such as a stream. */
function bodyOf({ hasPostData, postDataEntries: entries = [] }: Paused['request']): Buffer | undefined {
  const isWhole = entries.every(({ bytes }) => bytes !== undefined) && (entries.length > 0 || !hasPostData);
  return isWhole ? Buffer.concat(entries.map(({ bytes = '' }) => Buffer.from(bytes, 'base64'))) : undefined;
}

function header({ headers }: Paused['request'], name: string): string | undefined {
  return Object.entries(headers).find(([key]) => key.toLowerCase() === name)?.[1];
}
