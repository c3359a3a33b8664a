import { isAbsolute, resolve } from 'node:path';
import { isInside } from '@toolclad/contract/internal';
import { programsOf } from '@toolclad/manifest/internal';
import type { Manifest, Surroundings } from '@toolclad/manifest/internal';
import { FileGuard, findProgram } from '@toolclad/sandbox';
import type { GuardedPaths, Sandbox } from '@toolclad/sandbox';
import { configuredPath, CONTROL_LOCATIONS, realOrAsWritten } from '../files/discovery.ts';
import type { Layout } from '../layout.ts';
import { locateEvidence, locateState, stateOfAllProjects } from '../settings/state-dir.ts';
import { namedCredentials } from './credentials.ts';

/** Gives each manifest its surroundings in this project. */
export function surroundingsIn(layout: Layout, sandbox: Sandbox): (manifest: Manifest) => Surroundings {
  const { workspace, files } = layout;
  const secret = secretLocations(layout);
  const stateDir = locateState(files.dir, layout.settings);
  const control = [...new Set([...controlLocations(layout), ...sandbox.ownFiles].map(realOrAsWritten))];
  const hidden = hiddenLocations(layout).map(realOrAsWritten);
  // A confined program can be given a directory above a secret, since the sandbox keeps it out. So does the guard.
  const isConfined = ({ backend }: Manifest): boolean =>
    backend.kind === 'native'
      ? !!backend.opensFiles
      : sandbox.confines && ['command', 'session'].includes(backend.kind);
  const guard = new FileGuard(workspace, () => {
    const guarded = guardedLocations(layout);
    return { ...guarded, readOnly: [...guarded.readOnly, ...sandbox.ownFiles] };
  });
  return (manifest) => ({
    projectDir: files.dir,
    paths: {
      workspace,
      ...(isConfined(manifest) ? { secret: [], hidden: [...secret, ...hidden] } : { secret, hidden }),
      readOnly: manifest.definition.readOnly ? [] : control,
    },
    sandbox,
    secrets: layout.secrets,
    uplink: layout.uplink,
    controlLocations: control,
    guard,
    stateDir,
  });
}

/** What no grant opens. */
export function guardedLocations(layout: Layout): GuardedPaths {
  return {
    unseen: [...secretLocations(layout), stateOfAllProjects()],
    hidden: hiddenLocations(layout),
    readOnly: controlLocations(layout),
  };
}

/** What `[sandbox] hide` names. */
export function hiddenLocations({ settings, workspace }: Layout): string[] {
  return (settings.sandbox?.hide ?? []).map((path) => configuredPath(workspace, path));
}

/** The state directory, and then the files of the credential stores. */
export function secretLocations(layout: Layout): string[] {
  const { files, settings, inferenceKey, upstreams } = layout;
  const clientKeys = [...(settings.outbound?.capabilities?.values() ?? [])].map((each) => each?.client_key);
  const keys = [settings.runtime?.tls_key, ...clientKeys].flatMap((key) => (key ? configuredPath(files.dir, key) : []));
  const tokens = [...upstreams.values()].flatMap(
    ({ server: { endpoint } }) => ('url' in endpoint && endpoint.credential) || [],
  );
  const stores = [...namedCredentials(layout).values(), ...tokens, ...(inferenceKey ? [inferenceKey] : [])].flatMap(
    (source) => source.files,
  );
  return [locateState(files.dir, settings), ...new Set([...stores, ...keys].map(realOrAsWritten))];
}

/** All that decides what runs: the control files, and the scripts that manifests name. A path may hold a link. */
function controlLocations({ files, settings, upstreams, manifests, workspace }: Layout): string[] {
  const evidenceRoot = locateEvidence(locateState(files.dir, settings));
  const programs = manifests.flatMap(({ manifest }) => programsOf(manifest, files.dir).map(({ program }) => program));
  // A server's script may be any of its arguments.
  const servers = [...upstreams.values()].flatMap(({ server: { endpoint } }) =>
    'argv' in endpoint ? endpoint.argv.map((word) => resolve(endpoint.cwd, word)).filter(isScript) : [],
  );
  const { executable = '', args = [] } = settings.managed_cli ?? {};
  const worker = [executable, ...args].map((word) => configuredPath(files.dir, word)).filter(isScript);
  const modules = (settings.native?.modules ?? []).map((module) => configuredPath(files.dir, module));
  const roots = (settings.network?.ca_certs ?? []).map((file) => configuredPath(files.dir, file));
  const fixed = CONTROL_LOCATIONS.map((path) => resolve(files.dir, path));
  const named = programs.filter((program) => isAbsolute(program));
  const elsewhere = [...new Set([...files.paths, ...servers, ...worker, ...modules, ...roots, ...named])]
    .map((path) => resolve(files.dir, path))
    .filter((path) => !fixed.some((location) => isInside(realOrAsWritten(path), location)));
  return [...fixed, ...new Set(elsewhere), ...(isInside(workspace, evidenceRoot) ? [] : [evidenceRoot])];
}

function isScript(path: string): boolean {
  return /\.(\w?[jt]s|py|rb|sh|jar)$/.test(path) || findProgram(path, '/') !== undefined;
}
