import { objectIn } from '@toolclad/contract/internal';
import { parseJournalName, text } from '@toolclad/evidence/internal';
import type { Archive, RunName } from '@toolclad/store';
import { RunFollower } from '../follower.ts';
import type { Entry, Progress } from '../follower.ts';
import type { RunFacts } from '../standing.ts';
import type { Present, PresentJournals } from './journals.ts';
import { outcomeOf, rowText } from './rows.ts';
import { sieveOf } from './sieve.ts';

const TOOLS_NAMED = 3;

export interface SessionSummary {
  readonly session_id: string;
  readonly tool: string;
  readonly started_at: string;
  readonly ended_at?: string;
  readonly reason?: string;
}

/** What a run's entries come to. */
export interface Counts {
  /** How many calls were dispatched. */
  calls: number;
  refused: number;
  /** How many of the dispatched calls have an unknown effect. */
  unknown: number;
  /** How many calls have each outcome. Every call is in one. */
  readonly outcomes: Record<string, number>;
  /** The first few tools that were asked for, to know the run by. */
  readonly tools: string[];
  readonly sessions: SessionSummary[];
  /** The name of the person behind the agent. */
  person?: string;
}

/** All that the index has of a run beside its rows. */
export interface IndexedRun {
  readonly id: string;
  /** The times of its first and last records, in milliseconds since the epoch. */
  readonly first: number;
  readonly last: number;
  /** Whether its facts have a problem. */
  readonly isFaulty: boolean;
  readonly hasSessions: boolean;
  readonly facts: RunFacts;
  readonly counts: Counts;
  /** Of each journal that it names, when it was read. Null for one that was not there. */
  readonly stamps: readonly (readonly [journal: string, stamp: string | null])[];
  /** For a run in the database: the keys that were trusted when it was read. */
  readonly trusted?: readonly string[];
  /** What its rows may have. Empty until the run has ended. */
  readonly sieve: Buffer;
  /** For a run that has not ended: how to go on, and what its ended entries come to and take in its rows. */
  readonly resumption?: { readonly progress: Progress; readonly counts: Counts; readonly bytes: number };
}

export interface Indexed {
  readonly run: IndexedRun;
  readonly rows: Buffer;
}

/** Verifies a run and makes its rows. One that has only grown `since` is read on, and once more in full when it has ended. */
export async function indexRun(
  archive: Archive,
  present: PresentJournals,
  name: RunName,
  since?: Indexed,
): Promise<Indexed> {
  const resumption = since && hasOnlyGrown(since.run, present) ? since.run.resumption : undefined;
  const earlier = resumption && since;
  const follower = new RunFollower(archive, name, resumption?.progress);
  const ended: Counts = structuredClone(resumption?.counts) ?? {
    calls: 0,
    refused: 0,
    unknown: 0,
    outcomes: {},
    tools: [],
    sessions: [],
  };
  const settled = earlier ? [earlier.rows.subarray(0, resumption.bytes)] : [];
  for await (const located of follower.ended()) {
    settled.push(Buffer.from(rowText(located, name.runId)));
    count(ended, located.entry);
  }
  const read = { ...follower.evidence, effects: undefined };
  if (earlier && (read.terminal_reason !== null || read.problem)) return indexRun(archive, present, name);

  const [open, counts] = [await follower.open(), structuredClone(ended)];
  for (const { entry } of open) count(counts, entry);
  const facts = earlier ? continued(earlier.run.facts, read) : read;
  const ids = facts.journals.flatMap((path) => parseJournalName(path)?.runId ?? []);
  const goesOn = facts.terminal_reason === null && !facts.problem;
  const unsettled = Buffer.from(open.map((each) => rowText(each, name.runId)).join(''));
  const all = Buffer.concat([...settled, unsettled]);
  return {
    run: {
      id: facts.run_id,
      first: Date.parse(facts.started_at ?? '') || 0,
      last: Date.parse(facts.last_record_at ?? '') || 0,
      isFaulty: facts.problem !== null,
      hasSessions: counts.sessions.length > 0,
      sieve: goesOn ? Buffer.alloc(0) : sieveOf(all),
      facts,
      counts,
      // These were taken before the reading, so a record that has come meanwhile makes it stale.
      stamps: ids.map((id) => [id, present.get(id)?.stamp ?? null]),
      ...(present.get(name.runId)?.inDatabase && { trusted: archive.database?.trustedKeys }),
      ...(goesOn && {
        resumption: { progress: follower.progress, counts: ended, bytes: all.length - unsettled.length },
      }),
    },
    rows: all,
  };
}

export function isCurrent({ stamps }: IndexedRun, present: PresentJournals): boolean {
  return stamps.every((each) => (present.get(each[0])?.stamp ?? null) === each[1]);
}

function hasOnlyGrown({ stamps }: IndexedRun, present: PresentJournals): boolean {
  const grew = (now: Present | undefined, stamp: string | null): boolean =>
    now?.stamp === stamp || (now?.size ?? 0) > Number.parseInt(stamp ?? '');
  return stamps.every(([id, stamp]) => grew(present.get(id), stamp));
}

function continued(before: RunFacts, since: RunFacts): RunFacts {
  return {
    ...before,
    journals: [...new Set([...before.journals, ...since.journals])],
    last_record_at: since.last_record_at ?? before.last_record_at,
    unverified_tail_bytes: since.unverified_tail_bytes,
  };
}

function count(counts: Counts, entry: Entry): void {
  if (entry.kind === 'event') return note(counts, entry);
  const { tool, result, outcome, unknown } = entry;
  if (result || outcome === 'unfinished') counts.calls += 1;
  else if (entry.error) counts.refused += 1;
  if (unknown) counts.unknown += 1;
  counts.outcomes[outcomeOf(entry)] = (counts.outcomes[outcomeOf(entry)] ?? 0) + 1;
  if (tool !== null && counts.tools.length < TOOLS_NAMED && !counts.tools.includes(tool)) counts.tools.push(tool);
}

function note(counts: Counts, { name, body, timestamp }: Extract<Entry, { kind: 'event' }>): void {
  const { sessions } = counts;
  const session_id = body.parent_session_id === undefined ? text(body.session_id) : null;
  if (name === 'Started') counts.person ??= text(objectIn(body.on_behalf_of).name) ?? undefined;
  if (session_id === null) return;
  if (name === 'SessionStarted') sessions.push({ session_id, tool: text(body.tool) ?? '', started_at: timestamp });
  const at = name === 'SessionEnded' ? sessions.findLastIndex((each) => each.session_id === session_id) : -1;
  const session = sessions[at];
  if (session) sessions[at] = { ...session, ended_at: timestamp, reason: text(body.reason) ?? undefined };
}
