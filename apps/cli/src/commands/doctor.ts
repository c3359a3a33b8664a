import { Command } from '@oclif/core';
import type { Check } from '@toolclad/checks';
import { escapeInvisible } from '@toolclad/contract/internal';
import { jsonFlag, projectDirFrom, projectFlag, workspaceFlag } from '../project-flags.ts';
import { paint, print, printJson, renderTable } from '../terminal.ts';

const COLOURS = { ok: 'green', warning: 'yellow', error: 'red' } as const;

export class Doctor extends Command {
  static override summary = 'Check the project and this machine, and say how to fix what is wrong.';
  static override description =
    'It starts each local upstream server, with its secrets, and itself contacts no service. Exits 1 if there is an error.';
  static override examples = ['<%= config.bin %> doctor'];
  static override flags = { ...projectFlag, ...workspaceFlag, ...jsonFlag };

  async run(): Promise<void> {
    const { flags } = await this.parse(Doctor);
    const { diagnoseProject } = await import('@toolclad/checks');
    const diagnosis = await diagnoseProject(await projectDirFrom(flags), { workspace: flags.workspace });
    if (!diagnosis.ok) process.exitCode = 1;
    if (flags.json) return printJson(diagnosis);

    const { project, workspace, state_dir, checks } = diagnosis;
    const places = { Project: project, Workspace: workspace, State: state_dir };
    print(`${renderTable(Object.entries(places))}\n`);
    for (const check of checks) print(renderCheck(check));
  }
}

function renderCheck({ status, topic, message, fix }: Check): string {
  const line = `${paint(COLOURS[status], status.padEnd(8))} ${topic.padEnd(12)} ${escapeInvisible(message)}`;
  return fix === undefined ? line : `${line}\n${'fix:'.padStart(21)} ${escapeInvisible(fix)}`;
}
