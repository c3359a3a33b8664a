import { Command, Flags } from '@oclif/core';
import { escapeInvisible, ToolCladError } from '@toolclad/contract/internal';
import type { PausePlace } from '@toolclad/host/internal';
import type { Pause } from '@toolclad/store';
import {
  isDatabaseFault,
  jsonFlag,
  projectDirFrom,
  projectFlag,
  stateDirFrom,
  withRuntimeStore,
} from '../project-flags.ts';
import type { ProjectFlags } from '../project-flags.ts';
import { print, printJson, say } from '../terminal.ts';

const flags = {
  ...projectFlag,
  ...jsonFlag,
  agent: Flags.string({ description: 'Only this agent, with all its tokens.', helpValue: 'NAME' }),
  tool: Flags.string({ description: 'Only this tool, for every agent.', helpValue: 'NAME', exclusive: ['agent'] }),
};

export class PauseCalls extends Command {
  static override summary = 'Stop calls now, in every process of the project, until `symbi resume`.';
  static override description = 'Running and held calls are cancelled, and new ones are refused.';
  static override examples = ['<%= config.bin %> pause', '<%= config.bin %> pause --agent reviewer'];
  static override flags = flags;

  async run(): Promise<void> {
    const { flags } = await this.parse(PauseCalls);
    const [{ pause, requireKnownTarget }, { localUser }] = await Promise.all([
      import('@toolclad/host/internal'),
      import('@toolclad/approval'),
    ]);
    const target = { agent: flags.agent, tool: flags.tool };
    await changePauses(flags, 'paused', async (place) => {
      if ((flags.agent ?? flags.tool) !== undefined) {
        const { loadControlFiles } = await import('@toolclad/project');
        await requireKnownTarget(
          await loadControlFiles(await projectDirFrom(flags), undefined, 'offline'),
          target,
          place,
        );
      }
      await pause(place, target, localUser());
    });
  }
}

export class ResumeCalls extends Command {
  static override summary = 'End a pause. Without a flag it ends them all.';
  static override examples = ['<%= config.bin %> resume', '<%= config.bin %> resume --tool refund'];
  static override flags = flags;

  async run(): Promise<void> {
    const { flags } = await this.parse(ResumeCalls);
    const [{ resume }, { localUser }, { targetText }] = await Promise.all([
      import('@toolclad/host/internal'),
      import('@toolclad/approval'),
      import('@toolclad/pipeline'),
    ]);
    const { agent, tool } = flags;
    await changePauses(flags, 'resumed', async (place) => {
      const ended = await resume(place, (agent ?? tool) === undefined ? 'all' : { agent, tool }, localUser());
      if (ended.length === 0) say('There was no such pause.');
      for (const pause of ended) say(escapeInvisible(`Resumed: ${targetText(pause)}.`));
    });
  }
}

/** Without the database it still does what it can on this machine, and then fails. */
async function changePauses(
  flags: ProjectFlags & { readonly json?: boolean },
  done: string,
  change: (place: PausePlace) => Promise<void>,
): Promise<void> {
  const stateDir = await stateDirFrom(flags);
  const changeIn = async (place: PausePlace): Promise<void> => {
    await change(place);
    await show(await place.pauses.inForce(), flags.json);
  };
  let isOpen = false;
  try {
    await withRuntimeStore(
      flags,
      ({ pauses, openSink, tokens }) => ((isOpen = true), changeIn({ stateDir, pauses, openSink, tokens })),
    );
  } catch (error) {
    if (isOpen || !isDatabaseFault(error)) throw error;
    const { Pauses } = await import('@toolclad/store');
    await changeIn({ stateDir, pauses: new Pauses(stateDir) });
    throw new ToolCladError({ ...error.toJSON(), message: `it is ${done} on this machine alone: ${error.message}` });
  }
}

async function show(pauses: readonly Pause[], json = false): Promise<void> {
  if (json) return printJson({ pauses });
  const { targetText } = await import('@toolclad/pipeline');
  if (pauses.length === 0) print('Nothing is paused.');
  for (const pause of pauses) print(escapeInvisible(`Paused: ${targetText(pause)}, by ${pause.by} at ${pause.at}.`));
}
