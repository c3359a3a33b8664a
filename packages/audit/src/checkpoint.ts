import { verify } from 'node:crypto';
import { existsSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { readSourceFile } from '@toolclad/config';
import { ToolCladError } from '@toolclad/contract/internal';
import type { Problem } from '@toolclad/contract/internal';
import { fileRegister, listJournals, openAuditKey, parsePublicKey } from '@toolclad/evidence/internal';
import type { Head, JournalListing, RegisterMark } from '@toolclad/evidence/internal';
import type { Archive } from '@toolclad/store';
import { readRegisters } from './registers.ts';
import type { ReadRegister } from './registers.ts';
import { passOver, predecessorIn, recordsOf, sourceOf } from './run-reader.ts';
import { trusts } from './trust.ts';

const NAME = 'symbi-checkpoint-1';
const LINE = new RegExp(String.raw`^(${NAME} (\S+) (files|database) (\d{1,15}) ([\w-]{43}) ([\w-]{43})) ([\w-]{86})$`);

/** A register as it was, which vouches for the others that it names. */
export interface Checkpoint extends RegisterMark {
  readonly timestamp: string;
}

/** Brings the register up to date with the journals that have not ended, and gives one signed line for all of them. */
export async function makeCheckpoint(archive: Archive): Promise<string> {
  const { stateDir, database } = archive;
  const key = openAuditKey(stateDir);
  const local = fileRegister(stateDir, key.publicKeyHex);
  const shared = database?.registers.of(key.publicKeyHex);
  const listed = new Map<string, Head>();
  for (const entry of (await readRegisters(archive)).flatMap(({ entries }) => entries)) {
    if ('head' in entry && entry.head.records >= (listed.get(entry.head.run_id)?.records ?? 0))
      listed.set(entry.head.run_id, entry.head);
  }
  for (const journal of [...listJournals(stateDir), ...((await database?.list()) ?? [])]) {
    const before = listed.get(journal.runId);
    const head = before?.ended ? undefined : await headOf(archive, journal).catch(passOver);
    if (!head || head.records <= (before?.records ?? 0)) continue;
    const isFile = existsSync(journal.path);
    // Its writer may not have synced it yet, and a power cut would then make it look cut short.
    if (isFile) await open(journal.path).then((file) => file.datasync().finally(() => file.close()));
    await (isFile ? local : (shared ?? local)).add({ head }, key);
  }

  const checkpoint = (await readRegisters(archive)).flatMap(markOf);
  const { place, entries, last_hash } = await (shared ?? local).add({ checkpoint }, key);
  const signed = [NAME, new Date().toISOString(), place, entries, short(last_hash), short(key.publicKeyHex)].join(' ');
  return `${signed} ${Buffer.from(key.sign(Buffer.from(signed))).toString('base64url')}`;
}

/** Each line of the file that is not blank or a comment. Throws for one that no trusted key has signed. */
export function checkpointsIn(archive: Archive, path: string): Checkpoint[] {
  const refuse = (message: string, hint: string): never => {
    throw new ToolCladError({ code: 'checkpoint_invalid', message, hint });
  };
  const { value: file, diagnostics } = readSourceFile(path, path);
  if (!file)
    return refuse(`${path}: ${diagnostics[0]?.message}`, 'Name a text file with a line from `symbi audit checkpoint`.');
  const checkpoints = file.text.split(/\r\n?|\n/).flatMap((line, index) => {
    if (/^\s*(#|$)/.test(line)) return [];
    const where = `line ${index + 1} of ${path}`;
    const [, signed, timestamp = '', place, entries, hash = '', signer = '', signature = ''] =
      LINE.exec(line.trim().replace(/\s+/g, ' ')) ?? [];
    if (!signed)
      return refuse(`${where} is not a checkpoint`, 'Keep each line that `symbi audit checkpoint` prints whole.');
    const key = long(signer);
    if (!verify(null, Buffer.from(signed), parsePublicKey(key), Buffer.from(signature, 'base64url')))
      return refuse(`the signature on ${where} does not match`, 'The line was changed. Use another copy of it.');
    if (!trusts(archive, key))
      return refuse(
        `${where} was signed by the key ${key}, which is not this project's`,
        "It is another project's checkpoint, or the key and the journals here have been replaced.",
      );
    return { timestamp, place: place as Checkpoint['place'], key, entries: Number(entries), last_hash: long(hash) };
  });
  return checkpoints.length > 0
    ? checkpoints
    : refuse(`${path} has no checkpoint`, 'Make one with `symbi audit checkpoint`.');
}

/** Why the registers are not those that a checkpoint was made of, if they are not. Another machine's files are not here to check. */
export function departureFrom(
  checkpoint: Checkpoint,
  registers: readonly ReadRegister[],
  ownKey: string,
): Problem | undefined {
  const registerOf = ({ place, key }: RegisterMark): ReadRegister | undefined =>
    registers.find((each) => each.place === place && each.key === key);
  const holds = (mark: RegisterMark): boolean => registerOf(mark)?.hashes.get(mark.entries - 1) === mark.last_hash;
  const entry = registerOf(checkpoint)?.entries.find((each) => each.sequence === checkpoint.entries - 1);
  const others = entry && 'checkpoint' in entry ? entry.checkpoint : [];
  if ([checkpoint, ...others.filter(({ place, key }) => place === 'database' || key === ownKey)].every(holds))
    return undefined;
  return {
    code: 'checkpoint_mismatch',
    message: `the register is not what it was at the checkpoint of ${checkpoint.timestamp}: it has been rewritten, cut short or removed`,
    hint: 'Do not trust these journals. Whoever did this may hold the signing key, so restore them from a copy and replace it.',
  };
}

async function headOf(archive: Archive, journal: JournalListing): Promise<Head> {
  const records = recordsOf(archive, await sourceOf(archive, journal), journal.runId);
  let [count, ended, continues] = [0, false, undefined as string | undefined];
  let step = await records.next();
  for (; !step.done; step = await records.next()) {
    const { event } = step.value;
    continues ??= predecessorIn(event) ?? undefined;
    [count, ended] = [count + 1, event.name === 'Terminated'];
  }
  const head = { run_id: journal.runId, agent_id: journal.agent, records: count, last_hash: step.value.lastHash };
  return { ...head, ...(ended && { ended }), continues, found: true };
}

function markOf({ place, key, hashes }: ReadRegister): RegisterMark[] {
  const [sequence, last_hash] = [...hashes].at(-1) ?? [];
  return sequence === undefined || !last_hash ? [] : [{ place, key, entries: sequence + 1, last_hash }];
}

function short(hex: string): string {
  return Buffer.from(hex, 'hex').toString('base64url');
}

function long(base64: string): string {
  return Buffer.from(base64, 'base64url').toString('hex');
}
