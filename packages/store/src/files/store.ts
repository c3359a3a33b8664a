import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf, syncDirectory, systemCodeOf, ToolCladError, writeWhole } from '@toolclad/contract/internal';
import { openAuditKey } from '@toolclad/evidence/internal';
import { LiveEndpoint, localQueue } from '../live.ts';
import { Pauses } from '../pauses.ts';
import type { RuntimeStore } from '../store.ts';
import { fromStored, idOf, toStored } from '../tokens.ts';
import type { StoredToken, TokenRecord, TokenStore } from '../tokens.ts';
import { namesIn } from './folder.ts';
import { historiesIn, historyFolder } from './history.ts';
import { fileHistories } from './ledger.ts';
import { chargesOf, fileMeter } from './meter.ts';
import { filePeople } from './people.ts';
import { fileStanding } from './standing.ts';
import { UnconfirmedFiles } from './unconfirmed.ts';

const FORMAT_VERSION = 1;
/** Enough for a new journal with its first call. */
const ROOM_FOR_A_CALL = Buffer.alloc(32 * 1024);

/** The store of a single replica, in its state directory. */
export function fileStore(stateDir: string): RuntimeStore {
  const unconfirmed = new UnconfirmedFiles(stateDir);
  const standing = fileStanding(stateDir);
  const pauses = new Pauses(stateDir);
  const historyOf = fileHistories(stateDir);
  let checking: Promise<void> | undefined;
  return {
    tokens: fileTokens(stateDir),
    people: filePeople(stateDir),
    approvals: localQueue(new LiveEndpoint(stateDir)),
    standing,
    pauses,
    archive: () => ({ stateDir, publicKeyHex: openAuditKey(stateDir).publicKeyHex }),
    ledger(tokenId) {
      const meter = fileMeter(stateDir, tokenId);
      return { allowances: meter, rates: meter, unconfirmed, pauses, standing, history: historyOf(`token.${tokenId}`) };
    },
    histories: () => guarded(() => historiesIn(stateDir, 'token'), 'histories', 'history'),
    // Anyone may ask, so those who ask at once share one probe.
    check: () => (checking ??= requireRoom(stateDir).finally(() => (checking = undefined))),
    close: () => Promise.resolve(),
  };
}

async function requireRoom(stateDir: string): Promise<void> {
  // Opening the key checks that the state directory is there, and private.
  openAuditKey(stateDir);
  const probe = join(stateDir, 'governed', `probe.${randomUUID()}.tmp`);
  try {
    await writeFile(probe, ROOM_FOR_A_CALL, { mode: 0o600 }).finally(() => rm(probe, { force: true }));
  } catch (error) {
    throw new ToolCladError({
      code: 'store_unavailable',
      message: `no journal can be written in ${stateDir}: ${messageOf(error)}`,
      hint: 'Free some space on its disk, and check that it is writable.',
    });
  }
}

/** One file for each token, named by its hash, so that writers never meet and a lookup is one read. */
function fileTokens(stateDir: string): TokenStore {
  const dir = join(stateDir, 'tokens');
  const fileOf = (hash: string): string => join(dir, `${hash}.json`);

  function read(hash: string): TokenRecord | undefined {
    try {
      const { version, token } = JSON.parse(readFileSync(fileOf(hash), 'utf8')) as {
        version: unknown;
        token?: StoredToken;
      };
      if (version !== FORMAT_VERSION || token?.hash !== hash)
        throw new Error(`${fileOf(hash)} is not a token of version 1`);
      return fromStored(token);
    } catch (error) {
      if (systemCodeOf(error) === 'ENOENT') return undefined;
      throw error;
    }
  }

  return {
    add: (token) =>
      guarded(() => {
        mkdirSync(dir, { recursive: true, mode: 0o700 });
        const content = `${JSON.stringify({ version: FORMAT_VERSION, token: toStored(token) })}\n`;
        writeWhole(fileOf(token.hash), content, { mode: 0o600, sync: 'name' });
      }),
    find: (hash) => guarded(() => read(hash)),
    list: () =>
      guarded(() => {
        const hashes = namesIn(dir).flatMap((file) => /^([\da-f]{64})\.json$/.exec(file)?.[1] ?? []);
        return hashes.flatMap((hash) => read(hash) ?? []).sort((a, b) => a.created_at.localeCompare(b.created_at));
      }),
    remove: (hash) =>
      guarded(() => {
        rmSync(fileOf(hash), { force: true });
        // Or a power cut could bring a revoked token back.
        if (existsSync(dir)) syncDirectory(dir);
        for (const folder of [chargesOf(stateDir, idOf(hash)), historyFolder(stateDir, `token.${idOf(hash)}`)])
          rmSync(folder, { recursive: true, force: true });
      }),
  };
}

function guarded<T>(action: () => T, what = 'tokens', folder = what): Promise<T> {
  try {
    return Promise.resolve(action());
  } catch (error) {
    return Promise.reject(
      new ToolCladError({
        code: 'store_unavailable',
        message: `the ${what} cannot be used: ${messageOf(error)}`,
        hint: `Check ${folder}/ in the state directory.`,
      }),
    );
  }
}
