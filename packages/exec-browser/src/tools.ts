import { refusalFrom } from '@toolclad/contract/internal';
import type { Loaded, SourceFile, Tool } from '@toolclad/contract/internal';
import { loadExecutor, prepareBrowsing } from '@toolclad/manifest/internal';
import type {
  Browser,
  BrowserCommand,
  Executor,
  ExecutorOptions,
  Manifest,
  Surroundings,
} from '@toolclad/manifest/internal';
import { refuseDirectory } from '@toolclad/sandbox';
import { SessionKeeper } from '@toolclad/sessions';
import type { ByHand } from './by-hand.ts';
import { findBrowser } from './chromium/executable.ts';
import type { BrowserDriver } from './driver.ts';

/** The tools that a `[browser]` manifest declares, one for each command. */
export function browserTools(manifest: Manifest<Browser>, surroundings: Surroundings, keeper: SessionKeeper): Tool[] {
  const { backend: rules, definition } = manifest;
  const { projectDir, sandbox } = surroundings;
  const lifetime = { ...rules, tool: definition.name, contractHash: definition.contractHash };

  return manifest.commands.map((command) => ({
    definition: command.definition,
    turn: (run, signal) => keeper.turn(run, definition.name, signal),
    async prepare(args, context) {
      const preparation = prepareBrowsing(manifest, command, args, surroundings, context);
      if (command.name === 'download') refuseDirectory(args, 'path');
      const session = keeper.current<BrowserDriver>(context.run, lifetime);
      const { prepareOnPage } = await import('./prepare.ts');
      const { withFile } = await import('./commands/files.ts');
      return prepareOnPage(
        await withFile(preparation, rules, surroundings, context),
        session,
        context,
        definition.timeoutSeconds * 1000,
      );
    },
    obstacle({ run, needsApproval }) {
      const launches = needsApproval && rules.endpoint === undefined && !keeper.current(run, lifetime).driver;
      const requireBrowser = (): void =>
        sandbox.requireProgram({ argv: [findBrowser(rules, projectDir)], cwd: '/', staysOnHost: true });
      return Promise.resolve(launches ? refusalFrom(requireBrowser) : undefined);
    },
    async execute(authorised, context) {
      const call = authorised.redeem();
      const { interact } = await import('./interaction.ts');
      const name = command.name as BrowserCommand;
      return keeper.execute<BrowserDriver>(context.run, lifetime, call, (session) =>
        interact({ rules, name, session, call, context, surroundings }),
      );
    },
  }));
}

/** The executor of a `[browser]` manifest, with one tool for each command. The manifest's own scope holds. */
export function loadBrowser(source: SourceFile, options: ExecutorOptions): Loaded<Executor> {
  return loadExecutor(source, options, ['browser'], (manifest, surroundings, stateDir) => {
    const keeper = new SessionKeeper(stateDir, () => undefined);
    const tools = browserTools(manifest, surroundings, keeper);
    return { value: { tools, release: (run) => keeper.release(run) }, diagnostics: [] };
  });
}

/** Lets a person sign in, in a window, for a browser that keeps its session. */
export async function signInByHand(
  manifest: Manifest<Browser>,
  surroundings: Surroundings,
  how: ByHand,
): Promise<void> {
  return (await import('./by-hand.ts')).runByHand(manifest, surroundings, how);
}
