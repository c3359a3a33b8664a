import { existsSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { borrowedByGit } from './git.ts';
import { linksIn } from './paths.ts';

/** What an editor, an agent, a shell or git runs by itself, outside the sandbox. No grant lets a program change one. */
export const PROTECTED_NAMES = [
  ...['.mcp.json', '.claude', '.claude.json', '.cursor', '.codex', '.gemini', '.windsurf', '.continue', '.kiro'],
  ...['.vscode', '.idea', '.zed', '.devcontainer', '.devcontainer.json', '.nvim.lua', '.exrc', '.dir-locals.el'],
  ...['.envrc', '.direnv', '.mise.toml', 'mise.toml', '.ripgreprc', '.ssh'],
  ...[
    '.profile',
    '.bashrc',
    '.bash_profile',
    '.bash_login',
    '.bash_logout',
    '.zshrc',
    '.zshenv',
    '.zprofile',
    '.zlogin',
  ],
  ...['.gitconfig', '.husky', '.githooks', '.pre-commit-config.yaml', 'lefthook.yml', '.lefthook.yml'],
];

/** Many packages are published with such files in them, and nothing runs them there. */
export const EXEMPT_NAMES = ['node_modules', 'site-packages'];

/** As `launcher/protect.c` has them. */
export const GIT_SETTINGS = ['config', 'config.worktree', 'hooks', 'commondir', 'gitdir'];

/** The part of a path that the launcher would refuse to write, so that a grant of it can be refused before that. */
export function protectedPartOf(path: string, workspace: string): string | undefined {
  let [reached, exempt] = [workspace, false];
  for (const written of relative(workspace, path).split('/')) {
    const [name, parent] = [written.toLowerCase(), reached];
    reached = join(parent, written);
    if (!exempt && PROTECTED_NAMES.includes(name)) return reached;
    if (GIT_SETTINGS.includes(name) && existsSync(join(parent, 'HEAD'))) return reached;
    if (name === '.git' && reached !== path && !existsSync(join(reached, 'HEAD'))) return reached;
    if (written === 'HEAD' && !existsSync(reached) && GIT_SETTINGS.some((other) => existsSync(join(parent, other))))
      return reached;
    exempt ||= EXEMPT_NAMES.includes(name);
  }
  return undefined;
}

/** What the workspace's protected files lead to under other names. */
export function protectedElsewhere(workspace: string, repository?: string): string[] {
  const linked = linksIn(workspace).filter((link) => PROTECTED_NAMES.includes(basename(link)));
  return [...linked, ...borrowedByGit(workspace, repository)];
}
