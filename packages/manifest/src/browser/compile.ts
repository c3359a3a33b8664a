import { domainToASCII } from 'node:url';
import type { Place } from '@toolclad/config';
import { didYouMean, quoted } from '@toolclad/contract/internal';
import { canonicalHost, isLoopbackHost, parseHostName } from '@toolclad/net';
import type { CustomTypes } from '@toolclad/types/internal';
import type { DeclaredArguments } from '../sections/arguments.ts';
import type { ManifestData } from '../sections/manifest-shape.ts';
import { checkCommandNames, lifetimeOf } from '../stateful.ts';
import type { CommandDraft } from '../stateful.ts';
import { compileBrowserCommand } from './commands.ts';
import { compileLogin } from './logins.ts';
import { BLANK_PAGE_STATE } from './model.ts';
import type { Browser, BrowserData } from './model.ts';
import { domainOf, originOf, scopeProblem, urlVerdict } from './scope.ts';
import type { BrowserScope } from './scope.ts';

const DEFAULT_ENDPOINT = 'http://127.0.0.1:9222';
const MIB = 1024 * 1024;
/** A file reaches the page in one message. */
const LARGEST_UPLOAD = 64 * MIB;
const STATE_FIELDS = Object.keys(BLANK_PAGE_STATE);
/** Every result has these, beside its `page_state`. */
const PAGE_FIELDS = ['url', 'title', 'domain'];

export function compileBrowser(
  tool: ManifestData['tool'],
  data: BrowserData,
  declared: DeclaredArguments,
  customTypes: CustomTypes,
  root: Place,
): { backend: Browser; secrets: string[]; drafts: CommandDraft[] } | undefined {
  const place = root.at('browser');
  const { screenshots = false, output_dir: outputDir } = tool?.evidence ?? {};
  const scope = compileScope(data, place);
  const logins = [...(data.logins ?? [])].flatMap(([name, written = {}]) => {
    const login = compileLogin(written, scope, place.at('logins', name));
    return login ? [[name, login] as const] : [];
  });
  const written = [...(data.commands ?? [])];
  const drafts = written.map(([name, command = {}]) =>
    compileBrowserCommand(name, command, [...(data.logins?.keys() ?? [])], customTypes, place.at('commands', name)),
  );
  const names = drafts.flatMap((draft) => draft?.name ?? []);
  checkCommandNames(tool?.name ?? '', names, place.at('commands'));
  refuseConflicts(data, names, place);
  for (const name of declared.keys())
    root
      .at('args', name)
      .key.warn('unused_argument', `the browser never uses "${name}"`, 'Declare it under the args of a command.');
  if (data.extract_mode && data.defaults?.extract_mode && data.extract_mode !== data.defaults.extract_mode)
    place
      .at('defaults', 'extract_mode')
      .error('invalid_value', 'extract_mode is set twice, to different values', 'Remove one of them.');

  const backend: Browser = {
    kind: 'browser',
    ...lifetimeOf(data),
    endpoint: endpointOf(data, place),
    headless: data.headless ?? true,
    executable: data.connect === 'live' ? undefined : data.executable,
    extractMode: data.extract_mode ?? data.defaults?.extract_mode ?? 'accessibility_tree',
    scope,
    allowedMethods: data.network?.allowed_methods ?? ['GET', 'HEAD'],
    websocketOrigins: (data.network?.websocket_origins ?? []).flatMap(
      (entry, index) => originOf(entry.replace(/^ws/, 'http'), place.at('network', 'websocket_origins', index)) ?? [],
    ),
    answersDialogs: names.includes('handle_dialog'),
    holdsRequests: names.includes('submit_form'),
    logins: Object.fromEntries(logins),
    keepsSession: data.keep_session ?? false,
    maxUploadBytes: data.max_upload_bytes ?? 10 * MIB,
    maxDownloadBytes: data.max_download_bytes ?? 100 * MIB,
    stateFields: stateFieldsOf(data.state?.fields ?? STATE_FIELDS, place.at('state', 'fields')),
    screenshots: { always: screenshots, inOutputDir: outputDir !== undefined },
  };
  if (backend.executable === '')
    place.at('executable').error('invalid_value', 'executable names no program', 'Name one, or remove the key.');
  const secrets = logins.flatMap(([, login]) => Object.values(login.secrets));
  return drafts.every((draft) => draft !== undefined) ? { backend, secrets, drafts } : undefined;
}

