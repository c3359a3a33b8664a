import type { Place } from '@toolclad/config';
import { messageOf } from '@toolclad/contract/internal';
import { RE2JS } from 're2js';

/** A regular expression that runs in linear time, so no value can stall the gate. */
export interface Expression {
  readonly source: string;
  /** Searches: the pattern is anchored only where it says so. */
  test(text: string): boolean;
  matchesWhole(text: string): boolean;
  /** Where the first match starts, or -1. */
  search(text: string): number;
  hasGroup(name: string): boolean;
  /** What a named group matched, in a text that matches whole. */
  group(text: string, name: string): string | undefined;
}

/** Projects repeat a few patterns over many tools. */
const compiled = new Map<string, RE2JS>();

/** For a pattern that is searched for in a value, and so is warned of if it lacks anchors. */
export function compilePattern(source: string, place: Place): Expression | undefined {
  const pattern = compileExpression(source, place);
  if (pattern) warnIfUnanchored(source, place);
  return pattern;
}

export function compileExpression(source: string, place: Place): Expression | undefined {
  try {
    const expression = compiled.get(source) ?? RE2JS.compile(source);
    compiled.set(source, expression);
    return {
      source,
      test: (text) => expression.test(text),
      matchesWhole: (text) => expression.matches(text),
      search(text) {
        const matcher = expression.matcher(text);
        return matcher.find() ? matcher.start() : -1;
      },
      hasGroup: (name) => Object.hasOwn(expression.namedGroups(), name),
      group(text, name) {
        const matcher = expression.matcher(text);
        return (matcher.matches() && matcher.group(name)) || undefined;
      },
    };
  } catch (error) {
    const hint = 'Patterns use RE2 syntax, which has no look-around and no back-references.';
    return place.error(
      'invalid_pattern',
      `invalid pattern: ${messageOf(error).replace('error parsing regexp: ', '')}`,
      hint,
    );
  }
}

function warnIfUnanchored(source: string, place: Place): void {
  // Without its escapes, classes and groups, what is left of a pattern is its top-level alternatives.
  let outline = source
    .replace(/^\(\?[a-z]+\)/, '')
    .replace(/\\A/g, '^')
    .replace(/\\z/g, '$')
    .replace(/\\.|\[(\\.|[^\]\\])*]/g, '_');
  for (let previous = ''; previous !== outline;) [previous, outline] = [outline, outline.replace(/\([^()]*\)/g, '_')];
  if (outline.split('|').every((branch) => branch.startsWith('^') && branch.endsWith('$'))) return;
  place.warn(
    'unanchored_pattern',
    'this pattern also admits a value that merely contains a match',
    'Write it as ^(...)$.',
  );
}
