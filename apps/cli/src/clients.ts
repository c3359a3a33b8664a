import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { displayCommand } from '@toolclad/contract/internal';

/** How an MCP client starts a server over stdio. */
export type Launch = {
  readonly command: string;
  readonly args: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
};

export interface ClientSetup {
  /** What to do with the text. */
  readonly place: string;
  /** For text with a secret in it, where `place` offers a file in the workspace, which a tool could read. */
  readonly privatePlace?: string;
  /** What the client's entry needs beside the launch. */
  readonly more?: Readonly<Record<string, string | number>>;
  readonly text: (launch: Launch) => string;
}

const STDIO = { type: 'stdio' };
const CALL_SECONDS = 300;

/** Each client's own way to name a server. */
export const CLIENT_SETUPS = {
  'claude-code': {
    place: 'Claude Code: run this where you use it',
    privatePlace:
      'Claude Code: run this unchanged where you use it, and put secrets in ~/.claude.json, not in a command',
    text: ({ command, args, env = {} }) => {
      const variables = Object.entries(env).flatMap(([name, value]) => ['-e', `${name}=${value}`]);
      return displayCommand(['claude', 'mcp', 'add', 'symbi', ...variables, '--', command, ...args]);
    },
  },
  'claude-desktop': {
    place: 'Claude Desktop: add this to claude_desktop_config.json (Settings, Developer, Edit Config)',
    text: (launch) => serversJson('mcpServers', launch),
  },
  cursor: {
    place: 'Cursor: add this to .cursor/mcp.json, or to ~/.cursor/mcp.json',
    privatePlace: 'Cursor: add this to ~/.cursor/mcp.json',
    text: (launch) => serversJson('mcpServers', launch),
  },
  vscode: {
    place: 'VS Code: add this to .vscode/mcp.json',
    privatePlace: 'VS Code: add this to your own mcp.json (the command "MCP: Open User Configuration")',
    more: STDIO,
    text: (launch) => serversJson('servers', { ...STDIO, ...launch }),
  },
  codex: {
    place: 'Codex: add this to ~/.codex/config.toml',
    more: { tool_timeout_sec: CALL_SECONDS },
    text: ({ command, args, env = {} }) =>
      [
        '[mcp_servers.symbi]',
        `command = ${JSON.stringify(command)}`,
        `args = ${JSON.stringify(args)}`,
        ...Object.entries(env).map(([name, value]) => `env.${JSON.stringify(name)} = ${JSON.stringify(value)}`),
        `tool_timeout_sec = ${CALL_SECONDS} # a call may wait for an approval`,
      ].join('\n'),
  },
} satisfies Record<string, ClientSetup>;

export type ClientName = keyof typeof CLIENT_SETUPS;

function serversJson(key: string, server: object): string {
  return `{\n  "${key}": {\n    "symbi": ${JSON.stringify(server)}\n  }\n}`;
}

/** Desktop clients start servers without the user's PATH or directory, so nothing here may be relative. */
export function launchOf(root: string, project: string, secrets: readonly string[] = []): Launch {
  const symbi = realpathSync(join(root, 'bin', 'run.js'));
  // Without it, the server would keep its journals and its held calls where this shell does not look.
  const { XDG_STATE_HOME } = process.env;
  const env = { ...(XDG_STATE_HOME && { XDG_STATE_HOME }), ...Object.fromEntries(secrets.map((name) => [name, ''])) };
  const args = [symbi, 'mcp', '--project', project];
  return { command: process.execPath, args, ...(Object.keys(env).length > 0 && { env }) };
}
