import { createReadStream, existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { asItStands, showRun } from '@toolclad/audit';
import type { CallEntry, EventEntry, RunReport, Timeline } from '@toolclad/audit';
import { objectIn, orUndefined, quoted, sha256, ToolCladError } from '@toolclad/contract/internal';
import type { JsonObject, JsonValue, Problem } from '@toolclad/contract/internal';
import { MASK_PREFIX, sessionFolder, UUID } from '@toolclad/evidence/internal';
import type { Archive } from '@toolclad/store';
import { TRANSCRIPT_FILE, TRANSCRIPT_VERSION } from './transcript-file.ts';

type Run = RunReport & Timeline;

/** A session as its run's journal has it, with what each command gave back. Its text is not escaped. */
export interface Transcript {
  readonly session_id: string;
  readonly tool: string;
  readonly agent: string;
  readonly run_id: string;
  readonly entries: readonly (EventEntry | TranscriptCall)[];
  /** For a session of another machine, which alone has its results. */
  readonly elsewhere?: { readonly live: boolean };
  /** Why the journal does not verify, or the stored transcript does not match it. */
  readonly problem?: Problem | null;
}

export interface TranscriptCall extends CallEntry {
  /** Null where none were kept, or they no longer match the journal's hash. */
  readonly results: JsonValue;
  /** They were changed or removed. */
  readonly altered: boolean;
}

/** By a session's id, or the start of one. A parent's transcript has its children's commands too. */
export async function readTranscript(archive: Archive, given: string): Promise<Transcript> {
  const [prefix = '', child] = given.split('.');
  const parent = findSession(archive.stateDir, prefix);
  const [{ version, run_id } = {}] = await linesOf(archive.stateDir, parent, 1);
  if (version !== TRANSCRIPT_VERSION || typeof run_id !== 'string') {
    throw new ToolCladError({
      code: 'transcript_invalid',
      message: `the transcript of ${parent} is missing, or has no header of version 1`,
      hint: 'Its run is still in `symbi audit list`.',
    });
  }
  // After the journal, or a live session's latest result would seem to be gone.
  const run = await showRun(archive, run_id);
  return partOf(compared(run, parent, await linesOf(archive.stateDir, parent)), child);
}

/** For a session whose folder is not on this machine. It has all that the journal says, and no results. */
export async function journaledTranscript(archive: Archive, runId: string, given: string): Promise<Transcript> {
  const [parent = '', child] = given.split('.');
  const run = await showRun(archive, runId);
  return partOf(compared(run, parent, [], { isElsewhere: !isLocal(run) }), child);
}

function partOf(whole: Transcript, child: string | undefined): Transcript {
  if (child === undefined) return whole;
  const session_id = `${whole.session_id}.${child}`;
  return { ...whole, session_id, entries: whole.entries.filter((entry) => sessionOf(entry) === session_id) };
}

function isLocal({ journals }: Run): boolean {
  return journals.every((path) => existsSync(path));
}

/** What is wrong with the transcripts of a run, if anything. Those of another replica are not here to check. */
export async function transcriptFault(stateDir: string, run: Run): Promise<Problem | undefined> {
  for (const entry of run.entries) {
    const id = entry.kind === 'event' && entry.name === 'SessionStarted' ? sessionOf(entry) : '';
    if (!UUID.test(id) || !(isLocal(run) || existsSync(sessionFolder(stateDir, id)))) continue;
    const { problem } = compared(run, id, await linesOf(stateDir, id));
    if (problem) return problem;
  }
  return undefined;
}

/** Only the results come from the file. All else is the journal's word. */
function compared(
  run: Run,
  id: string,
  [header, ...lines]: readonly JsonObject[],
  { isElsewhere = false } = {},
): Transcript {
  const { run_id, agent_id: agent } = run;
  const start = run.entries.find((entry): entry is EventEntry => entry.kind === 'event' && sessionOf(entry) === id);
  const tool = typeof start?.body.tool === 'string' ? start.body.tool : '';
  const outputs = new Map(
    lines.flatMap(({ call_id, output }) => (typeof output === 'string' ? [[call_id, output]] : [])),
  );
  const own = entriesOf(run, id, tool);
  const calls = own.filter((entry) => entry.kind === 'call');

  // A power cut can take the end of a transcript that was still open, but nothing before a line that is there.
  const mayHaveLost = !run.journal_complete && run.status !== 'running';
  const lastThere = calls.findLastIndex(({ call_id }) => outputs.has(call_id));
  const isDue = (call: CallEntry): boolean =>
    !isElsewhere && wasKept(call, outputs.size > 0) && !(mayHaveLost && calls.indexOf(call) > lastThere);
  const liveness = run.status === 'running' ? 'live' : run.status === 'open' ? 'unknown' : 'dead';
  const entries = own.map((entry) =>
    entry.kind === 'call' ? withResults(asItStands(entry, liveness), outputs.get(entry.call_id), isDue(entry)) : entry,
  );

  const altered = entries.find((entry): entry is TranscriptCall => entry.kind === 'call' && entry.altered);
  const isOwnHeader = !header || (header.session_id === id && header.tool === tool && header.agent === agent);
  const fault = !isOwnHeader
    ? 'its first line names another session, tool or agent than the journal does'
    : altered && `the result of call ${altered.call_id} was ${outputs.has(altered.call_id) ? 'changed' : 'removed'}`;
  const hint = 'Trust only what the journal says of this session, and find out who can write to the state directory.';
  const problem: Problem | null = fault
    ? { code: 'transcript_altered', message: `the transcript of ${id} was altered: ${fault}`, hint }
    : null;
  const hasEnded = own.some(
    (entry) => entry.kind === 'event' && entry.name === 'SessionEnded' && sessionOf(entry) === id,
  );
  const elsewhere = isElsewhere && { elsewhere: { live: !hasEnded && liveness === 'live' } };
  return { session_id: id, tool, agent, run_id, entries, ...elsewhere, problem: run.problem ?? problem };
}

/** A line that its pattern refuses names no session. But a run has only one of each tool at a time. */
function entriesOf({ entries }: Run, id: string, tool: string): Run['entries'] {
  let isOpen = false;
  return entries.filter((entry) => {
    const session = sessionOf(entry);
    if (entry.kind === 'event' && session === id) isOpen = entry.name !== 'SessionEnded';
    if (session === '') return isOpen && entry.kind === 'call' && entry.tool?.startsWith(`${tool}.`);
    return session === id || session.startsWith(`${id}.`);
  });
}

/** A journal of release 0.1 does not say. There, a session that kept any result kept each that had nothing sensitive. */
function wasKept({ result, arguments: given }: CallEntry, keptAny: boolean): boolean {
  if (result?.transcript_hash) return true;
  return keptAny && result?.status === 'success' && !JSON.stringify(given).includes(MASK_PREFIX);
}

function withResults(call: CallEntry, output: string | undefined, isDue: boolean): TranscriptCall {
  if (output === undefined || !call.result) return { ...call, results: null, altered: isDue };
  const altered = sha256(output) !== (call.result.transcript_hash ?? call.result.output_hash);
  return { ...call, altered, results: altered ? null : (JSON.parse(output) as JsonValue) };
}

function sessionOf(entry: CallEntry | EventEntry): string {
  const id = entry.kind === 'call' ? entry.session_id : entry.body.session_id;
  return typeof id === 'string' ? id : '';
}

function findSession(stateDir: string, prefix: string): string {
  const dir = dirname(sessionFolder(stateDir, 'id'));
  const [match, ...others] = (existsSync(dir) ? readdirSync(dir) : []).filter((id) => id.startsWith(prefix));
  if (match !== undefined && others.length === 0) return match;
  throw new ToolCladError({
    code: 'session_not_found',
    message: `${match === undefined ? 'no session has' : 'several sessions have'} an id that starts with ${quoted(prefix)}`,
    hint: '`symbi tools sessions` lists the live ones, and `symbi audit show RUN` those of a run.',
  });
}

/** A crash may leave the last line torn, or no file at all. */
async function linesOf(stateDir: string, id: string, most = Infinity): Promise<JsonObject[]> {
  const file = join(sessionFolder(stateDir, id), TRANSCRIPT_FILE);
  const lines: JsonObject[] = [];
  if (!existsSync(file)) return lines;
  const stream = createReadStream(file);
  for await (const line of createInterface(stream))
    if (lines.push(objectIn(orUndefined<unknown>(() => JSON.parse(line)))) >= most) break;
  stream.destroy();
  return lines;
}
