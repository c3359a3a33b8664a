export type { DeclaredAgent } from './agents/agent-files.ts';
export { identitiesOf, identityOf, trustedCopy, requireAgentName } from './agents/identity.ts';
export { WORKER_TOOL, workerDefinition } from './agents/worker-tool.ts';
export { loadControlFiles, loadValidControlFiles } from './control-files.ts';
export type { ControlFiles, LoadOptions } from './control-files.ts';
export { controlSchemas } from './control-schemas.ts';
export {
  configuredPath,
  controlDirectory,
  ENTRY_POINTS,
  findProject,
  holdsHome,
  manifestFiles,
  nameOfFile,
  OLDER_SETTINGS_FILE,
  PROJECT_FOLDER,
  projectAt,
  projectDirectory,
  realOrAsWritten,
  SCOPE_FILE,
  SERVERS_FILE,
  SETTINGS_FILE,
} from './files/discovery.ts';
export type { EntryPoint } from './files/discovery.ts';
export { FileSet, InvalidProjectError, reportOn } from './files/file-set.ts';
export type { FileReport, ValidationReport } from './files/file-set.ts';
export { placeOfNewProject } from './files/placement.ts';
export type { LoadedManifest } from './layout.ts';
export { addLeakRule } from './policies/add-policies.ts';
export { readPolicyCases } from './policies/case-files.ts';
export type { PolicyCase } from './policies/case-files.ts';
export { writeBaseline } from './policies/write-baseline.ts';
export { previewProject } from './preview.ts';
export { reread, watchControlFiles } from './reload.ts';
export type { Reload } from './reload.ts';
export { signInOf } from './sign-in.ts';
export { namedCredentials } from './tools/credentials.ts';
export { secretVariablesOf, toolSecretVariables } from './secret-variables.ts';
export { credentialOf } from './settings/managed-cli.ts';
export type { InferenceSettings } from './settings/managed-cli.ts';
export { databaseUrl, databaseVariable } from './settings/runtime.ts';
export type { RuntimeSettings } from './settings/runtime.ts';
export { hasDatabase, historyMsOf, readSettings, settingsOf } from './settings/settings.ts';
export { locateEvidence, locateState, stateDirOf, stateOfAllProjects } from './settings/state-dir.ts';
export { uplinkOf } from './uplink.ts';
export { workspaceOf } from './setup.ts';
export { offeredKey, verifyProjectSignature } from './signing/signer.ts';
export { ADDED_EXECUTORS } from './tools/bindings.ts';
export { hiddenLocations, secretLocations, surroundingsIn } from './tools/locations.ts';
/** @public */
export type { NativeRegistry } from './tools/native.ts';
export {
  exposedAs,
  isMeantRaw,
  isOurs,
  isTaken,
  meet,
  nativeTools,
  unmetServers,
  withBriefRun,
} from './tools/raw-tools.ts';
export type { Sources } from './tools/raw-tools.ts';
export { envFilesIn } from './files/env-files.ts';
export { hostHasSandbox, limitsOf } from './tools/sandbox.ts';
export { unknownServer } from './tools/servers.ts';
export { addKits } from './kits/add-kits.ts';
export type { AddedKit, Kit } from './kits/add-kits.ts';
export { isPlainName, isSecret, isSecretName, isToken } from './tools/secrecy.ts';
export { traitsOf } from './tools/traits.ts';
export { approvalSeconds, detachSecondsFor, secretNamed, webhookOf } from './settings/approval.ts';
export type { WebhookSettings } from './settings/approval.ts';
export { claimsAmong, textsIn } from './settings/claims.ts';
export type { JwtSettings, OidcSettings } from './settings/issuers.ts';
