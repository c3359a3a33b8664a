import { portOf } from '@toolclad/net';
import { runProcess, UNCONFINED } from '@toolclad/sandbox';

const ASKING_MS = 20_000;
const NPM_DEFAULT = 'https://registry.npmjs.org/';
const PYPI = 'https://pypi.org/simple';

/** The words that stand for each marker in a kit's manifests. Empty where the workspace has no such server. */
export type Remotes = Readonly<Record<string, readonly string[]>>;

/** Asks a kit's own program which servers it is set up to use. No user name or password is kept. */
export async function remotesOf(kit: string, workspace: string): Promise<Remotes> {
  if (kit === 'git') return gitRemote(workspace);
  if (kit === 'node') return npmRegistries(workspace);
  return kit === 'python' ? pipIndex() : {};
}

async function gitRemote(workspace: string): Promise<Remotes> {
  const written = (await ask(['git', 'remote', 'get-url', '--push', 'origin'], workspace)).trim();
  // The sandbox's proxy carries no SSH, and the large hosts serve the same path over HTTPS.
  const url = webUrl(
    written.replace(/^(?:ssh:\/\/(?:[^@/]+@)?([^:/]+)(?::\d+)?\/|(?:[^@/]+@)?([^:/]+):(?!\/\/)\/?)/, 'https://$1$2/'),
  );
  return {
    GIT_REMOTE: [`remote.origin.pushurl=${url?.href ?? 'https://example.invalid/your/repository.git'}`],
    GIT_HOSTS: url ? [hostOf(url)] : [],
  };
}

async function npmRegistries(workspace: string): Promise<Remotes> {
  const settings = await ask(['npm', 'config', 'list', '--json'], workspace, /^npm_config_/i);
  const named = [...settings.matchAll(/^ {2}"((?:@[\w.-]+:)?registry)": "([^"]+)"/gm)];
  const registries = new Map([['registry', new URL(NPM_DEFAULT)]]);
  for (const [, key = '', written = ''] of named) {
    const url = webUrl(written);
    if (url) registries.set(key, url);
  }
  return {
    NPM_REGISTRIES: [...registries].map(([key, { href }]) => `--${key}=${href}`),
    NPM_HOSTS: [...new Set([...registries.values()].map(hostOf))],
  };
}

async function pipIndex(): Promise<Remotes> {
  // Not in the workspace, where a pip.py would be run in its place.
  const settings = await ask(['python3', '-m', 'pip', 'config', 'list'], '/', /^PIP_/);
  const written = [':env:', 'install', 'global'].map(
    (section) => new RegExp(`^${section}\\.index-url='(.+)'`, 'm').exec(settings)?.[1],
  );
  const url = webUrl(written.find(Boolean) ?? PYPI) ?? new URL(PYPI);
  return {
    PIP_URL: [url.href],
    PIP_HOSTS: [hostOf(url), ...(url.host === 'pypi.org' ? ['files.pythonhosted.org'] : [])],
  };
}

function webUrl(text: string): URL | undefined {
  const url = URL.parse(text);
  return url && /^https?:$/.test(url.protocol) ? new URL(url.origin + url.pathname) : undefined;
}

/** With its port, since a company's server may have a private address. */
function hostOf({ hostname, href }: URL): string {
  return `${hostname}:${portOf(href)}`;
}

/** Nothing if the program is not installed. It also gets those of our variables that it reads its settings from. */
async function ask(argv: string[], cwd: string, variables?: RegExp): Promise<string> {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => variables?.test(name))) as Record<
    string,
    string
  >;
  const chunks: Buffer[] = [];
  const output = { onStdout: (chunk: Buffer) => chunks.push(chunk), onStderr: () => undefined };
  await runProcess(UNCONFINED, { argv, cwd, env, timeoutMs: ASKING_MS, ...output });
  return Buffer.concat(chunks).toString();
}
