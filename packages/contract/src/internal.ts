// For the other packages and the CLI. It may change in any release.
export * from './index.ts';
export { refusalOutcome } from './codes.ts';
export { OUTPUT_FORMATS, RISK_TIERS } from './definition.ts';
export { diagnosticAt, hasErrors } from './diagnostic.ts';
export type { Finding } from './diagnostic.ts';
export { displayCommand, displayPieces, displayUrl, escapeInvisible, quoted } from './display.ts';
export type { EventBodies, EventName, JournalEvent, RequestRecorder, RulesInForce } from './events.ts';
export { textExcerpt } from './excerpt.ts';
export { CUT_MARGIN, escapedSize, firstCharacter, fittingEnd, fittingStart } from './fitting.ts';
export { sha256 } from './hash.ts';
export { EQUALITY_KEYWORDS, isJavaScriptPattern, mendUnevaluatedProperties } from './json-schema.ts';
export { jsonTally, MOST_VALUES } from './json-tally.ts';
export { deepFreeze, isJsonObject, isList, isLongInteger, nestsDeeperThan, objectIn } from './json.ts';
export type { LongInteger } from './json.ts';
export { operationView, policyShapeOf } from './kinds.ts';
export { lineRewriter } from './line-rewriter.ts';
export {
  asWritten,
  exactInteger,
  exactJson,
  isOversized,
  markedJson,
  markIntegers,
  markNumbers,
  parseExact,
  relayedInteger,
  reviveIntegers,
  unmarkIntegers,
} from './long-integer.ts';
export { contains, isInside, MOST_LINKS, realLocation, targetFrom } from './paths.ts';
export { messageOf, orUndefined, problemFrom, refusalFrom, systemCodeOf } from './problem.ts';
export { guideTo, referredTo } from './schema-guide.ts';
export type { Guide } from './schema-guide.ts';
export { secondsInSpan } from './spans.ts';
export { didYouMean, nearestSpelling, slipAmong } from './spelling.ts';
export { cancelled, onAbort, timerDelay, unlessAborted } from './waiting.ts';
export type { CallClient, Change, ClientLink, ServerProgress, ServerQuestion } from './client.ts';
export { syncDirectory, writeWhole } from './whole-file.ts';
