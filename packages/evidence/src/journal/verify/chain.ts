import { isUtf8 } from 'node:buffer';
import { isJsonObject, orUndefined, quoted, type JsonObject, type JsonValue } from '@toolclad/contract/internal';
import { lineHash, NO_HASH } from '../../register/register.ts';
import { LineFault } from '../signed-line.ts';
import { parseJournalName } from '../state-directory.ts';

/** A record whose signature and place in the chain have been verified. */
export interface JournalRecord {
  readonly runId: string;
  readonly sequence: number;
  readonly timestamp: string;
  readonly agent: string;
  readonly event: { readonly name: string; readonly body: JsonObject };
}

/** How far a journal has been verified. */
export type ChainPlace = Pick<Chain, 'length' | 'bytes' | 'lastHash'>;

/** Checks that signed payloads make one run's journal, with nothing left out, repeated or brought in. */
export class Chain {
  #runId: string | undefined;
  #agent: string | undefined;
  #length = 0;
  #bytes = 0;
  #lastHash = NO_HASH;
  #terminated = false;

  /** What neither the file's name nor the caller fixes, the first record does. */
  constructor(path: string, runId: string | undefined, from?: ChainPlace) {
    this.#runId = runId;
    if (from) [this.#length, this.#bytes, this.#lastHash] = [from.length, from.bytes, from.lastHash];
    this.#agent = parseJournalName(path)?.agent;
  }

  /** How many records it has accepted. */
  get length(): number {
    return this.#length;
  }

  /** Where the next record starts. */
  get bytes(): number {
    return this.#bytes;
  }

  /** The hex SHA-256 of the last line that it accepted. */
  get lastHash(): string {
    return this.#lastHash;
  }

  /** Accepts the next line, given the payload that its signature covers, or throws a `LineFault`. */
  extend(line: Buffer, signed: Buffer): JournalRecord {
    const payload = parsePayload(signed);
    const record = recordOf(payload);
    this.#checkOrigin(record);
    this.#checkPlace(record, payload.previous_hash);

    this.#runId = record.runId;
    this.#agent = record.agent;
    this.#length += 1;
    this.#bytes += line.length;
    this.#lastHash = lineHash(line);
    this.#terminated = record.event.name === 'Terminated';
    return record;
  }

  #checkOrigin({ runId, agent }: JournalRecord): void {
    const isFirst = this.#length === 0;
    if (this.#runId !== undefined && runId.toLowerCase() !== this.#runId.toLowerCase()) {
      const hint = isFirst ? 'Check the run id. If it is right, this file is the journal of another run.' : undefined;
      throw new LineFault(`it belongs to run ${quoted(runId)}, not ${quoted(this.#runId)}`, hint);
    }
    if (this.#agent !== undefined && agent !== this.#agent) {
      const hint = isFirst ? 'The file is named after another agent. Give it its original name.' : undefined;
      throw new LineFault(`it belongs to agent ${quoted(agent)}, not ${quoted(this.#agent)}`, hint);
    }
  }

  #checkPlace({ sequence, event }: JournalRecord, previousHash: JsonValue | undefined): void {
    if (this.#terminated) throw new LineFault('it comes after Terminated');
    if (sequence !== this.#length) throw new LineFault(`its sequence is ${sequence}, not ${this.#length}`);
    if (previousHash !== this.#lastHash) throw new LineFault('its previous_hash does not continue the chain');
    if (sequence === 0 && event.name !== 'Started') {
      throw new LineFault(`the first event is ${quoted(event.name)}, not Started`);
    }
  }
}

/** A record by itself, with no regard to its neighbours. Throws a `LineFault`. */
export function recordIn(signed: Buffer): JournalRecord {
  return recordOf(parsePayload(signed));
}

function parsePayload(signed: Buffer): JsonObject {
  const payload = isUtf8(signed) ? orUndefined<unknown>(() => JSON.parse(signed.toString())) : undefined;
  if (!isJsonObject(payload)) throw new LineFault('its payload is not a JSON object');
  if (payload.version !== 2) throw new LineFault('its version is not 2', 'Use a verifier for that version.');
  return payload;
}

function recordOf({ run_id: runId, entry }: JsonObject): JournalRecord {
  if (!isJsonObject(entry)) throw malformed('entry');
  const { sequence, timestamp, agent_id: agent, event } = entry;
  if (typeof runId !== 'string') throw malformed('run_id');
  if (typeof sequence !== 'number') throw malformed('sequence');
  if (typeof timestamp !== 'string') throw malformed('timestamp');
  if (typeof agent !== 'string') throw malformed('agent_id');
  return { runId, sequence, timestamp, agent, event: eventOf(event) };
}

function eventOf(event: JsonValue | undefined): JournalRecord['event'] {
  const members = isJsonObject(event) ? Object.entries(event) : [];
  const [name, body] = members[0] ?? [];
  if (members.length === 1 && name !== undefined && isJsonObject(body)) return { name, body };
  throw new LineFault('its event does not have exactly one key, with an object as its value');
}

function malformed(field: string): LineFault {
  return new LineFault(`its ${field} is missing or of the wrong type`);
}
