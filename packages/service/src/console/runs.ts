import { queryOf } from '@toolclad/audit';
import type { CallEntry, EventEntry, FoundCall, RecordedSession, Records, RunSummary } from '@toolclad/audit';
import { ToolCladError } from '@toolclad/contract/internal';
import type { Problem } from '@toolclad/contract/internal';
import { HttpRefusal } from '../http.ts';
import { pageFrom, windowOf } from './paging.ts';
import type { Page } from './paging.ts';
import { blaming, invalidRequest } from './request.ts';
import type { Routes } from './route.ts';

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
