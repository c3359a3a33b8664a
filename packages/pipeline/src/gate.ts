import type { Person } from '@toolclad/approval';
import type { Identity, PolicySet } from '@toolclad/cedar-gate/internal';
import type { Assignment, Problem, Tool, ToolDefinition } from '@toolclad/contract/internal';
import type { Scope } from '@toolclad/scope/internal';
import type { Library, LibraryRules } from './library.ts';

/** All that decides whether one agent's call may run. */
export interface Gate {
  /** Names the agent in journals and limits. */
  readonly agent: string;
  readonly identity: Identity;
  /** In whose name the agent calls, where its token says. */
  readonly person?: Person;
  /** What an embedder has said of this run. The identity has it too. */
  readonly context?: object;
  readonly tools: Toolbox;
  /** Why the agent's own file rules a tool out, if it does. Such a tool is not listed. */
  readonly agentRefusal?: (toolName: string) => Problem | undefined;
  readonly policies: PolicySet;
  /** Without one, no target is in scope. */
  readonly scope: Scope | undefined;
  readonly evidenceRoot: string;
  /** How long a call counts in the agent's history. */
  readonly historyMs: number;
  readonly traits: (tool: ToolDefinition) => Traits;
}

/** What a tool's calls mean to a history. */
export interface Traits {
  /** A call can tell a stranger something. */
  readonly sends: boolean;
  /** The labels of what it can put into that by itself, unseen by the agent. */
  readonly carries?: readonly string[];
  /** Those of its results. */
  readonly labels: readonly string[];
}

/** The tools of a project. Finding one may start an upstream server, which then belongs to the run. */
export interface Toolbox {
  /** By its name, in either spelling. Throws a `ToolCladError` if there is none. */
  resolve(name: string, run: Assignment): Tool | Promise<Tool>;
  /** The same, if that takes no server. */
  find?(name: string): Tool | undefined;
  /** Undefined where no upstream server offers anything without a manifest. */
  library?(run: Assignment, rules: LibraryRules): Library | undefined;
  /** In a stable order. */
  list(run: Assignment): Promise<readonly ToolDefinition[]>;
}
