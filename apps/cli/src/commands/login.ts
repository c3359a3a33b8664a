import { Args, Command, Flags } from '@oclif/core';
import { ToolCladError } from '@toolclad/contract/internal';
import { interruptibly } from '../interruption.ts';
import { projectDirFrom, projectFlag } from '../project-flags.ts';
import { print, say } from '../terminal.ts';

export class Login extends Command {
  static override summary = 'Sign in to a remote server, for an OAuth credential or for a browser tool.';
  static override examples = ['<%= config.bin %> login calendar'];
  static override args = {
    name: Args.string({ description: 'The name of the server, the credential or the tool.', required: true }),
  };
  static override flags = {
    ...projectFlag,
    server: Flags.boolean({ description: 'Sign in to the server, where a credential has the same name.' }),
    url: Flags.string({ description: 'For a browser tool, the page to open first.', helpValue: 'URL' }),
    agent: Flags.string({
      description: 'Whose browser session, or whose client secret in a Vault store.',
      helpValue: 'NAME',
      default: 'default',
    }),
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Login);
    const { signInOf } = await import('@toolclad/project');
    const dir = await projectDirFrom(flags);
    let signIn: ReturnType<typeof signInOf>;
    try {
      signIn = signInOf(dir, args.name, flags.server ? 'server' : undefined);
    } catch (error) {
      const isUnknown = error instanceof ToolCladError && error.code === 'unknown_credential';
      const byHand = isUnknown && (await (await import('@toolclad/host/internal')).browserSignIn(dir, args.name));
      if (!byHand) throw error;
      await interruptibly((signal) => byHand({ agent: flags.agent, url: flags.url, signal, say }));
      return say(`The browser "${args.name}" keeps this session for the agent "${flags.agent}".`);
    }
    const { kind, hidesServer, run } = signIn;
    if (hidesServer)
      say(`This is for the credential "${args.name}". For the server, run \`symbi login --server ${args.name}\`.`);
    const show = (url: string): void => {
      say('Open this address in a browser on this machine, and sign in:');
      print(url);
    };
    await interruptibly((signal) => run({ agent: flags.agent, signal }, show));
    say(`Signed in. The ${kind} "${args.name}" is ready.`);
  }
}
