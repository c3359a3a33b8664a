// Two ways for the ungoverned server to confine a program: each may write the workspace, and has no .env and no network.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** `library` is `ours`, or the entry module of sandbox-runtime, which is used as its README shows. */
export async function spawnerOf(library, workspace) {
  process.chdir(workspace);
  if (library === 'ours') {
    const { NO_GRANTS, openSandbox, runProcess } = await import('@toolclad/sandbox');
    const sandbox = openSandbox('landlock', { workspace, guarded: () => ({ hidden: [`${workspace}/.env`] }) });
    const shared = { cwd: workspace, grants: { ...NO_GRANTS, write: [workspace] }, timeoutMs: 10_000 };
    return async (file, args) => {
      let stdout = '';
      const output = { onStdout: (chunk) => (stdout += chunk), onStderr: () => undefined };
      const result = await runProcess(sandbox, { ...shared, ...output, argv: [file, ...args] });
      if (result.exitCode !== 0) throw new Error(JSON.stringify(result));
      return { stdout };
    };
  }
  const { SandboxManager } = await import(library);
  const filesystem = { denyRead: ['.env'], allowWrite: ['.'], denyWrite: [] };
  await SandboxManager.initialize({ network: { allowedDomains: [], deniedDomains: [] }, filesystem });
  process.stdin.on('end', () => SandboxManager.reset());
  return async (file, args) => {
    const command = await SandboxManager.wrapWithSandbox([file, ...args].join(' '));
    return promisify(execFile)('sh', ['-c', command]).finally(() => SandboxManager.cleanupAfterCommand());
  };
}
