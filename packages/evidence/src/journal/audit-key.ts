import {
  createHash,
  createHmac,
  createPrivateKey,
  createPublicKey,
  diffieHellman,
  hkdfSync,
  randomBytes,
  sign,
} from 'node:crypto';
import type { KeyObject } from 'node:crypto';
import { closeSync, constants, fstatSync, openSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { syncDirectory, systemCodeOf, ToolCladError, writeWhole } from '@toolclad/contract/internal';
import {
  checkPrivate,
  ensureGoverned,
  governedPath,
  hasGoverned,
  inStateDirectory,
  wrongKind,
} from './state-directory.ts';

/** What comes before the seed in an Ed25519 private key's PKCS #8 form (RFC 8410). */
const PKCS8_PREFIX = Buffer.from('302e020100300506032b657004220420', 'hex');
const X25519_PREFIX = Buffer.from('302e020100300506032b656e04220420', 'hex');
const MASK_KEY_LABEL = 'toolclad journal mask v1';

export const MASK_PREFIX = 'hmac-sha256:';
/** Finds every mask in a text. It is global, so `test` and `exec` would keep state in it. */
export const MASKS = new RegExp(`${MASK_PREFIX}[\\da-f]{64}`, 'g');

/** A project's signing key. The seed itself is never exposed. */
export interface AuditKey {
  /** The raw Ed25519 public key, as 64 hex digits. */
  readonly publicKeyHex: string;
  sign(bytes: Uint8Array): Uint8Array;
  /**
   * `hmac-sha256:<hex>`, which a record keeps in place of a sensitive value. Equal values have equal masks, but unlike
   * a plain hash, a mask lets nobody without the key test guesses.
   */
  readonly mask: (text: string) => string;
  /** A secret that only this key's holder can make, and that is another for each purpose. */
  secretFor(purpose: string): string;
  /** The X25519 secret that this key shares with another, so that whoever knows the public key can encrypt for it. */
  agree(publicKey: KeyObject): Buffer;
}

/** Opens the project's key, and makes it on first use. Refuses a key or a directory that is not private. */
export function openAuditKey(stateDir: string): AuditKey {
  return inStateDirectory(stateDir, () => {
    const governed = ensureGoverned(stateDir);
    return keyFromSeed(readSeed(governed) ?? createSeed(governed));
  });
}

/** The project's public key in hex, or `undefined` if it has no key yet. Creates nothing. */
export function readPublicKey(stateDir: string): string | undefined {
  return inStateDirectory(stateDir, () => {
    const seed = hasGoverned(stateDir) ? readSeed(governedPath(stateDir)) : undefined;
    return seed && keyFromSeed(seed).publicKeyHex;
  });
}

function keyFromSeed(seed: Buffer): AuditKey {
  const privateKey = createPrivateKey({ key: Buffer.concat([PKCS8_PREFIX, seed]), format: 'der', type: 'pkcs8' });
  const publicKey = createPublicKey(privateKey).export({ format: 'der', type: 'spki' }).subarray(-32);
  const maskKey = Buffer.from(hkdfSync('sha256', seed, '', MASK_KEY_LABEL, 32));
  return {
    publicKeyHex: publicKey.toString('hex'),
    sign: (bytes) => sign(null, bytes, privateKey),
    mask: (text) => MASK_PREFIX + createHmac('sha256', maskKey).update(text).digest('hex'),
    secretFor: (purpose) =>
      Buffer.from(hkdfSync('sha256', seed, '', `toolclad secret: ${purpose}`, 32)).toString('hex'),
    agree(other) {
      // The scalar behind an Ed25519 key (RFC 8032, 5.1.5).
      const scalar = createHash('sha512').update(seed).digest().subarray(0, 32);
      const own = createPrivateKey({ key: Buffer.concat([X25519_PREFIX, scalar]), format: 'der', type: 'pkcs8' });
      return diffieHellman({ privateKey: own, publicKey: other });
    },
  };
}

const FILE_NAME = 'audit-signing.key';
const SEED_BYTES = 32;

/** The Ed25519 seed in `governed/`, if there is one. */
function readSeed(governed: string): Buffer | undefined {
  try {
    return readSeedFile(join(governed, FILE_NAME));
  } catch (error) {
    if (systemCodeOf(error) === 'ENOENT') return undefined;
    throw error;
  }
}

/** Makes the seed, or returns the one that a racing process made first and is already signing with. */
function createSeed(governed: string): Buffer {
  const path = join(governed, FILE_NAME);
  writeWhole(path, randomBytes(SEED_BYTES), { mode: 0o600, once: true, sync: 'name' });
  syncDirectory(dirname(governed));
  return readSeedFile(path);
}

/** The checks are made on the open file, so that it cannot be swapped between them and the read. */
function readSeedFile(path: string): Buffer {
  const fd = openWithoutFollowing(path);
  try {
    const stats = fstatSync(fd);
    if (!stats.isFile()) throw wrongKind(path, 'a regular file', false);
    checkPrivate(path, stats);
    if (stats.size !== SEED_BYTES) throw wrongSize(path, stats.size);
    return readFileSync(fd);
  } finally {
    closeSync(fd);
  }
}

function openWithoutFollowing(path: string): number {
  try {
    // Without O_NONBLOCK, a named pipe in the key's place would hang the open.
    return openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  } catch (error) {
    throw systemCodeOf(error) === 'ELOOP' ? wrongKind(path, 'a regular file', true) : error;
  }
}

function wrongSize(path: string, size: number): ToolCladError {
  return new ToolCladError({
    code: 'audit_key_invalid',
    message: `the signing key ${path} has ${size} bytes, where a raw Ed25519 seed has ${SEED_BYTES}`,
    hint: 'Restore it from a backup, or move it away so that a new one is made. Earlier journals need the old public key.',
  });
}
