import type { LabelOrigins } from '@toolclad/approval';
import { amountsOf } from '@toolclad/cedar-gate/internal';
import type { Past } from '@toolclad/cedar-gate/internal';
import { canonicalJson, isLongInteger } from '@toolclad/contract/internal';
import type { JsonValue, PreparedCall, ToolDefinition } from '@toolclad/contract/internal';
import type { Found } from '@toolclad/output';
import { asDigits } from '@toolclad/store';
import type { History, HistoryEntry, HistoryTerms, Tally } from '@toolclad/store';
import type { Gate } from './gate.ts';

/** A past, with the calls that brought each of its labels. */
export interface Recalled extends Past {
  readonly origins?: () => LabelOrigins;
}

interface Keeper {
  readonly gate: () => Gate;
  readonly ledger: { readonly history: History };
}

export function termsOf({ historyMs, policies }: Gate): HistoryTerms {
  return { windowMs: historyMs, binding: policies.historyReaders?.size !== 0, observed: policies.observesHistory };
}

/** The facts and the origins are read from the tally when they are asked for. */
export function pastIn(tally: Tally, history: History, { name }: ToolDefinition): Recalled {
  const { calls, amounts } = tally.spent(name);
  return {
    labels: [...tally.labels.keys()].sort(),
    called: [...tally.succeeded.keys()].sort(),
    count: calls,
    amounts: new Map(amounts),
    seen(values) {
      let facts = [...tally.facts.keys()].sort();
      for (const value of values) {
        if (facts.length === 0) break;
        const hash = history.hash(factText(value));
        facts = value === null ? [] : facts.filter((fact) => tally.has(fact, hash));
      }
      return facts;
    },
    origins: () => originsIn(tally),
  };
}

export function originsIn({ labels }: Tally): LabelOrigins {
  return Object.fromEntries(
    [...labels.keys()]
      .sort()
      .map((label) => [
        label,
        (labels.get(label) ?? []).map(({ tool, call_id, at }) => ({ tool, call_id, at: new Date(at).toISOString() })),
      ]),
  );
}

/** A number is its text, so that an id from a CSV file is the same as an integer argument. */
export function factText(value: JsonValue): string {
  return typeof value === 'string' ? value : isLongInteger(value) ? value.digits : canonicalJson(value);
}

/** The labels count from here, before the tool can print anything. */
export function dispatchEntry(gate: Gate, call: PreparedCall): HistoryEntry {
  return { ...shownEntry(gate, call.tool, call.scanId), calls: 1, amounts: asDigits(amountsOf(call)) };
}

/** Throws if the history cannot keep them. */
export function noteFacts({ gate, ledger }: Keeper, found: Found): Promise<void> {
  const texts = [...found].map(([name, values]) => [name, new Set(values.map(factText))] as const);
  return ledger.history.learn(termsOf(gate()), new Map(texts));
}

/** Notes that the agent is about to see something of a call, so that its labels last a whole window from now. */
export async function noteShown(
  { gate, ledger }: Keeper,
  tool: ToolDefinition,
  callId: string,
  succeeded = false,
): Promise<void> {
  const entry = shownEntry(gate(), tool, callId);
  if (succeeded) await ledger.history.add(termsOf(gate()), { ...entry, succeeded });
  else if (entry.labels) await ledger.history.add(termsOf(gate()), entry);
}

function shownEntry(gate: Gate, tool: ToolDefinition, call_id: string): HistoryEntry {
  const { labels } = gate.traits(tool);
  return { at: Date.now(), tool: tool.name, ...(labels.length > 0 && { labels, call_id }) };
}
