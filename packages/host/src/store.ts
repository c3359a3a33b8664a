import { ToolCladError } from '@toolclad/contract/internal';
import { databaseUrl, databaseVariable, settingsOf, stateDirOf } from '@toolclad/project';
import { openRuntimeStore } from '@toolclad/store';
import type { RuntimeStore } from '@toolclad/store';

/** Opens the store that `[runtime]` selects. Only the settings are read. Close it when the work is done. */
export async function runtimeStoreOf(project: string): Promise<RuntimeStore> {
  const { runtime = {} } = settingsOf(project).settings;
  const stateDir = stateDirOf(project);
  if (runtime.store !== 'postgres') return openRuntimeStore({ stateDir });
  const [url, variable] = [databaseUrl(runtime), databaseVariable(runtime)];
  if (url) return openRuntimeStore({ stateDir, url, trustedKeys: runtime.trusted_keys });
  throw new ToolCladError({
    code: 'database_url_missing',
    message: `the store is postgres, and ${variable} is not set`,
    hint: `Set ${variable} to a URL like postgresql://USER:PASSWORD@HOST:5432/NAME.`,
  });
}
