import { didYouMean, exposedName, quoted, ToolCladError } from '@toolclad/contract/internal';
import type { Liveness } from '@toolclad/evidence/internal';
import type { Row } from './index/rows.ts';
import { folded } from './index/rows.ts';
import { probeOf } from './index/sieve.ts';
import type { Probes } from './index/sieve.ts';
import type { RunFacts } from './standing.ts';
import type { CallEntry } from './timeline.ts';
import { timeIn } from './times.ts';
import type { Writers } from './writers.ts';

/** How a call ended or stands, and then the statuses that its envelope may have. */
const OUTCOMES = [
  'refused',
  'blocked',
  'recorded',
  'unconfirmed',
  'running',
  'held',
  'success',
  'error',
  'timeout',
  'denied',
] as const;

const MAYBE_OPEN = ['unconfirmed', 'unfinished', 'undispatched'];
/** The outcomes under which the index has a call that did not run, or has not ended. */
const INDEXED_AS: Readonly<Record<string, readonly string[] | undefined>> = {
  denied: ['refused', 'blocked', 'denied'],
  unconfirmed: MAYBE_OPEN,
  running: MAYBE_OPEN,
  held: MAYBE_OPEN,
};

/** In a longer text, a sensitive value must be one word or all of it. */
const MOST_SPANNED = 8;

/** A call must meet all that is given. */
export interface Query {
  /** Each word is somewhere in its tool, operation, arguments, error or approver. Or it is its id, or a sensitive value of it. */
  readonly text?: string;
  readonly agent?: string;
  /** A terminal's or a browser's name stands for all its commands. */
  readonly tool?: string;
  readonly outcome?: (typeof OUTCOMES)[number];
  /** When it began, in milliseconds since the epoch. `until` is the first that does not count. */
  readonly since?: number;
  readonly until?: number;
}

/** Reads filters as a person writes them. Throws `usage` for an outcome or a time that is none. */
export function queryOf({ text, agent, tool, ...given }: Partial<Record<keyof Query, string>>): Query {
  const outcome = OUTCOMES.find((each) => each === given.outcome);
  if (given.outcome !== undefined && !outcome) {
    throw new ToolCladError({
      code: 'usage',
      message: `${quoted(given.outcome)} is not an outcome${didYouMean(given.outcome, OUTCOMES)}`,
      hint: `Use one of: ${OUTCOMES.join(', ')}.`,
    });
  }
  const [since, until] = (['since', 'until'] as const).map((end) =>
    given[end] === undefined ? undefined : timeIn(given[end], end),
  );
  return { text, agent, tool, outcome, since, until };
}

export interface Matcher {
  /** A row that matches has one of each group. */
  readonly needles: readonly (readonly Buffer[])[];
  readonly probes: Probes;
  matches(row: Omit<Row, 'order' | 'places'>, run: RunFacts): boolean;
}

/** Whether more may be written to a run. */
export function goesOn(run: RunFacts, writers: Writers): Liveness {
  const writer = run.terminal_reason === null && !run.problem ? writers(run) : 'dead';
  return writer === 'gone' ? 'dead' : writer;
}

export function outcomeIn(run: RunFacts, outcome: string, writers: Writers): string {
  return isOpen(outcome) ? openOutcome(outcome, goesOn(run, writers)) : outcome;
}

/** A call that is still running has no effect in doubt yet. */
export function asItStands(call: CallEntry, run: Liveness): CallEntry {
  if (!isOpen(call.outcome)) return call;
  const outcome = openOutcome(call.outcome, run);
  const isAbandoned = outcome === 'undispatched' && run === 'dead';
  return { ...call, outcome, unknown: call.unknown && outcome !== 'running', ...(isAbandoned && { abandoned: true }) };
}

function isOpen(outcome: string): boolean {
  return outcome === 'unfinished' || outcome === 'undispatched';
}

/** A call with no last record is what its process makes it. One that cannot be seen from here may be either. */
function openOutcome(outcome: string, run: Liveness): string {
  if (run === 'unknown') return outcome;
  if (run === 'live') return outcome === 'unfinished' ? 'running' : 'held';
  return outcome === 'unfinished' ? 'unconfirmed' : outcome;
}

/** `mask` gives the keyed hash that stands for a sensitive value. */
export function matcherOf(
  { text = '', tool, outcome, since = -Infinity, until = Infinity }: Query,
  mask: (text: string) => string,
  writers: Writers,
): Matcher {
  const parts = text.split(/\s+/).filter(Boolean);
  const words = parts.map((word, at) => ({ part: folded(word), wholes: wholesAround(text, at, mask) }));
  const stem = tool?.split(/\.|__/, 1).join();
  const outcomes = outcome && (INDEXED_AS[outcome] ?? [outcome]);
  const groups = [
    outcomes?.map((each) => `\t${each}\t`),
    stem ? ['\t', '.', '_'].map((next) => `\t${stem}${next}`) : undefined,
    ...words.map(({ part, wholes }) => [...new Set([part, ...wholes])]),
  ].filter((group) => group !== undefined);
  return {
    needles: groups.map((group) => group.map((needle) => Buffer.from(needle))),
    probes: groups.map((group) => group.map((needle) => probeOf(needle))),
    matches: (row, run) =>
      row.outcome !== '' &&
      row.time >= since &&
      row.time < until &&
      (tool === undefined || exposedName(row.tool) === exposedName(tool) || row.tool.startsWith(`${tool}.`)) &&
      words.every(({ part, wholes }) => row.text.includes(part) || wholes.some((each) => row.exact.includes(each))) &&
      (outcome === undefined || row.status === outcome || fits(outcome, outcomeIn(run, row.outcome, writers))),
  };
}

/** What a word may be part of: an id, or a sensitive value, which may take in the words beside it and follow a `name=`. */
function wholesAround(text: string, at: number, mask: (text: string) => string): string[] {
  const words = [...text.matchAll(/\S+/g)].map(({ 0: word, index }) => ({
    word,
    start: index,
    end: index + word.length,
  }));
  const spans =
    words.length > MOST_SPANNED
      ? []
      : words.slice(0, at + 1).flatMap(({ start }) => words.slice(at).map(({ end }) => text.slice(start, end)));
  const word = words[at]?.word ?? '';
  const values = [word, text, ...spans].flatMap((span) => [span, span.replace(/^\w+=/, '')]);
  return [word, ...[...new Set(values)].map((value) => mask(value))].map((whole) => ` ${whole} `);
}

/** Better to show a call that may be running than to hide one that may have been lost. */
function fits(wanted: string, outcome: string): boolean {
  if (wanted === 'denied') return outcome === 'refused' || outcome === 'blocked';
  return outcome === wanted || (outcome === 'unfinished' && ['running', 'unconfirmed'].includes(wanted));
}
