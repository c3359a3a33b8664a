import { isJsonObject, isList } from '@toolclad/contract/internal';
import type { JsonValue } from '@toolclad/contract/internal';
import { MASKS } from '@toolclad/evidence/internal';
import type { LinePlace, Located } from '../follower.ts';
import type { CallEntry } from '../timeline.ts';

const NEWLINE = 0x0a;

/** What the index has of one entry: enough to find it, and nothing that is shown. */
export interface Row {
  readonly order: number;
  /** Milliseconds since the epoch. */
  readonly time: number;
  /** Empty for an event that is no call, as are the fields after it. */
  readonly outcome: string;
  readonly status: string;
  readonly tool: string;
  /** The call's id and its masks, which match only whole. */
  readonly exact: string;
  readonly text: string;
  /** Where its records are, for `linesOf`. */
  readonly places: string;
}

/** One line of tab-separated fields. A place names its journal only if that is not the run's first. */
export function rowText({ entry, order, lines }: Located, runId: string): string {
  const places = lines.map(([journal, start, bytes]) => `${start},${bytes}${journal === runId ? '' : `,${journal}`}`);
  const { outcome = '', status = '', tool = '', exact = '', text = '' } = entry.kind === 'call' ? fieldsOf(entry) : {};
  return `${[order, Date.parse(entry.timestamp) || 0, outcome, status, tool, exact, text, places.join(' ')].join('\t')}\n`;
}

export function fieldsOf(call: CallEntry): Omit<Row, 'order' | 'time' | 'places'> {
  const { call_id, tool, operation, arguments: given, error, approval, result } = call;
  const words = [
    tool,
    operation,
    ...textsIn(given),
    error?.code,
    error?.message,
    approval?.by,
    approval?.denial_reason,
  ];
  const all = words.filter(Boolean).join(' ');
  return {
    outcome: outcomeOf(call),
    status: plain(result?.status ?? ''),
    tool: plain(tool ?? ''),
    exact: ` ${plain([call_id, ...new Set(all.match(MASKS))].join(' '))} `,
    text: folded(all.replace(MASKS, '')),
  };
}

/** The verifier's judgement counts, whatever the call's last record says. */
export function outcomeOf({ unknown, result, outcome }: CallEntry): string {
  return plain(unknown && result ? 'unconfirmed' : outcome);
}

/** So that a word is found however it was cased or composed. */
export function folded(text: string): string {
  return plain(text).normalize('NFC').toLowerCase();
}

/** The rows of a block that have a needle of each group. */
export function rowsIn(block: Buffer, groups: readonly (readonly Buffer[])[] = []): Row[] {
  let lines: Map<number, number> | undefined;
  for (const needles of groups) {
    const [before, found] = [lines, linesWith(block, needles)];
    lines = before ? new Map([...before].filter(([end]) => found.has(end))) : found;
    if (lines.size === 0) return [];
  }
  const texts = lines
    ? [...lines].map(([end, at]) => block.toString('utf8', block.lastIndexOf(NEWLINE, at) + 1, end))
    : block.toString().split('\n').slice(0, -1);
  return texts.map(parsed);
}

/** Where each line ends, and where in it a needle is. */
function linesWith(block: Buffer, needles: readonly Buffer[]): Map<number, number> {
  const lines = new Map<number, number>();
  for (const needle of needles) {
    for (let at = block.indexOf(needle); at !== -1;) {
      const end = block.indexOf(NEWLINE, at);
      lines.set(end, at);
      at = block.indexOf(needle, end + 1);
    }
  }
  return lines;
}

function parsed(line: string): Row {
  const [order, time, outcome = '', status = '', tool = '', exact = '', text = '', places = ''] = line.split('\t');
  return { order: Number(order), time: Number(time), outcome, status, tool, exact, text, places };
}

export function linesOf({ places }: Row, runId: string): LinePlace[] {
  return places.split(' ').map((place) => {
    const [start, bytes, journal = runId] = place.split(',');
    return [journal, Number(start), Number(bytes)];
  });
}

function plain(text: string): string {
  return text.toWellFormed().replace(/\s/g, ' ');
}

/** Each value, after its name if it has one, as in `customer=42`. */
function textsIn(value: JsonValue, name?: string): string[] {
  if (isList(value)) return value.flatMap((item) => textsIn(item, name));
  if (isJsonObject(value)) return Object.entries(value).flatMap(([key, member]) => textsIn(member, key));
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return name === undefined ? (value === null ? [] : [text]) : [`${name}=${text}`];
}
