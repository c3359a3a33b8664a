import { spawnSync } from 'node:child_process';
import { isList, objectIn, orUndefined, quoted, ToolCladError } from '@toolclad/contract/internal';
import { findProgram } from '../program.ts';
import type { ContainerOptions } from '../sandbox.ts';

/** How an engine finds its settings, its storage and its daemon. The rest of our environment may hold secrets. */
const ENGINE_VARIABLE = /^(PATH|HOME|USER|TMPDIR|DBUS_SESSION_BUS_ADDRESS|(XDG|DOCKER|CONTAINERS?)_\w+)$/;
const ASKING_MS = 20_000;
const LONGEST_COMPLAINT = 300;

export interface Engine {
  readonly name: 'podman' | 'docker';
  readonly path: string;
}

/** An image that an engine has. Containers are started by its digest, so that the journal names what ran. */
export interface Image {
  readonly name: string;
  readonly digest: string;
  readonly variables: Readonly<Record<string, string>>;
  readonly engine: Engine;
}

export function installedEngines({ engine }: ContainerOptions): Engine[] {
  return (engine ? [engine] : (['podman', 'docker'] as const)).flatMap((name) => {
    const path = findProgram(name, '/');
    return path === undefined ? [] : { name, path };
  });
}

export function engineVariables(): [name: string, value: string][] {
  return Object.entries(process.env).flatMap(([name, value = '']) =>
    ENGINE_VARIABLE.test(name) ? [[name, value]] : [],
  );
}

/** Asks each engine in turn, and pulls nothing. Throws a `ToolCladError` if none has it. */
export function findImage(name: string, engines: readonly Engine[]): Image {
  const [working, complaints]: [string[], string[]] = [[], []];
  for (const engine of engines) {
    const { status, stdout, stderr, error } = spawnSync(engine.path, ['image', 'inspect', '--', name], {
      env: Object.fromEntries(engineVariables()),
      cwd: '/',
      encoding: 'utf8',
      timeout: ASKING_MS,
    });
    const { Id: id, Config: config } = objectIn(
      status === 0 && orUndefined(() => (JSON.parse(stdout) as unknown[])[0]),
    );
    if (typeof id === 'string')
      return { name, engine, digest: id.replace(/^(sha256:)?/, 'sha256:'), variables: variablesIn(config) };
    const said = (error?.message ?? stderr).trim().slice(-LONGEST_COMPLAINT);
    if (/image not known|no such image/i.test(said)) working.push(engine.name);
    else complaints.push(`${engine.name} does not work: ${said}`);
  }
  const [first] = working;
  throw new ToolCladError(
    first === undefined
      ? {
          code: 'engine_failed',
          message: complaints.join('; '),
          hint: 'Check that it runs from a terminal, as the same user.',
        }
      : {
          code: 'image_missing',
          message: `${working.join(' and ')} ${working.length > 1 ? 'have' : 'has'} no image ${quoted(name)}`,
          hint: `A call never pulls one. An operator can build it, or run \`${first} pull ${name}\`.`,
        },
  );
}

function variablesIn(config: unknown): Record<string, string> {
  const { Env: entries } = objectIn(config);
  const pairs = (isList(entries) ? entries : []).map((entry) =>
    typeof entry === 'string' ? /^([^=]+)=(.*)$/s.exec(entry) : null,
  );
  return Object.fromEntries(pairs.flatMap((pair) => (pair ? [[pair[1] ?? '', pair[2] ?? '']] : [])));
}
