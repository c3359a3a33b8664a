import type { IncomingMessage, ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { runtimeStoreOf } from '@toolclad/host/internal';
import type { Project } from '@toolclad/host/internal';
import { isFollowUp } from '@toolclad/mcp-server/http';
import { requireAgentName } from '@toolclad/project';
import type { Reload } from '@toolclad/project';
import { Bearers } from './bearers.ts';
import { operatorConsole } from './console/console.ts';
import type { ConsoleParts } from './console/console.ts';
import { HttpRefusal, sendJson, sendRefusal } from './http.ts';
import { Jwts, METADATA_PATH } from './identity/jwts.ts';
import { cutOffUnread, listen, oneAtATime, takingTurns } from './listener.ts';
import { reloadChecked } from './reloading.ts';
import { Telemetry } from './telemetry/telemetry.ts';
import { Tenants } from './tenants.ts';

const PROBES = ['/healthz', '/readyz'];
const OWN_ROUTES = [...PROBES, '/mcp', '/metrics'];
const DEFAULT_DRAIN_SECONDS = 25;
const LAST_REPLIES_MS = 500;

export interface ServiceOptions extends Pick<ConsoleParts, 'pages'> {
  readonly project: Project;
  readonly version: string;
  /** `HOST:PORT`, in place of the project's. */
  readonly listen?: string;
}

export interface Service {
  readonly url: string;
  /** Signs one browser in to the console, once. There is none with `sign_in_link = false`. */
  readonly signInLink?: string;
  /** Checks the manifests, the policies, the agents and the scope on disk, and puts them in force. It never rejects. */
  reload(): Promise<void>;
  /** Takes no new call, lets those in flight finish for a while, and ends every run. */
  drain(): Promise<void>;
}

export async function startService({ project, version, listen: address, pages }: ServiceOptions): Promise<Service> {
  const settings = { ...project.runtime, ...(address !== undefined && { listen: address }) };
  project.checkPolicies();
  if (settings.jwt?.agent) requireAgentName(project.dir, settings.jwt.agent);
  const telemetry = await Telemetry.start(project, version);
  const store = await runtimeStoreOf(project.dir);
  const listener = await store
    .check()
    .then(() => listen(settings))
    .catch(async (error: unknown) => {
      await store.close();
      throw error;
    });
  const jwts = settings.jwt && new Jwts(settings.jwt, listener.publicUrl, project.control.uplink, store.people);
  const bearers = new Bearers(store.tokens, settings, jwts);
  const tenants = new Tenants(
    { project, store, info: { name: 'symbi', version }, telemetry, consoleUrl: listener.publicUrl },
    settings.max_runs,
  );
  const operators = operatorConsole({ pages, project, store, listener, bearers, isDraining: () => !!draining });
  const turn = takingTurns();
  let draining: Promise<void> | undefined;

  async function route(request: IncomingMessage, response: ServerResponse, path: string): Promise<void> {
    listener.requireOwnHost(request, PROBES.includes(path));
    if (path === '/healthz') return sendJson(response, 200, { status: 'ok' });
    if (path === '/readyz') {
      requireOpen();
      return sendJson(response, 200, await store.check().then(() => ({ status: 'ready' })));
    }
    if (path === '/mcp') {
      await turn();
      const { token, body } = await bearers.admitAgent(request, response);
      if (!isFollowUp(body)) requireOpen();
      return tenants.of(token).endpoint.handle(request, response, body);
    }
    if (path === METADATA_PATH && jwts) return sendJson(response, 200, jwts.metadata);
    if (path === '/metrics') {
      await bearers.require('operator', request);
      const { registry, runs } = telemetry.metrics;
      runs.set(tenants.all.length);
      return void response.setHeader('content-type', registry.contentType).end(await registry.metrics());
    }
    return operators.handle(request, response, path);
  }

  function requireOpen(): void {
    if (!draining) return;
    throw new HttpRefusal(
      503,
      { code: 'draining', message: 'this replica is shutting down', hint: 'Nothing ran. Try again.' },
      { connection: 'close', 'retry-after': '1' },
    );
  }

  async function drain(): Promise<void> {
    telemetry.log.info('draining');
    const patience = sleep((settings.drain_seconds ?? DEFAULT_DRAIN_SECONDS) * 1000, undefined, { ref: false });
    await Promise.race([patience, tenants.settled()]);
    await Promise.all([stopWatching(), tenants.close('Shutdown')]);
    operators.close();
    const closed = new Promise((resolve) => listener.server.close(resolve));
    await Promise.race([closed, sleep(LAST_REPLIES_MS, undefined, { ref: false })]);
    listener.server.closeAllConnections();
    await Promise.all([store.close(), telemetry.close()]);
  }

  listener.server.on(
    'request',
    oneAtATime((request, response) => {
      const [path = ''] = (request.url ?? '').split('?', 1);
      const name = OWN_ROUTES.includes(path) ? path : 'console';
      telemetry.request(name, response);
      cutOffUnread(response);
      route(request, response, path).catch((error: unknown) => {
        if (error instanceof DOMException && error.name === 'AbortError') return;
        telemetry.requestFailed(name, request.socket.remoteAddress, error);
        sendRefusal(response, error);
      });
    }),
  );
  function announce(reload: Reload): void {
    telemetry.reloaded(reload);
    if (reload.changed) for (const { endpoint } of tenants.all) endpoint.tell({ list: 'tools' });
  }

  async function reload(): Promise<void> {
    if (draining) return;
    const outcome = await reloadChecked(project, store);
    announce(outcome);
    if (outcome.diagnostics.length > 0) telemetry.log.warn('reload refused');
    else if (!outcome.changed) telemetry.log.info('nothing to reload');
  }

  const stopWatching = await project.watch(announce);
  let reloading = Promise.resolve();
  return {
    url: listener.url,
    signInLink: operators.signInLink,
    reload: () => (reloading = reloading.then(reload).catch(telemetry.fault)),
    drain: () => (draining ??= reloading.then(drain)),
  };
}
