export { sandboxCause } from './cause.ts';
export { FileGuard } from './confinement/file-guard.ts';
export { protectedPartOf } from './confinement/protected.ts';
export { Contacts } from './contacts.ts';
export { CHUNK_BYTES, describeFile, failAsAltered, judgedContent, lookAt } from './files/content.ts';
export { atEntry, entriesOf, openFile, openToRead, requireFile } from './files/directory.ts';
export type { Found } from './files/directory.ts';
export { Download, replacedBy } from './files/download.ts';
export { Draft } from './files/draft.ts';
export { fail, failAsChanged, failAsMissing, failOver } from './files/problems.ts';
export { changeable, readable, refuseDirectory } from './files/workspace.ts';
export type { Workspace } from './files/workspace.ts';
export { groupNames } from './user-groups.ts';
export { createGranted, NO_GRANTS } from './job.ts';
export { findProgram, INHERITED_VARIABLES } from './program.ts';
export { commandFor, runProcess, startProcess } from './run.ts';
export type { Command, LiveProcess, ProcessRequest } from './run.ts';
export { BROKER_ORIGIN, SANDBOX_TIERS } from './sandbox.ts';
export type {
  ContainerOptions,
  GuardedPaths,
  ProcessResult,
  Program,
  Sandbox,
  SandboxOptions,
  SandboxTier,
} from './sandbox.ts';
export { UNCONFINED } from './tiers/none.ts';
export { openSandbox, satisfies, TIER_SPELLINGS } from './tiers/table.ts';
