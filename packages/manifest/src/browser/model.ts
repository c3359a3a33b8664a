import { choice, described, flag, list, positive, record, table, text } from '@toolclad/config';
import type { ValueOf } from '@toolclad/config';
import type { JsonObject } from '@toolclad/contract/internal';
import { commandFields, lifetimeFields } from '../stateful.ts';
import type { Lifetime } from '../stateful.ts';
import { loginShape } from './logins.ts';
import type { BrowserLogin } from './logins.ts';
import type { BrowserScope } from './scope.ts';

const EXTRACT_MODES = ['accessibility_tree', 'html', 'text'] as const;
export type ExtractMode = (typeof EXTRACT_MODES)[number];

export type PageState = {
  readonly has_forms: boolean;
  readonly is_authenticated: boolean;
  readonly page_loaded: boolean;
  readonly tab_count: number;
};

/** The state of a browser that has just been launched. */
export const BLANK_PAGE_STATE: PageState = {
  has_forms: false,
  is_authenticated: false,
  page_loaded: false,
  tab_count: 1,
};

/** The compiled `[browser]` section. */
export interface Browser extends Lifetime {
  readonly kind: 'browser';
  /** The origin of a running browser's debugging port. Absent, a browser is launched. */
  readonly endpoint?: string;
  readonly headless: boolean;
  readonly executable?: string;
  readonly extractMode: ExtractMode;
  readonly scope: BrowserScope;
  readonly allowedMethods: readonly string[];
  /** Where a WebSocket may lead though it could carry a login's values there. */
  readonly websocketOrigins: readonly string[];
  /** It has `handle_dialog`, so a page's question stays open for that. */
  readonly answersDialogs: boolean;
  /** It has `submit_form`, so what a script may not send by itself waits for that. */
  readonly holdsRequests: boolean;
  readonly logins: Readonly<Record<string, BrowserLogin>>;
  readonly keepsSession: boolean;
  readonly maxUploadBytes: number;
  readonly maxDownloadBytes: number;
  /** The members of the page's state that results show. */
  readonly stateFields: readonly string[];
  /** Whether each command that acts leaves a screenshot, and whether these go to the manifest's `output_dir`. */
  readonly screenshots: { readonly always: boolean; readonly inOutputDir: boolean };
}

const METHODS = ['GET', 'HEAD', 'OPTIONS', 'POST', 'PUT', 'PATCH', 'DELETE'] as const;
const extractMode = described('How results show a page. Default: accessibility_tree.', choice(EXTRACT_MODES));

export const browserShape = table({
  engine: described('Both mean the DevTools protocol.', choice(['cdp', 'cdp-direct'])),
  connect: described(
    'Start a fresh browser, which is the default, or attach to one that runs.',
    choice(['launch', 'live']),
  ),
  endpoint: described(
    'The loopback address of the browser, for connect = "live". Default: http://127.0.0.1:9222.',
    text,
  ),
  headless: described('Runs with no window. Default: true.', flag),
  executable: described(
    "The browser's program. A snap cannot start in the sandbox. Default: Chromium or Chrome on PATH.",
    text,
  ),
  ...lifetimeFields,
  extract_mode: extractMode,
  defaults: described('Another place for extract_mode.', table({ extract_mode: extractMode })),
  scope: described(
    'The hosts that the browser may reach. With none, nothing opens.',
    table({
      allowed_domains: described(
        'Host names and addresses. *.example.com covers what is below example.com.',
        list(text),
      ),
      blocked_domains: described('These win over everything. admin.* covers every name that starts so.', list(text)),
      allow_external: described('Allow every public host that is not blocked.', flag),
    }),
  ),
  network: described(
    'Private addresses, methods and WebSockets.',
    table({
      private_origins: described('The exact origins that may lead to a private or loopback address.', list(text)),
      allowed_methods: described("What a page's scripts may send. Default: GET and HEAD.", list(choice(METHODS))),
      websocket_origins: described('With logins, the further origins that a WebSocket may reach.', list(text)),
    }),
  ),
  logins: described('What fill_login can fill in, by name.', record(loginShape)),
  keep_session: described('Keep the cookies between runs, encrypted, for each agent apart.', flag),
  max_upload_bytes: described('The largest file for upload_file, at most 64 MiB. Default: 10 MiB.', positive),
  max_download_bytes: described('The largest file for download. Default: 100 MiB.', positive),
  state: described(
    'What results show of the state of a page.',
    table({ fields: described('What results show under page_state. Policies see all of it.', list(text)) }),
  ),
  commands: described('The commands that exist, by name.', record(table(commandFields))),
});

export type BrowserData = ValueOf<typeof browserShape>;

/** What policies see as attributes of the resource. */
export function browserState(command: string, domain = '', page = BLANK_PAGE_STATE, submitCount = 0): JsonObject {
  return { command, url_domain: domain, page_state: page, session_submit_count: submitCount, human_approved: false };
}
