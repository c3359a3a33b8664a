import { answerHeld, approverRefusal, whyNeverStanding, withValuesHidden } from '@toolclad/approval';
import type { ApprovalRequest } from '@toolclad/approval';
import type { Problem } from '@toolclad/contract/internal';
import { withdrawStanding } from '@toolclad/host/internal';
import type { RuntimeStore, Standing } from '@toolclad/store';
import { HttpRefusal } from '../http.ts';
import { endingsIn } from './endings.ts';
import type { Ending } from './endings.ts';
import type { Operator } from './operator.ts';
import { pageOf } from './paging.ts';
import type { Page } from './paging.ts';
import { blaming, bodyLike, invalidRequest } from './request.ts';
import type { Routes } from './route.ts';

const OPTIONAL = { reason: '', for_seconds: 0, any: [] as string[] };

export type StandingPage = Page<Standing>;

/** A call that waits, as one operator may answer it. */
export type Waiting = ApprovalRequest & {
  readonly state: 'waiting';
  /** Why this operator may not approve it. */
  readonly forbidden?: Problem;
  /** What it is, if no standing approval can cover it. */
  readonly never_standing?: string;
};

export interface ApprovalsPage extends Page<Waiting> {
  /** The service's clock, against which to read `expires_at`. */
  readonly now: string;
  /** This replica is shutting down. */
  readonly draining: boolean;
}

export function approvalRoutes(stateDir: string, store: RuntimeStore, isDraining: () => boolean): Routes {
  const { approvals: queue, standing, openSink } = store;
  const endingOf = endingsIn(store);
  return {
    /** A page of held calls, the service's time as `now`, and whether it is `draining`. */
    async 'viewer GET /api/approvals?offset&limit'({ query, operator }): Promise<ApprovalsPage> {
      const all = (await queue.list()).map((request) => waitingFor(operator, request));
      return { ...pageOf(all, query), now: new Date().toISOString(), draining: isDraining() };
    },

    /**
     * A call with the `state` `waiting`, and `forbidden` if you may not approve it. Once it has ended, `state` is
     * the journal's verdict, `unanswered` or `lost`, `effect` is `none`, `pending`, `started`, `ran` or `unknown`,
     * and `final` says whether that is the last word.
     */
    async 'viewer GET /api/approvals/*'({ operator, ids: [id = ''] }): Promise<Waiting | Ending> {
      const request = (await queue.list()).find((each) => each.id === id);
      if (request) return waitingFor(operator, request);
      const ending = await endingOf(id).catch(blaming({ store_unavailable: 503 }, 409));
      if (ending) return ending;
      throw notFound(
        'no journal here has a call with this id',
        'Its run may have been pruned, or be on another machine.',
      );
    },

    /**
     * Answers a held call. Takes `approved`, a `reason` for a denial, and `for_seconds` and `any` for a standing
     * approval. It is 404 if the call no longer waits.
     */
    async 'approver POST /api/approvals/*'({ request, operator: { name: by, groups, aliases }, ids: [id = ''] }) {
      const {
        approved,
        reason,
        for_seconds: seconds,
        any,
      } = await bodyLike({ approved: true, ...OPTIONAL }, request, OPTIONAL);
      if (!Array.isArray(any) || any.some((name) => typeof name !== 'string'))
        throw invalidRequest('"any" is not a list of names', 'Send it like ["amount"].');
      const answer = {
        approved,
        by,
        groups,
        aliases,
        reason: reason || undefined,
        ...((seconds !== 0 || any.length > 0) && { standing: { seconds, any } }),
      };
      const isTaken = await answerHeld(queue, id, () => answer).catch(
        blaming({ approval_forbidden: 403, approval_invalid: 422 }),
      );
      if (isTaken) return { id, approved, by };
      throw notFound('no call is waiting under this id', 'It may have been answered or withdrawn, or have expired.');
    },

    /** A page of standing approvals. */
    'viewer GET /api/standing?offset&limit': async ({ query }): Promise<StandingPage> =>
      pageOf(await standing.list(), query),

    /** Withdraws a standing approval. */
    async 'approver DELETE /api/standing/*'({ operator: { name: by }, ids: [id = ''] }) {
      if (await withdrawStanding({ stateDir, standing, openSink }, id, by)) return { id, by };
      throw notFound('there is no standing approval with this id', 'It may have lapsed, or have been withdrawn.');
    },
  };
}

/** Sensitive values are shown so that a call can be approved, and so only to somebody who can approve it. */
function waitingFor({ name: by, role, groups, aliases }: Operator, request: ApprovalRequest): Waiting {
  const forbidden = approverRefusal(request, { by, groups, aliases });
  const shown = role === 'viewer' || forbidden ? withValuesHidden(request) : request;
  return { ...shown, state: 'waiting', forbidden, never_standing: whyNeverStanding(request) };
}

function notFound(message: string, hint: string): HttpRefusal {
  return new HttpRefusal(404, { code: 'approval_not_found', message, hint });
}
