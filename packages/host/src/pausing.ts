import { AGENT_NAME } from '@toolclad/agent-file';
import { didYouMean, orUndefined, quoted, ToolCladError } from '@toolclad/contract/internal';
import type { JournalEvent } from '@toolclad/contract/internal';
import { listJournals } from '@toolclad/evidence/internal';
import type { SinkFactory } from '@toolclad/evidence/internal';
import { pauseCovers } from '@toolclad/pipeline';
import { requireAgentName, unmetServers } from '@toolclad/project';
import type { ControlFiles } from '@toolclad/project';
import { targetKey } from '@toolclad/store';
import type { Pause, Pauses, PauseTarget, TokenStore } from '@toolclad/store';
import { journalAct } from './operator-act.ts';

/** Where a project's pauses are kept, and where their journals go. */
export interface PausePlace {
  readonly stateDir: string;
  readonly pauses: Pauses;
  readonly openSink?: SinkFactory;
  /** Absent while the store cannot be reached. */
  readonly tokens?: TokenStore;
}

/** A misspelt name would pause nothing, while the operator believes that it has. */
export async function requireKnownTarget(
  control: ControlFiles,
  { agent, tool }: PauseTarget,
  place: PausePlace,
): Promise<void> {
  if (agent !== undefined && !AGENT_NAME.test(agent)) {
    const hint = 'Nothing was paused. A name has at most 64 letters, digits, _ and -.';
    throw new ToolCladError({ code: 'invalid_name', message: `${quoted(agent)} cannot name an agent`, hint });
  }
  if (agent !== undefined) {
    requireAgentName(control.files.dir, agent);
    await refuseNearMiss(control, agent, place);
  }
  if (tool === undefined || control.files.hasErrors || unmetServers(control).length > 0) return;
  const names = control.policies.tools.map(({ name }) => name);
  if (names.some((name) => pauseCovers({ tool }, '', name))) return;
  throw new ToolCladError({
    code: 'unknown_tool',
    message: `unknown tool ${quoted(tool)}${didYouMean(tool, names)}`,
    hint: 'Nothing was paused. `symbi tools list` shows the tools.',
  });
}

/** Where no agent is declared, any name may be one. So this refuses only a stranger's that is much like a known one. */
async function refuseNearMiss(control: ControlFiles, agent: string, { stateDir, tokens }: PausePlace): Promise<void> {
  // A store that is down must not stand in the way of a pause.
  const [stored, journals] = [await tokens?.list().catch(() => undefined), orUndefined(() => listJournals(stateDir))];
  if (!stored || !journals) return;
  const known = new Set([
    'default',
    ...(control.settings.agents?.keys() ?? []),
    ...control.agents.names,
    control.settings.runtime?.jwt?.agent ?? 'default',
    ...stored.flatMap(({ role, name }) => (role === 'agent' ? name : [])),
    ...journals.map((journal) => journal.agent),
  ]);
  const guess = known.has(agent) ? '' : didYouMean(agent, known);
  if (!guess) return;
  throw new ToolCladError({
    code: 'agent_not_found',
    message: `no token, and no run on this machine, is of the agent ${quoted(agent)}${guess}`,
    hint: 'Nothing was paused. If the name is right, pause it on the machine where it runs, or pause every call.',
  });
}

/** It holds even if it cannot be journaled, and then rejects. */
export async function pause(place: PausePlace, target: PauseTarget, by: string): Promise<void> {
  try {
    await place.pauses.add({ ...target, by, at: new Date().toISOString() });
  } finally {
    await record(place, target, { Paused: { ...target, by } });
  }
}

/** Ends the pause with this target, or all of them, and gives those that ended. The journal has each first. */
export async function resume(place: PausePlace, target: PauseTarget | 'all', by: string): Promise<Pause[]> {
  const ended = (await place.pauses.inForce()).filter(
    (each) => target === 'all' || targetKey(each) === targetKey(target),
  );
  for (const { agent, tool } of ended) {
    await record(place, { agent }, { Resumed: { agent, tool, by } });
    await place.pauses.remove({ agent, tool });
  }
  return ended;
}

function record({ stateDir, openSink }: PausePlace, { agent }: PauseTarget, act: JournalEvent): Promise<void> {
  return journalAct({ stateDir, openSink, agent }, act);
}
