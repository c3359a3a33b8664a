import { pause, requireKnownTarget, resume } from '@toolclad/host/internal';
import type { Project } from '@toolclad/host/internal';
import type { Pause, PauseTarget, RuntimeStore } from '@toolclad/store';
import { blaming, bodyLike, invalidRequest } from './request.ts';
import type { Routes } from './route.ts';

const NO_TARGET = { agent: '', tool: '' };

export interface PausesPage {
  /** Oldest first. */
  readonly items: readonly Pause[];
}

export function pauseRoutes(project: Project, { pauses, openSink, tokens }: RuntimeStore): Routes {
  const place = { stateDir: project.stateDir, pauses, openSink, tokens };
  const inForce = async (): Promise<PausesPage> => ({ items: await pauses.inForce() });
  return {
    /** The pauses in force, as `items`. */
    'viewer GET /api/pauses': inForce,

    /** Pauses the `agent` or the `tool` in the body, or with neither all calls. */
    async 'approver POST /api/pause'({ request, operator }) {
      const target = targetIn(await bodyLike(NO_TARGET, request, NO_TARGET));
      await requireKnownTarget(project.control, target, place).catch(blaming({}, 422));
      await pause(place, target, operator.name);
      return inForce();
    },

    /** Ends the pause with the same `agent` or `tool`. */
    async 'admin POST /api/resume'({ request, operator }) {
      await resume(place, targetIn(await bodyLike(NO_TARGET, request, NO_TARGET)), operator.name);
      return inForce();
    },
  };
}

function targetIn({ agent, tool }: typeof NO_TARGET): PauseTarget {
  if (agent && tool) throw invalidRequest('a pause is of an agent or of a tool, and not of both', 'Send one of them.');
  return { agent: agent || undefined, tool: tool || undefined };
}
