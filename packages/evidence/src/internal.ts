// For the other packages and the CLI. It may change in any release.
export * from './index.ts';
export { OutputCapture, readPage, removeEvidence } from './capture.ts';
export { MASK_PREFIX, MASKS, openAuditKey } from './journal/audit-key.ts';
export type { AuditKey } from './journal/audit-key.ts';
export { Journal } from './journal/journal.ts';
export type { JournalOptions, JournalSink, SinkFactory } from './journal/journal.ts';
export { LineFault, parsePublicKey, signedLine, signedPayload } from './journal/signed-line.ts';
export {
  governedPath,
  hasPrivateDirectory,
  inStateDirectory,
  journalFileName,
  makeDirectories,
  parseJournalName,
  sessionFolder,
  syncDirectoryOffThread,
  UUID,
} from './journal/state-directory.ts';
export { Chain, recordIn } from './journal/verify/chain.ts';
export type { ChainPlace } from './journal/verify/chain.ts';
export { EffectTracker } from './journal/verify/effects.ts';
export { bodyOf, count, stepFor, text, texts } from './journal/verify/events.ts';
export type { CallReader, Recorded } from './journal/verify/events.ts';
export { endingOf } from './journal/verify/inspect.ts';
export { fileChunks, verifyChunks } from './journal/verify/read.ts';
export { livenessOf, thisProcess } from './owner.ts';
export type { Liveness, Owner } from './owner.ts';
export { seal, unseal } from './sealing.ts';
export { fileRegister, registerPath, wholeLines } from './register/register-file.ts';
export { lineHash, NO_HASH, Register, REGISTER_VERSION, sequenceOf } from './register/register.ts';
export type { Head, RegisterEntry, RegisterMark, RegisterPlace } from './register/register.ts';
