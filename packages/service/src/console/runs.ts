import { constants } from 'node:fs';
import { open } from 'node:fs/promises';
import { queryOf } from '@toolclad/audit';
import type { CallEntry, EventEntry, FoundCall, RecordedSession, Records, RunSummary } from '@toolclad/audit';
import { sha256, ToolCladError } from '@toolclad/contract/internal';
import type { Problem } from '@toolclad/contract/internal';
import { liveSessions } from '@toolclad/host/internal';
import { journaledTranscript, readTranscript } from '@toolclad/sessions';
import type { SessionRow, Transcript } from '@toolclad/sessions';
import type { RuntimeStore } from '@toolclad/store';
import { HttpRefusal } from '../http.ts';
import { blaming, invalidRequest, pageFrom, pageOf, windowOf } from './route.ts';
import type { Page, Routes } from './route.ts';

export type RunsPage = Page<RunSummary>;

/** A run, with a page of its timeline. */
export interface RunPage extends Page<CallEntry | EventEntry> {
  readonly run: RunSummary;
  readonly offset: number;
  readonly total: number;
}

export interface CallsPage extends Page<FoundCall> {
  /** The runs that may hold more, past a record that does not verify. */
  readonly unverified: readonly (Problem & { readonly run_id: string })[];
}

export type EndedSessionsPage = Page<RecordedSession>;

export function runRoutes(records: () => Records): Routes {
  return {
    /** A page of runs, the latest first, as in `symbi audit list --json`. */
    async 'viewer GET /api/runs?offset&limit'({ query, signal }): Promise<RunsPage> {
      const window = { ...windowOf(query), signal };
      return pageFrom(await records().runs(window), window.offset);
    },

    /** A page of calls, and the `unverified` runs, as in `symbi audit search --json`. */
    async 'viewer GET /api/calls?text&agent&tool&outcome&since&until&offset&limit'({
      query,
      signal,
    }): Promise<CallsPage> {
      const window = { ...windowOf(query), signal };
      const { unverified, ...calls } = await records().search(filtersIn(query), window);
      return { ...pageFrom(calls, window.offset), unverified };
    },

    /** A page of sessions, the last to end first. A killed one has no `ended_at`. */
    async 'viewer GET /api/ended-sessions?offset&limit'({ query, signal }): Promise<EndedSessionsPage> {
      const window = { ...windowOf(query), signal };
      return pageFrom(await records().endedSessions(window), window.offset);
    },

    /**
     * The `run`, a page of its timeline, its `offset` and the `total` of entries. `call` starts the page at that
     * call.
     */
    async 'viewer GET /api/runs/*?offset&limit&call&outcome'({ ids: [id = ''], query, signal }): Promise<RunPage> {
      const { run, offset, total, ...entries } = await records()
        .run(id, {
          ...windowOf(query),
          signal,
          call: query.get('call') ?? undefined,
          outcome: query.get('outcome') || undefined,
        })
        .catch(blaming({ run_not_found: 404, run_ambiguous: 400 }));
      if (offset !== -1) return { run, total, offset, ...pageFrom(entries, offset) };
      throw new HttpRefusal(404, {
        code: 'not_found',
        message: 'the verified records of this run have no such call',
        hint: 'Open the run from its start.',
      });
    },
  };
}

/** An empty one is no filter, as a form sends it. */
function filtersIn(query: URLSearchParams): ReturnType<typeof queryOf> {
  try {
    return queryOf(Object.fromEntries([...query].filter(([, value]) => value !== '')));
  } catch (error) {
    throw error instanceof ToolCladError ? invalidRequest(error.message, error.hint) : error;
  }
}

const LARGEST_SCREENSHOT = 32 * 1024 * 1024;

export type SessionsPage = Page<SessionRow>;

/** A live or ended session, with a page of its transcript. */
export interface SessionPage extends Page<Transcript['entries'][number]> {
  readonly session: Omit<Transcript, 'entries'> & { readonly live: SessionRow | null };
  readonly offset: number;
  readonly total: number;
}

export function sessionRoutes(stateDir: string, store: RuntimeStore, records: () => Records): Routes {
  const transcriptOf = (id: string, signal: AbortSignal): Promise<Transcript> =>
    readTranscript({ ...store.archive(), signal }, id)
      .catch(async (error: unknown) => {
        const isNotHere = error instanceof ToolCladError && error.code === 'session_not_found';
        const runId = isNotHere && (await records().runOfSession(id.split('.', 1).join()));
        if (!runId) throw error;
        return journaledTranscript({ ...store.archive(), signal }, runId, id);
      })
      .catch(blaming({ session_not_found: 404, run_not_found: 404, transcript_invalid: 409 }));

  return {
    /** A page of live sessions. */
    'viewer GET /api/sessions?offset&limit': async ({ query }): Promise<SessionsPage> =>
      pageOf(await liveSessions(stateDir), query),

    /**
     * The `session`, a page of its transcript, its `offset` and the `total` of entries. `offset=latest` gives the
     * last page.
     */
    async 'viewer GET /api/sessions/*?offset&limit'({ ids: [id = ''], query, signal }): Promise<SessionPage> {
      const [{ entries, ...session }, rows] = await Promise.all([transcriptOf(id, signal), liveSessions(stateDir)]);
      const live = rows.find(({ session_id }) => session_id === session.session_id) ?? null;
      const page =
        query.get('offset') === 'latest'
          ? latestOf(entries, query)
          : { offset: windowOf(query).offset, ...pageOf(entries, query) };
      return { session: { ...session, live }, total: entries.length, ...page };
    },

    /** The PNG that a call of a session took. It is 409 if that no longer matches the journal's hash. */
    'viewer GET /api/sessions/*/screenshots/*': async ({ ids: [id = '', callId = ''], signal }) =>
      screenshotOf(await transcriptOf(id, signal), callId),
  };
}

/** The page that ends with the last item. */
function latestOf<Item>(all: readonly Item[], query: URLSearchParams): Page<Item> & { offset: number } {
  const { items } = pageOf(all.toReversed(), new URLSearchParams([...query].filter(([name]) => name !== 'offset')));
  return { items: items.toReversed(), next: null, offset: all.length - items.length };
}

/** The path comes from the signed journal and never from the request, and only the bytes that it hashed are served. */
async function screenshotOf({ entries }: Transcript, callId: string): Promise<Buffer> {
  const [{ path, hash } = {}] = entries.flatMap((entry) =>
    entry.kind === 'event' && entry.name === 'ScreenshotSaved' && entry.body.call_id === callId ? [entry.body] : [],
  );
  const bytes = typeof path === 'string' ? await readBounded(path).catch(() => undefined) : undefined;
  if (!bytes) {
    throw new HttpRefusal(404, {
      code: 'screenshot_not_found',
      message: 'this call has no screenshot that can be read',
      hint: 'It may have been removed from the evidence.',
    });
  }
  if (sha256(bytes) === hash) return bytes;
  throw new HttpRefusal(409, {
    code: 'evidence_altered',
    message: "the stored screenshot does not match the journal's hash",
    hint: 'Find out who can write to the evidence.',
  });
}

/** A tool that can write to its output folder could have left a link, a pipe or a huge file in the picture's place. */
async function readBounded(path: string): Promise<Buffer | undefined> {
  const file = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const stats = await file.stat();
    return stats.isFile() && stats.size <= LARGEST_SCREENSHOT ? await file.readFile() : undefined;
  } finally {
    await file.close();
  }
}
