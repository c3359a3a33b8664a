import { constants } from 'node:fs';
import { open } from 'node:fs/promises';
import type { Records } from '@toolclad/audit';
import { sha256, ToolCladError } from '@toolclad/contract/internal';
import { liveSessions } from '@toolclad/host/internal';
import { journaledTranscript, readTranscript } from '@toolclad/sessions';
import type { SessionRow, Transcript } from '@toolclad/sessions';
import type { RuntimeStore } from '@toolclad/store';
import { HttpRefusal } from '../http.ts';
import { pageOf, windowOf } from './paging.ts';
import type { Page } from './paging.ts';
import { blaming } from './request.ts';
import type { Routes } from './route.ts';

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
