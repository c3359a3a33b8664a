import { join } from 'node:path';
import { isInside, orUndefined, problemFrom } from '@toolclad/contract/internal';
import type { Assignment, Grants } from '@toolclad/contract/internal';
import { findBrowser } from '@toolclad/exec-browser/internal';
import type { Upstream } from '@toolclad/exec-mcp';
import { managedCliOf, probeWorker } from '@toolclad/managed';
import { grantsOf, hasBackend, startsProgram } from '@toolclad/manifest/internal';
import type { Browser, Manifest } from '@toolclad/manifest/internal';
import { envFilesIn, hiddenLocations, secretLocations, surroundingsIn, withBriefRun } from '@toolclad/project';
import type { ControlFiles } from '@toolclad/project';
import { findProgram, NO_GRANTS } from '@toolclad/sandbox';
import type { ServerLogin } from '@toolclad/secrets';
import { counted, isSet, ok, SET_VARIABLE, warning } from './observation.ts';
import type { Observation } from './observation.ts';

/** What the project's tier says of itself. */
export async function checkSandbox(control: ControlFiles): Promise<Observation[]> {
  const [, ...credentialStores] = secretLocations(control);
  const surroundingsOf = surroundingsIn(control, control.sandbox);
  const programs = new Map<string, Grants>();
  for (const { manifest } of control.manifests) {
    const launchesBrowser = hasBackend(manifest, 'browser') && manifest.backend.endpoint === undefined;
    // A grant that is refused has been reported with its file.
    const grants = orUndefined(() => grantsOf(manifest, new Map(), surroundingsOf(manifest)));
    if (startsProgram(manifest) || launchesBrowser) programs.set(manifest.definition.name, grants ?? NO_GRANTS);
  }
  for (const { server } of control.upstreams.values())
    if ('argv' in server.endpoint) programs.set(`the server ${server.name}`, server.endpoint.grants ?? NO_GRANTS);
  return [...(await control.sandbox.diagnose({ programs, credentialStores })), ...checkEnvFiles(control)];
}

function checkEnvFiles(control: ControlFiles): Observation[] {
  const { workspace } = control;
  const hidden = hiddenLocations(control);
  const open = envFilesIn(workspace).filter((file) => !hidden.some((path) => isInside(join(workspace, file), path)));
  return open.length > 0
    ? [warning(`tools can read ${open.join(', ')}`, 'Add those that hold secrets to hide under [sandbox].')]
    : [];
}

/** Starts each local server as a run would, and has it list its tools. Nothing is pinned. */
export function checkServers({ upstreams, sandbox, files }: ControlFiles): Promise<Observation[]> {
  const check = async (upstream: Upstream, run: Assignment): Promise<Observation> => {
    const { name, endpoint } = upstream.server;
    if ('url' in endpoint) return checkRemote(`${name} is at ${endpoint.route.origin}`, endpoint.login);
    const [program = ''] = endpoint.argv;
    if (!(sandbox.hasImages && endpoint.grants) && findProgram(program, endpoint.cwd) === undefined)
      return warning(`the program ${program} of ${name} is not installed`, 'Install it, or correct its command.');
    if (files.hasErrors) return warning(`${name} was not started`, "Mend the project's files first.");
    try {
      const { tools } = await upstream.unpinnedListing(run);
      const where = sandbox.confines && !endpoint.grants ? ' outside the sandbox' : '';
      return ok(`${name} starts${where}, and lists ${counted(tools.length, 'tool')}`);
    } catch (error) {
      const { code, message, hint } = problemFrom(error);
      // A secret may be set only where the MCP client starts symbi.
      return { status: code === 'credential_unavailable' ? 'warning' : 'error', message, fix: hint };
    }
  };
  const all = [...upstreams.values()];
  return withBriefRun(all, 'default', (run) => Promise.all(all.map((upstream) => check(upstream, run))));
}

/** The server is not contacted, so that it wants a login is known only from its settings or an earlier refusal. */
async function checkRemote(where: string, login: ServerLogin | undefined): Promise<Observation> {
  if (!login) return ok(where);
  try {
    return ok(
      (await login.check()) ? `${where}, with a login` : `${where}; if it asks for a login, run \`${login.command}\``,
    );
  } catch (error) {
    const { message, hint } = problemFrom(error);
    return warning(message, hint);
  }
}

/** Only whether each browser is installed. None is started or contacted. */
export function checkBrowsers(control: ControlFiles): Observation[] {
  return control.manifests.flatMap(({ manifest }) =>
    hasBackend(manifest, 'browser') ? checkBrowser(manifest, control) : [],
  );
}

function checkBrowser({ backend, definition: { name } }: Manifest<Browser>, { files }: ControlFiles): Observation {
  if (backend.endpoint !== undefined) return ok(`${name} attaches to a browser at ${backend.endpoint}`);
  try {
    const path = findBrowser(backend, files.dir);
    return ok(`${name} starts ${path}`);
  } catch (error) {
    const { message, hint } = problemFrom(error);
    return warning(`${name}: ${message}`, hint);
  }
}

/** Starts the worker's executable as a run would, but with no broker, so that it can make no request. */
export async function checkWorker(control: ControlFiles): Promise<Observation[]> {
  const cli = managedCliOf(control);
  if (!cli) return [];
  const unset = cli.credential.variables
    .filter((variable) => !isSet(variable))
    .map((variable) => warning(`${variable} is not set`, SET_VARIABLE));
  try {
    const [version = ''] = (await probeWorker(cli, [cli.executable, '--version'])).split('\n');
    return [ok(`${cli.executable} starts in a private network: ${version.slice(0, 80)}`), ...unset];
  } catch (error) {
    const { message, hint } = problemFrom(error);
    return [{ status: 'error', message, fix: hint }, ...unset];
  }
}
