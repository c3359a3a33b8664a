/** A value of three bytes can take a hundred in memory, so a limit on bytes alone still lets a peer take gigabytes. */
export const MOST_VALUES = 4_000_000;

const [QUOTE, BACKSLASH, NEWLINE, RETURN, COMMA, LIST, OBJECT] = Buffer.from('"\\\n\r,[{');

/**
 * Counts values without building them, as each `,`, `[` and `{` outside a string. The function takes the next piece of
 * UTF-8 and gives the count so far. A line's end closes a string, so text between JSON texts hides none of them.
 */
export function jsonTally(): (piece: Uint8Array) => number {
  let [count, inString, isEscaped] = [0, false, false];
  return (piece) => {
    // An iterator takes several times as long, in a loop that runs once.
    for (let at = 0; at < piece.length; at += 1) {
      const byte = piece[at];
      if (byte === NEWLINE || byte === RETURN) inString = isEscaped = false;
      else if (isEscaped) isEscaped = false;
      else if (byte === QUOTE) inString = !inString;
      else if (inString) isEscaped = byte === BACKSLASH;
      else if (byte === COMMA || byte === LIST || byte === OBJECT) count += 1;
    }
    return count;
  };
}
