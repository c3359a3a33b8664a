import { dirname, extname } from 'node:path';
import { generatePolicies, loadPolicies } from '@toolclad/cedar-gate/internal';
import type { LoadedPolicySet } from '@toolclad/cedar-gate/internal';
import { nearestSpelling, sha256 } from '@toolclad/contract/internal';
import type { SourceFile, ToolDefinition } from '@toolclad/contract/internal';
import { ENTRY_POINTS, filesBelow } from '../files/discovery.ts';
import type { EntryPoint } from '../files/discovery.ts';
import { InvalidProjectError } from '../files/file-set.ts';
import type { FileSet } from '../files/file-set.ts';

const FOLDERS = ['policies', ...ENTRY_POINTS.map((entryPoint) => `policies/${entryPoint}`)];

export const BASELINE_FILE = 'policies/generated.cedar';
const NOTICE = `// \`symbi policy generate --write\` rewrites this file. To change a policy, move it to another
// file and keep its @id: it is then left out of this one. Checksum: `;

interface Baseline {
  /** What the file should hold now. */
  readonly text: string;
  readonly state: 'absent' | 'current' | 'stale' | 'edited';
}

/** The text of a project's policies, read at once and so frozen. Cedar is loaded only when a set is asked for. */
export class PolicyFiles {
  readonly #files: FileSet;
  readonly #tools: () => readonly ToolDefinition[];
  readonly #own: readonly ToolDefinition[];
  readonly sources: SourceFile[] = [];
  /** Those that any tool or server of the project has. */
  readonly labels: readonly string[];
  readonly #sets = new Map<string, LoadedPolicySet | undefined>();

  /** `own` are the tools that may have a risk tier. `tools` gives all, which only a check of the policies needs. */
  constructor(
    files: FileSet,
    own: readonly ToolDefinition[],
    tools: () => readonly ToolDefinition[],
    labels: readonly string[],
  ) {
    this.#files = files;
    this.#own = own;
    this.labels = labels;
    this.#tools = tools;
    for (const path of filesBelow(files.dir, 'policies').filter(looksLikePolicy)) {
      const source = files.source(path);
      if (!source) continue;
      if (path.endsWith('.cedar') && FOLDERS.includes(dirname(path))) this.sources.push(source);
      else {
        const hint = `A policy's name ends in .cedar, and it lies directly in one of: ${FOLDERS.join(', ')}.`;
        files.warnOfFile(path, { code: 'policy_not_loaded', message: 'this file is never loaded', hint });
      }
    }
    if (!files.hasErrors && this.sources.some(({ path }) => path === BASELINE_FILE)) this.#checkBaseline();
  }

  /** All that are known without starting a server. */
  get tools(): readonly ToolDefinition[] {
    return this.#tools();
  }

  get baseline(): Baseline {
    const handWritten = this.sources.filter(({ path }) => path !== BASELINE_FILE);
    const text = sealed(generatePolicies(this.#own, handWritten, this.labels));
    const written = this.sources.find(({ path }) => path === BASELINE_FILE)?.text;
    if (written === undefined) return { text, state: 'absent' };
    if (written === text) return { text, state: 'current' };
    return { text, state: written === sealed(written.slice(written.indexOf('\n\n') + 2)) ? 'stale' : 'edited' };
  }

  /** A tool whose tier was raised would otherwise keep the permit of its old one. */
  #checkBaseline(): void {
    if (this.baseline.state !== 'stale') return;
    this.#files.warnOfFile(BASELINE_FILE, {
      code: 'baseline_stale',
      message: 'the generated policies no longer match the manifests',
      hint: 'Run `symbi policy generate --write`. It permits each tool by its risk tier, however narrow your own permits are. To have only yours, delete this file.',
    });
  }

  sourcesFor(entryPoint: EntryPoint): SourceFile[] {
    return this.sources.filter(({ path }) => ['policies', `policies/${entryPoint}`].includes(dirname(path)));
  }

  /** Nothing if a policy is at fault, which is reported to the file set. Entry points with the same files share a set. */
  setFor(entryPoint: EntryPoint): LoadedPolicySet | undefined {
    const sources = this.sourcesFor(entryPoint);
    const key = JSON.stringify(sources.map(({ path }) => path));
    if (!this.#sets.has(key)) {
      const { policies, diagnostics } = loadPolicies(sources, this.#tools);
      this.#sets.set(key, this.#files.take({ value: policies, diagnostics }));
    }
    return this.#sets.get(key);
  }

  /** Throws an `InvalidProjectError` if any control file is at fault, a policy of another entry point included. */
  requireSet(entryPoint: EntryPoint): LoadedPolicySet {
    this.check();
    const set = this.setFor(entryPoint);
    if (!set || this.#files.hasErrors) throw new InvalidProjectError(this.#files.diagnostics);
    return set;
  }

  /** Parses every policy, so that the file set has all their faults. */
  check(): void {
    ENTRY_POINTS.forEach((entryPoint) => this.setFor(entryPoint));
  }
}

/** Also `deny.ceder` and `deny.cedar.txt`, whose forbids would otherwise be dropped without a word. */
function looksLikePolicy(path: string): boolean {
  return !path.endsWith('~') && nearestSpelling(extname(path.replace(/\.txt$/, '')), ['.cedar']) !== undefined;
}

function sealed(policies: string): string {
  return `${NOTICE}${sha256(policies).slice(-16)}\n\n${policies}`;
}
