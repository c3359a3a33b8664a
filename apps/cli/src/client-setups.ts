import { displayCommand } from '@toolclad/contract/internal';

/** How an MCP client starts a server over stdio. */
export interface Launch {
  readonly command: string;
  readonly args: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
}

export interface ClientSetup {
  /** What to do with the text. */
  readonly place: string;
  /** For text with a secret in it, where `place` offers a file in the workspace, which a tool could read. */
  readonly privatePlace?: string;
  readonly text: (launch: Launch) => string;
}

/** Each client's own way to name a server. */
export const CLIENT_SETUPS = {
  'claude-code': {
    place: 'Claude Code: run this where you use it',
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
    text: (launch) => serversJson('servers', { type: 'stdio', ...launch }),
  },
  codex: {
    place: 'Codex: add this to ~/.codex/config.toml',
    text: ({ command, args, env = {} }) =>
      [
        '[mcp_servers.symbi]',
        `command = ${JSON.stringify(command)}`,
        `args = ${JSON.stringify(args)}`,
        ...Object.entries(env).map(([name, value]) => `env.${JSON.stringify(name)} = ${JSON.stringify(value)}`),
        'tool_timeout_sec = 300 # a call may wait for an approval',
      ].join('\n'),
  },
} satisfies Record<string, ClientSetup>;

export type ClientName = keyof typeof CLIENT_SETUPS;

function serversJson(key: string, server: object): string {
  return `{\n  "${key}": {\n    "symbi": ${JSON.stringify(server)}\n  }\n}`;
}
