import { relative } from 'node:path';
import { decodeSourceFile } from '@toolclad/config';
import type { Loaded } from '@toolclad/config';
import { isInside, messageOf } from '@toolclad/contract/internal';
import type { SourceFile } from '@toolclad/contract/internal';
import { cappedResponse, guardedFetch, proxyAdvice, routeTo } from '@toolclad/net';
import type { Route, Uplink } from '@toolclad/net';
import { readDiscovery, readPublicKey, readRevocations } from '@toolclad/schemapin';
import type { Publisher } from '@toolclad/schemapin';
import { configuredPath, SETTINGS_FILE } from '../files/discovery.ts';
import type { FileSet } from '../files/file-set.ts';
import type { Settings } from '../settings/settings.ts';

const LARGEST_DOCUMENT = 256 * 1024;
const DEADLINE_SECONDS = 10;
const DISCOVERY_KEY = ['schemapin', 'discovery'];

/** Reads the key that `[schemapin]` names. Where it gives none, the file set says why. */
export async function loadPublisher(
  settings: Settings,
  uplink: Uplink,
  files: FileSet,
  offline: boolean,
): Promise<Publisher | undefined> {
  const { public_key: keyFile, discovery } = settings.schemapin ?? {};
  if (keyFile !== undefined) return files.load(nameOf(keyFile, files), readPublicKey);
  if (discovery === undefined) return undefined;
  const fetched = <T>(url: URL, read: (source: SourceFile) => Loaded<T>): Promise<T | undefined> =>
    loadDocument(url, read, { uplink, files, offline });
  const publisher =
    typeof discovery === 'string'
      ? files.load(nameOf(discovery, files), readDiscovery)
      : await fetched(discovery, readDiscovery);
  if (!publisher?.revocationEndpoint) return publisher;
  const revoked = await fetched(publisher.revocationEndpoint, readRevocations);
  return revoked && { ...publisher, revoked: [...publisher.revoked, ...revoked] };
}

async function loadDocument<T>(
  url: URL,
  read: (source: SourceFile) => Loaded<T>,
  { uplink, files, offline }: { uplink: Uplink; files: FileSet; offline: boolean },
): Promise<T | undefined> {
  const shown = url.origin + url.pathname;
  if (offline) {
    return files.warn(SETTINGS_FILE, DISCOVERY_KEY, {
      code: 'signature_unchecked',
      message: `${shown} was not fetched, so who signed tools/ is not checked`,
      hint: 'Run `symbi schemapin verify`.',
    });
  }
  const route = routeTo(url.origin, uplink);
  try {
    const source = files.take(decodeSourceFile(await download(url, route), shown));
    return source && files.take(read(source));
  } catch (error) {
    // A pinned key is no substitute: whoever holds a revoked one could block the news of its revocation.
    return files.error(SETTINGS_FILE, DISCOVERY_KEY, {
      code: 'discovery_failed',
      message: `cannot fetch ${shown}: ${reasonOf(error)}`,
      hint: `Check the URL. Without a network, name a file that has the key, its revoked_keys and no revocation_endpoint.${proxyAdvice(route)}`,
    });
  }
}

function nameOf(written: string, { dir }: FileSet): string {
  const path = configuredPath(dir, written);
  return isInside(path, dir) ? relative(dir, path) || '.' : path;
}

async function download(url: URL, route: Route): Promise<Buffer> {
  const fetch = guardedFetch(route);
  const response = await fetch(url, { signal: AbortSignal.timeout(DEADLINE_SECONDS * 1000) });
  if (response.status !== 200) {
    await response.body?.cancel();
    throw new Error(`the server answered ${response.status}`);
  }
  const capped = cappedResponse(response, LARGEST_DOCUMENT, (limit) => new Error(`it is past the limit of ${limit}`));
  return Buffer.from(await capped.arrayBuffer());
}

function reasonOf(error: unknown): string {
  const { name, cause } = error as Error;
  return name === 'TimeoutError' ? `no whole answer in ${DEADLINE_SECONDS} seconds` : messageOf(cause ?? error);
}
