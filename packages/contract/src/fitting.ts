const LONGEST_CHARACTER = 4;

/** How many bytes beyond a limit must be at hand to tell whether a cut there would split a character. */
export const CUT_MARGIN = LONGEST_CHARACTER;

/** The bytes that a text takes within a JSON string, which is how a client gets it. */
export function escapedSize(text: string): number {
  return Buffer.byteLength(JSON.stringify(text)) - '""'.length;
}

/** The longest start of UTF-8 whose escaped size is within `limit`, cut between characters. */
export function fittingStart(bytes: Buffer, limit: number): Buffer {
  return longestWithin(limit, bytes.length, (length) => bytes.subarray(0, characterStart(bytes, length)));
}

/** The longest end of UTF-8 whose escaped size is within `limit`, cut between characters. */
export function fittingEnd(bytes: Buffer, limit: number): Buffer {
  return longestWithin(limit, bytes.length, (length) => bytes.subarray(characterStart(bytes, bytes.length - length)));
}

export function firstCharacter(bytes: Buffer): Buffer {
  let end = 1;
  while (characterStart(bytes, end) === 0) end += 1;
  return bytes.subarray(0, end);
}

/** A binary search. Text is never smaller than its bytes, so no piece that is longer than the limit fits. */
function longestWithin(limit: number, available: number, pieceOf: (length: number) => Buffer): Buffer {
  let fitting = 0;
  let tooLong = Math.min(limit, available) + 1;
  for (let length = tooLong - 1; length > fitting; length = Math.floor((fitting + tooLong) / 2)) {
    if (escapedSize(pieceOf(length).toString()) <= limit) fitting = length;
    else tooLong = length;
  }
  return pieceOf(fitting);
}

/** Where the character that holds the byte `at` starts. A stray byte is a character of its own. */
function characterStart(bytes: Buffer, at: number): number {
  for (let start = at; start > at - LONGEST_CHARACTER; start -= 1) {
    // A first byte starts with as many ones as its character has bytes, and each later byte with a single one.
    const ones = Math.clz32(~((bytes[start] ?? 0) << 24));
    if (ones !== 1) return start + ones > at ? start : at;
  }
  return at;
}