function refuseConflicts(data: BrowserData, commands: readonly string[], place: Place): void {
  const refuse = (at: Place, message: string, hint: string): void => void at.key.error('invalid_value', message, hint);
  if (data.logins?.size && commands.includes('execute_js'))
    refuse(
      place.at('commands', 'execute_js'),
      'a script could read the password of a login',
      'Remove execute_js, or the logins.',
    );
  if ((data.max_upload_bytes ?? 0) > LARGEST_UPLOAD)
    refuse(place.at('max_upload_bytes'), `a browser takes files of at most ${LARGEST_UPLOAD} bytes`, 'Lower it.');
  if (data.connect !== 'live') return;
  const needsLaunch = [
    data.logins?.size && place.at('logins'),
    data.keep_session && place.at('keep_session'),
    commands.includes('download') && place.at('commands', 'download'),
  ];
  for (const at of needsLaunch)
    if (at) refuse(at, 'this needs a browser that symbi launches', 'Remove it, or connect = "live".');
}

function endpointOf({ connect, endpoint }: BrowserData, browser: Place): string | undefined {
  const place = browser.at('endpoint');
  if (connect !== 'live') {
    if (endpoint !== undefined && !browser.at('connect').failed)
      place.key.error(
        'invalid_value',
        'endpoint is only for a browser that already runs',
        'Set connect = "live", or remove it.',
      );
    return undefined;
  }
  const origin = originOf(endpoint ?? DEFAULT_ENDPOINT, place);
  if (origin === undefined) return undefined;
  // The protocol has neither encryption nor a login, and carries all that the browser shows.
  if (origin.startsWith('http:') && isLoopbackHost(domainOf(origin))) return origin;
  return place.error(
    'invalid_value',
    'the endpoint must be an http port of this machine',
    `Write it like ${DEFAULT_ENDPOINT}. Reach another machine through a tunnel.`,
  );
}

function stateFieldsOf(fields: readonly string[], place: Place): string[] {
  const known = [...PAGE_FIELDS, ...STATE_FIELDS];
  fields.forEach((field, index) => {
    if (!known.includes(field))
      place
        .at(index)
        .warn(
          'invalid_value',
          `a page has no field ${quoted(field)}${didYouMean(field, known)}`,
          `Use some of: ${known.join(', ')}.`,
        );
  });
  return STATE_FIELDS.filter((field) => fields.includes(field));
}

/** Compiles `[browser.scope]`, and the grants of `[browser.network]`. */
function compileScope({ scope: written = {}, network = {} }: BrowserData, place: Place): BrowserScope {
  const patterns = (key: 'allowed_domains' | 'blocked_domains'): string[] =>
    (written[key] ?? []).flatMap(
      (entry, index) => patternOf(entry, key === 'blocked_domains', place.at('scope', key, index)) ?? [],
    );
  const grantAt = (index: number): Place => place.at('network', 'private_origins', index);
  const origins = (network.private_origins ?? []).map((entry, index) => originOf(entry, grantAt(index)));
  const scope = {
    allowed: patterns('allowed_domains'),
    blocked: patterns('blocked_domains'),
    allowExternal: written.allow_external ?? false,
    privateOrigins: origins.filter((origin) => origin !== undefined),
  };
  if (place.failed) return scope;

  if (scope.allowed.length === 0 && !scope.allowExternal)
    place.key.warn(
      'scope_missing',
      'the browser has no scope, so it can open nothing',
      'List hosts under allowed_domains in [browser.scope].',
    );
  scope.privateOrigins.forEach((origin, index) => {
    const { fault } = urlVerdict(scope, origin);
    if (!fault) return;
    const { message, hint } = scopeProblem(origin, fault);
    grantAt(index).warn('unused_grant', `this grants nothing, because ${message}`, hint);
  });
  return scope;
}

function patternOf(entry: string, blocks: boolean, place: Place): string | undefined {
  const nameOf = (name: string): string | undefined =>
    parseHostName(/^[\p{L}\p{M}\d.-]+$/u.test(name) && /\P{ASCII}/u.test(name) ? domainToASCII(name) : name);
  const parent = entry.startsWith('*.') && nameOf(entry.slice(2));
  const start = entry.endsWith('.*') && nameOf(entry.slice(0, -2));
  if (start && !blocks)
    return place.error(
      'invalid_value',
      `anybody can own a name that matches ${quoted(entry)}`,
      'List each name in full.',
    );
  const pattern = (parent && `*.${parent}`) || (start && `${start}.*`) || canonicalHost(entry) || nameOf(entry);
  const hint =
    entry === '*' && !blocks
      ? 'For every public host, set allow_external = true.'
      : 'Write it like example.com, *.example.com or 192.0.2.7, with no scheme, port or path.';
  return pattern ?? place.error('invalid_value', `${quoted(entry)} is not a host name or an address`, hint);
}
