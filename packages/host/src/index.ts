export type {
  Answer,
  ApprovalReason,
  ApprovalRequest,
  Approver,
  Person,
  LabelOrigins,
  Relay,
} from '@toolclad/approval';
export { ToolCladError } from '@toolclad/contract/internal';
export type {
  Diagnostic,
  Envelope,
  JsonObject,
  JsonValue,
  Outcome,
  Problem,
  ToolDefinition,
} from '@toolclad/contract/internal';
export type { NativeContext, NativeTool, StandardSchema } from '@toolclad/exec-oneshot/internal';
export type {
  CallOptions,
  CallResult,
  DecisionRecord,
  DryRun,
  ListedTool,
  Observed,
  Verdict,
} from '@toolclad/pipeline';
export { findProject, InvalidProjectError } from '@toolclad/project';
export type { EntryPoint, FileReport, NativeRegistry, Reload, ValidationReport } from '@toolclad/project';
export type { ApprovalOptions } from './approvals.ts';
export { openProject } from './embedding.ts';
export type { Project, Run } from './embedding.ts';
export type { ProjectOptions } from './project.ts';
export type { CallerOptions } from './run-terms.ts';
export { validateProject } from './validate.ts';
export type { ValidateOptions } from './validate.ts';
