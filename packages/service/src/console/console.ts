import { readdirSync, readFileSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { extname, join } from 'node:path';
import type { Project } from '@toolclad/host/internal';
import type { RuntimeStore } from '@toolclad/store';
import type { Bearers } from '../bearers.ts';
import { sendJson } from '../http.ts';
import { Provider } from '../identity/provider.ts';
import { tokenFor } from '../identity/sign-in-tokens.ts';
import type { Listener } from '../listener.ts';
import { approvalRoutes } from './approvals.ts';
import { keptRecords } from './kept-records.ts';
import type { Operator } from './operator.ts';
import { pauseRoutes } from './pauses.ts';
import { bodyLike, requireOnly } from './request.ts';
import { findRoute, nothingHere, wrongMethod } from './route.ts';
import type { Routes } from './route.ts';
import { runRoutes } from './runs.ts';
import { sessionRoutes } from './sessions.ts';
import { SignIns } from './sign-ins.ts';
import { tokenRoutes } from './tokens.ts';
import { toolRoutes } from './tools.ts';

export interface ConsoleParts {
  /** The folder of the console's built pages. Without it, only the API is served. */
  readonly pages?: string;
  readonly project: Project;
  readonly store: RuntimeStore;
  readonly listener: Listener;
  readonly bearers: Bearers;
  readonly isDraining: () => boolean;
}

export interface SignedIn extends Pick<Operator, 'role' | 'groups'> {
  readonly operator: string;
}

/** The pages and the API for operators. */
export interface OperatorConsole {
  /** Signs one browser in, once. */
  readonly signInLink?: string;
  /** Serves a request whose Host and Origin have been checked. */
  handle(request: IncomingMessage, response: ServerResponse, path: string): Promise<void>;
  /** Voids the link. */
  close(): void;
}

export function operatorConsole(parts: ConsoleParts): OperatorConsole {
  const { project, store, listener, bearers, pages: folder } = parts;
  const pages = loadPages(folder);
  const signIns = new SignIns(bearers, store.tokens);
  const offersLink = project.runtime.sign_in_link ?? true;
  if (!offersLink) signIns.voidLink();
  const records = keptRecords(project.stateDir, store);
  const { oidc } = project.runtime;
  const provider = oidc && new Provider(oidc, listener.publicUrl, project.control);
  /** These need no token. */
  const doors: Readonly<Record<string, (request: IncomingMessage) => object | Promise<object>>> = {
    /** Takes the sign-in link's `secret`, and gives a `token`. */
    'POST /api/sign-in': async (request) => ({
      token: signIns.redeem((await bodyLike({ secret: '…' }, request)).secret),
    }),
    /** The `issuer` at which operators sign in, or null. */
    'GET /api/sign-in/provider': () => ({ issuer: oidc?.issuer ?? null }),
    ...(provider && {
      /** Gives the provider's `url` to visit, and a `secret` to keep. */
      'POST /api/sign-in/begin': () => provider.begin(),
      /** Takes that `secret` and the `query` that the browser came back with, and gives a `token`. */
      async 'POST /api/sign-in/finish'(request: IncomingMessage) {
        const { secret, query } = await bodyLike({ secret: '…', query: '…' }, request);
        return { token: await tokenFor(await provider.finish(secret, query), oidc, store.tokens) };
      },
    }),
  };
  const routes: Routes = {
    /** Your name as `operator`, your `role` and your `groups`. */
    'viewer GET /api/sign-in': ({ operator: { name, role, groups } }): SignedIn => ({ operator: name, role, groups }),
    /** Ends a token that the link or the provider gave. */
    async 'viewer DELETE /api/sign-in'({ request }) {
      await signIns.end(request);
      return {};
    },
    ...approvalRoutes(project.stateDir, store, parts.isDraining),
    ...pauseRoutes(project, store),
    ...runRoutes(records.get),
    ...sessionRoutes(project.stateDir, store, records.get),
    ...tokenRoutes(project.stateDir, store),
    ...toolRoutes(project, store),
  };

  async function answer(request: IncomingMessage, path: string, signal: AbortSignal): Promise<object> {
    const { method = '', url = '' } = request;
    const query = new URLSearchParams(url.slice(path.length));
    const door = doors[`${method} ${path}`];
    if (door) {
      requireOnly([], query);
      return door(request);
    }
    const operator = await signIns.operatorOf(request);
    const [route, ids] = findRoute(routes, operator, method, path, query);
    return route({ request, operator, ids, query, signal });
  }

  return {
    signInLink: offersLink ? `${listener.publicUrl}/#sign-in=${signIns.secret}` : undefined,
    async handle(request, response, path) {
      if (path.startsWith('/api/')) {
        const gone = new AbortController();
        response.once('close', () => gone.abort());
        const body = await answer(request, path, gone.signal);
        if (Buffer.isBuffer(body)) return sendContent(response, { type: 'image/png', bytes: body });
        return sendJson(response, 200, body);
      }
      const page = pages.get(path);
      if (!page) throw nothingHere();
      if (request.method !== 'GET' && request.method !== 'HEAD') throw wrongMethod(['GET', 'HEAD']);
      sendContent(response, page);
    },
    close() {
      signIns.voidLink();
      records.close();
    },
  };
}

const TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
};

/** Only the console's own files load, no string can become markup or code, and no page can frame an Approve button. */
const POLICY = [
  ...["default-src 'none'", "script-src 'self'", "style-src 'self'", "connect-src 'self'", "img-src 'self' blob:"],
  ...["base-uri 'none'", "form-action 'none'", "frame-ancestors 'none'"],
  ...["require-trusted-types-for 'script'", "trusted-types 'none'"],
].join('; ');

interface Content {
  readonly type: string;
  readonly bytes: Buffer;
}

/** Each file by its route. They are read once, so that no request ever names a file. */
function loadPages(folder?: string): Map<string, Content> {
  const pages = new Map<string, Content>();
  if (folder === undefined) return pages;
  for (const name of readdirSync(folder)) {
    const type = TYPES[extname(name)];
    if (type) pages.set(name === 'index.html' ? '/' : `/${name}`, { type, bytes: readFileSync(join(folder, name)) });
  }
  return pages;
}

function sendContent(response: ServerResponse, { type, bytes }: Content): void {
  response
    .writeHead(200, {
      'content-type': type,
      'content-length': bytes.length,
      'cache-control': 'no-store',
      'content-security-policy': POLICY,
      'cross-origin-opener-policy': 'same-origin',
      'cross-origin-resource-policy': 'same-origin',
      'referrer-policy': 'same-origin',
      'x-content-type-options': 'nosniff',
    })
    .end(bytes);
}
