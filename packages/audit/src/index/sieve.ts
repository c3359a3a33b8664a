import { crc32 } from 'node:zlib';
import { rowsIn } from './rows.ts';

const GRAM = 4;
const BITS_FOR_A_GRAM = 5;
/** Of a whole needle, which the ids and masks of one run have in common, and few words share with them. */
const OPENING = 6;

/**
 * Tells that a run's rows cannot have a needle, so that they need not be read. It has a bit for the hash of any four
 * characters in a row. An empty one lets all pass.
 */
export function sieveOf(rows: Buffer): Buffer {
  const hashes = new Set<number>();
  for (const { outcome, status, tool, exact, text } of rowsIn(rows)) {
    const wholes = (exact.match(/[^ ]+/g) ?? []).map((whole) => ` ${whole} `);
    for (const part of [`\t${outcome}\t${status}\t${tool}\t`, text, ...wholes])
      for (const hash of probeOf(part, part !== text)) hashes.add(hash);
  }
  // Past a tenth of the rows it lets more through, rather than fill the memory.
  const sieve = Buffer.alloc(Math.ceil(Math.min((hashes.size * BITS_FOR_A_GRAM) / 8, rows.length / 10)) + 1);
  for (const hash of hashes) {
    const at = (hash >>> 3) % sieve.length;
    sieve[at] = (sieve[at] ?? 0) | (1 << (hash & 7));
  }
  return sieve;
}

/** The hashes that a sieve must all have. A needle between spaces matches only whole, so a short digest stands for it. */
export function probeOf(needle: string, mayBeWhole = true): number[] {
  if (!mayBeWhole || !needle.startsWith(' ')) return gramsOf(needle);
  return [...gramsOf(needle.slice(0, OPENING)), ...gramsOf(crc32(needle).toString(36).toUpperCase())];
}

function gramsOf(text: string): number[] {
  const hashes: number[] = [];
  for (let at = 0; at + GRAM <= text.length; at += 1) {
    let hash = 0;
    for (let next = at; next < at + GRAM; next += 1) hash = Math.imul(hash ^ text.charCodeAt(next), 0x9e3779b1);
    hashes.push((hash ^ (hash >>> 15)) & 0x3fffffff);
  }
  return hashes;
}

/** How the probe for any sensitive value begins. Every search asks for some, and few runs have any. */
const MASK = gramsOf(' hmac-');

/** A row that matches has a needle of each group. These are the needles' hashes. */
export type Probes = readonly (readonly (readonly number[])[])[];

/** Many sieves, laid out so that asking each of them touches little but its bits. */
export class Sieves {
  readonly #memory: Uint8Array[];
  readonly #starts: Uint32Array;
  readonly #sizes: Uint32Array;
  readonly #lacksMasks: boolean[];

  constructor(sieves: readonly Buffer[]) {
    const views = new Map(sieves.map(({ buffer }) => [buffer, new Uint8Array(buffer)]));
    this.#memory = sieves.map(({ buffer }) => views.get(buffer) ?? new Uint8Array());
    this.#starts = Uint32Array.from(sieves, ({ byteOffset }) => byteOffset);
    this.#sizes = Uint32Array.from(sieves, ({ length }) => length);
    this.#lacksMasks = sieves.map((_, at) => !this.#has(at, MASK));
  }

  /** The places of those that let the probes pass, in order. */
  *passing(probes: Probes): Generator<number> {
    for (let at = this.#next(probes, 0); at !== -1; at = this.#next(probes, at + 1)) yield at;
  }

  #next(probes: Probes, from: number): number {
    let at = from;
    const passes = (probe: readonly number[]): boolean =>
      !(this.#lacksMasks[at] && probe[0] === MASK[0] && probe[1] === MASK[1] && probe[2] === MASK[2]) &&
      this.#has(at, probe);
    const anyPasses = (group: Probes[number]): boolean => group.some(passes);
    for (; at < this.#sizes.length; at += 1) if (this.#sizes[at] === 0 || probes.every(anyPasses)) return at;
    return -1;
  }

  #has(at: number, probe: readonly number[]): boolean {
    const memory = this.#memory[at];
    const start = this.#starts[at] ?? 0;
    const size = this.#sizes[at] ?? 1;
    for (const hash of probe) if (!((memory?.[start + ((hash >>> 3) % size)] ?? 0) & (1 << (hash & 7)))) return false;
    return true;
  }
}
