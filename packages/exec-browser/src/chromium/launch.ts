import { cpSync, existsSync, mkdirSync, mkdtempSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { escapeInvisible, messageOf, ToolCladError } from '@toolclad/contract/internal';
import { findProgram, NO_GRANTS, startProcess } from '@toolclad/sandbox';
import type { LiveProcess, Sandbox } from '@toolclad/sandbox';
import type { Client } from 'chrome-remote-interface';
import { PipeClient } from './pipe.ts';

const DISPLAY_VARIABLES = ['DISPLAY', 'XAUTHORITY', 'WAYLAND_DISPLAY', 'XDG_RUNTIME_DIR'];
/** Chromium makes a socket below its temporary directory, and a socket's path is short. */
const LONGEST_TMPDIR = 31;
const KEPT_STDERR = 2000;

export interface Chromium {
  /** Resolves once it answers. Rejects if it ends first. */
  readonly client: Promise<Client>;
  /** The one folder that it may write. */
  readonly scratch: string;
  /** Resolves when its processes and its profile are gone. */
  stop(): Promise<void>;
}

/** Starts a browser with a fresh profile. `proxy` is for the requests that it makes of its own accord. */
export async function launchChromium(
  sandbox: Sandbox,
  path: string,
  proxy: string,
  headless: boolean,
  roots: readonly string[] = [],
): Promise<Chromium> {
  let scratch: string | undefined;
  const discard = async (): Promise<void> => {
    if (scratch) await rm(scratch, { recursive: true, force: true, maxRetries: 3 }).catch(() => undefined);
  };
  try {
    scratch = realpathSync(
      mkdtempSync(join(tmpdir().length > LONGEST_TMPDIR ? '/tmp' : tmpdir(), 'toolclad-browser-')),
    );
    copyCertificates(scratch);
    trustRoots(join(scratch, 'profile'), roots);
    const argv = [path, ...chromiumFlags({ profile: join(scratch, 'profile'), proxy, headless })];
    const child = await startProcess(sandbox, {
      argv,
      usesExtraDescriptors: true,
      cwd: scratch,
      env: environmentIn(scratch, headless),
      scratch,
      own: [scratch],
      staysOnHost: true,
      nests: true,
      opensWindows: !headless && Boolean(process.env.DISPLAY),
      // Its proxies are on the host's loopback.
      grants: { ...NO_GRANTS, network: true, read: headless ? [] : displayFiles() },
    });
    const client = answering(child);
    // Nobody waits for it if the session ends first.
    client.catch(() => undefined);
    return { client, scratch, stop: () => child.stop().then(discard) };
  } catch (error) {
    await discard();
    throw error instanceof ToolCladError ? error : notStarted(messageOf(error));
  }
}

/** The user's private CAs. Chromium opens their database for writing, so it gets a copy in a home of its own. */
function copyCertificates(home: string): void {
  for (const directory of ['.pki/nssdb', '.local/share/pki/nssdb']) {
    const files = ['cert9.db', 'key4.db'].map((name) => join(directory, name));
    for (const file of files.filter((each) => existsSync(join(homedir(), each))))
      cpSync(join(homedir(), file), join(home, file), { dereference: true });
  }
}

/** The preference behind the policy CACertificates. A flag that ignores errors would also ignore a wrong name. */
function trustRoots(profile: string, roots: readonly string[]): void {
  if (roots.length === 0) return;
  const ca_certificates = roots.map((pem) => pem.replace(/-----.*?-----|\s/g, ''));
  mkdirSync(join(profile, 'Default'), { recursive: true });
  writeFileSync(join(profile, 'Default/Preferences'), JSON.stringify({ certificates: { ca_certificates } }));
}

function displayFiles(): string[] {
  const { XAUTHORITY = join(homedir(), '.Xauthority'), XDG_RUNTIME_DIR = '/', WAYLAND_DISPLAY } = process.env;
  const files = ['/tmp/.X11-unix', XAUTHORITY, WAYLAND_DISPLAY ? resolve(XDG_RUNTIME_DIR, WAYLAND_DISPLAY) : []].flat();
  return files.filter((file) => existsSync(file)).map((file) => realpathSync(file));
}

function environmentIn(scratch: string, headless: boolean): Record<string, string> {
  // A link such as mailto: would start another program, which no scope holds.
  const bin = join(scratch, 'bin');
  mkdirSync(bin);
  for (const name of ['xdg-open', 'xdg-email']) symlinkSync(findProgram('false', '/') ?? '/bin/false', join(bin, name));

  const display = Object.entries(process.env).filter(([name]) => !headless && DISPLAY_VARIABLES.includes(name));
  return {
    ...(!headless && { XAUTHORITY: join(homedir(), '.Xauthority') }),
    ...(Object.fromEntries(display) as Record<string, string>),
    PATH: [bin, process.env.PATH ?? '/usr/bin:/bin'].join(delimiter),
    TMPDIR: scratch,
    ...(process.platform === 'linux' && { HOME: scratch }),
    XDG_CONFIG_HOME: scratch,
    XDG_CACHE_HOME: scratch,
  };
}

function answering({ stdin, stdout, stderr, ended }: LiveProcess): Promise<Client> {
  const client = new PipeClient(stdin, stdout);
  return new Promise((resolve, reject) => {
    let said = '';
    stderr.setEncoding('utf8').on('data', (chunk: string) => (said = (said + chunk).slice(-KEPT_STDERR)));
    client.send('Browser.getVersion').then(
      () => resolve(client),
      () => undefined,
    );
    void ended.then(() => reject(notStarted(said.trim().split('\n').slice(-3).join(' ') || 'it exited at once')));
  });
}

function notStarted(reason: string): ToolCladError {
  return new ToolCladError({
    code: 'browser_unavailable',
    message: `the browser did not start: ${escapeInvisible(reason)}`,
    hint: 'Check that executable under [browser] is Chromium or Chrome, and no snap, which cannot start in a sandbox. With headless = false, or for `symbi login`, it needs a display.',
  });
}

/** Features that call home, send requests that cannot be intercepted, or show a page without asking for it. */
const DISABLED_FEATURES = [
  'AutofillServerCommunication',
  'BackForwardCache',
  'DialMediaRouteProvider',
  'HttpsUpgrades',
  // A sandboxed frame with a process of its own starts to run before it can be watched.
  'IsolateSandboxedIframes',
  'MediaRouter',
  'NetworkErrorLogging',
  'OptimizationHints',
  'PaintHolding',
  'Prerender2',
  'Reporting',
  'Translate',
];

/** These only cost time: parts of the window that nobody sees, and a new frame for each page. */
const COSTLY_FEATURES = [
  'InitialWebUI',
  'PreloadTopChromeWebUI',
  'RenderDocument',
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxPopup',
];

/** Chromium would otherwise connect to loopback addresses by itself. */
export const NO_BYPASS = '<-loopback>';

function chromiumFlags({ profile, proxy, headless }: { profile: string; proxy: string; headless: boolean }): string[] {
  return [
    `--user-data-dir=${profile}`,
    '--remote-debugging-pipe',
    '--no-startup-window',
    '--no-first-run',
    '--no-default-browser-check',
    '--password-store=basic',
    '--use-mock-keychain',
    '--disable-popup-blocking',
    '--window-size=1280,800',
    ...(headless ? ['--headless', '--disable-gpu', '--mute-audio'] : []),
    // It refuses to start as root with its own sandbox.
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),

    // No way out but the proxy: no lookup of a name, and no UDP.
    `--proxy-server=${proxy}`,
    `--proxy-bypass-list=${NO_BYPASS}`,
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    '--disable-quic',
    '--webrtc-ip-handling-policy=disable_non_proxied_udp',
    '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',

    '--disable-background-networking',
    '--disable-component-update',
    '--disable-component-extensions-with-background-pages',
    '--disable-default-apps',
    '--disable-extensions',
    '--disable-sync',
    '--disable-breakpad',
    '--disable-domain-reliability',
    '--deny-permission-prompts',
    `--disable-features=${[...DISABLED_FEATURES, ...COSTLY_FEATURES].join(',')}`,

    // Input reaches a page before its first paint, and a tab that is not in front keeps its pace.
    '--allow-pre-commit-input',
    '--disable-background-timer-throttling',
    '--disable-backgrounding-occluded-windows',
    '--disable-renderer-backgrounding',
  ];
}
