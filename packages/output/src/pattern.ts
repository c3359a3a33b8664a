import { messageOf, quoted } from '@toolclad/contract/internal';
import { linearPattern } from '@toolclad/types/internal';

interface Pattern {
  test(text: string): boolean;
  /** Ajv tells patterns apart by this. */
  toString(): string;
}

/** Ajv's engine for `pattern` and `patternProperties`. Output is untrusted, so matching must take linear time. */
export const linearRegExp = Object.assign(compilePattern, { code: 'linearRegExp' });

function compilePattern(source: string): Pattern {
  try {
    return { test: linearPattern(source), toString: () => source };
  } catch (cause) {
    const reason = `is malformed, or uses lookaround or a backreference (${messageOf(cause)})`;
    throw new Error(`the pattern ${quoted(source)} ${reason}`, { cause });
  }
}
