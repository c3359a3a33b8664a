import { existsSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { contains, quoted } from '@toolclad/contract/internal';
import { NO_GRANTS } from '../job.ts';
import type { Program } from '../sandbox.ts';
import { coveredIn, isShown, roleAt, rolesOf } from './file-options.ts';
import { ancestorsOf, liesIn, trace } from './paths.ts';
import { protectedPartOf } from './protected.ts';
import type { Reach } from './reach.ts';

const READ_ONLY = /read-only file system|EROFS|readonly database|unable to open database file/i;
const DENIED = /permission denied|operation not permitted|EACCES|EPERM/i;
const ABSENT = /no such file|not found|cannot find|does not exist|ENOENT/i;
const OFFLINE =
  /could(?: not|n't) (?:resolve|connect)|(?:failed|unable) to (?:resolve|connect)|name resolution|name or service not known|network is unreachable|connection refused|getaddrinfo|ENETUNREACH|ECONNREFUSED|\b(?:socket|connect|listen)\b.*(?:EACCES|permission denied)/i;
const HOST =
  /(?:host:?|to|ENOTFOUND|EAI_AGAIN|ENETUNREACH|ECONNREFUSED) ['"]?((?:[\w-]+\.)+[\w-]+|localhost)(?:(?::| port )(\d+))?/;
const LONGEST_LINE = 1000;

/** All that a confined program meets is an ordinary error, so its last complaint is compared with what it was granted. */
export function likelyCause(program: Program, reach: Reach, hasView: boolean, printed: string): string | undefined {
  const { cwd, grants: { network } = NO_GRANTS } = program;
  for (const whole of printed.split('\n').slice(-500).reverse()) {
    const line = whole.slice(0, LONGEST_LINE);
    const cause =
      OFFLINE.test(line) && network !== true ? noNetwork(line, !!network) : fileCause(line, cwd, reach, hasView);
    if (cause) return cause;
  }
  return undefined;
}

function noNetwork(line: string, hasList: boolean): string {
  if (hasList) return 'The tool reaches its hosts only through the proxy in HTTPS_PROXY, and its loopback is its own.';
  const host = HOST.exec(line)?.slice(1).filter(Boolean).join(':');
  return `The sandbox gives the tool no network. An operator can grant ${host ? `network = [${quoted(host)}]` : 'it with network'}.`;
}

function fileCause(line: string, cwd: string, reach: Reach, hasView: boolean): string | undefined {
  const above = /not a git repository/i.test(line) && ancestorsOf(cwd).find((dir) => existsSync(join(dir, '.git')));
  if (above)
    return `The sandbox shows a tool nothing above its workspace. For git, an operator can add ${above} to read under [sandbox], or make it the [workspace] root.`;
  const [isReadOnly, isDenied] = [READ_ONLY.test(line), DENIED.test(line)];
  if (!isReadOnly && !isDenied && !ABSENT.test(line)) return undefined;
  const roles = rolesOf(reach);
  const [workspace = cwd] = reach.keep;
  for (const written of pathsIn(line)) {
    const path = trace(resolve(cwd, written)).real;
    const [role, name] = [roleAt(roles, path), contains(workspace, path) ? relative(workspace, path) || '.' : path];
    if (role === '--deny' || role === '--empty') {
      const forGit = ' Name the files that git is to add, or have a person untrack and ignore this one.';
      return `The sandbox hides ${name} from every tool.${line.startsWith('error: open(') ? forGit : ''}`;
    }
    if (!isShown(role) && !isReadOnly && !/^\/(proc|dev)\//.test(path) && existsSync(path)) {
      const where = contains(workspace, path) ? '[filesystem]' : '[sandbox] in symbiont.toml';
      return `The sandbox does not let the tool read ${name}. An operator can add it to read under ${where}.`;
    }
    const mayBeWrite = isReadOnly || (!hasView && isDenied && existsSync(dirname(path)));
    const cause = mayBeWrite && writeCause(path, name, reach, isReadOnly);
    if (cause) return cause;
  }
  if (!isReadOnly) return undefined;
  return liesIn(reach.write, workspace) ? NEVER_GRANTED : noWrite('there');
}

const NEVER_GRANTED =
  "The sandbox lets no tool write outside the workspace, make a socket in it, or change a repository's settings. Use /tmp, or leave this to a person.";

function writeCause(path: string, name: string, reach: Reach, isReadOnly: boolean): string | undefined {
  const [workspace = '/'] = reach.keep;
  const isInside = contains(workspace, path);
  if (liesIn(reach.protect, path) || (isInside && (basename(path) === '.git' || protectedPartOf(path, workspace))))
    return `No tool may change ${name}, since it decides what runs outside the sandbox.`;
  if (!liesIn([...reach.write, ...reach.own], path)) return noWrite(name);
  const isBesideHidden = !isReadOnly && coveredIn(reach).some((other) => contains(workspace, other));
  if (reach.alone.includes(path) || (isInside && isBesideHidden))
    return `The sandbox shows ${name} only as it was when the call began. An operator can list it under create, or grant its directory.`;
  return isReadOnly ? NEVER_GRANTED : undefined;
}

function noWrite(name: string): string {
  return `The sandbox does not let the tool write ${name}. An operator can grant a path in the workspace with write under [filesystem]. A program that renames files needs their directory.`;
}

/** What may be a path in a complaint, the likeliest first. */
function pathsIn(line: string): string[] {
  const inQuotes = [...line.matchAll(/(?<!\w)['"‘`]([^'"’`]+)['"’`]/g)].map(([, text = '']) => text);
  // It starts with the program's own name.
  const said = line.replace(/^\S+: (?=.*: )/, '');
  const words = said.match(/[^\s:'"‘’`(),]*\/[^\s:'"‘’`(),]+/g) ?? [];
  const beforeError = /([^\s:'"’`]+): (?:read-only|permission|operation|no such)/i.exec(said)?.slice(1) ?? [];
  return [...inQuotes.reverse(), ...beforeError, ...words].filter((path) => !path.includes('\0'));
}
