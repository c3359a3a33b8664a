import { basename, resolve } from 'node:path';
import {
  isInside,
  isList,
  problemFrom,
  quoted,
  realLocation,
  systemCodeOf,
  ToolCladError,
} from '@toolclad/contract/internal';
import type { Grants, Problem } from '@toolclad/contract/internal';
import { canonicalText } from '@toolclad/types/internal';
import type { Manifest } from '../manifest.ts';
import { protectedPartOf } from '@toolclad/sandbox';
import { KINDS } from '../sections/access.ts';
import type { Kind, Template } from '../sections/access.ts';
import type { Values } from './bind.ts';
import type { Surroundings } from './surroundings.ts';

/** What a call may reach under a sandbox. An entry with an unset placeholder grants nothing. Throws to refuse. */
export function grantsOf({ access }: Manifest, values: Values, surroundings: Surroundings): Grants | undefined {
  if (!surroundings.sandbox.confines) return undefined;
  const { workspace } = surroundings.paths;
  // An inferred grant is for a path that the program may only mean to read, so it is left out and not refused.
  const isLeftOut = (kind: Kind, path: string): boolean =>
    kind === 'write' && !!access.inferred?.includes(kind) && !!protectedPartOf(resolve(workspace, path), workspace);
  const paths = (kind: Kind): string[] =>
    access[kind].flatMap((template) =>
      spellings(template, values)
        .filter((path) => !isLeftOut(kind, path))
        .map((path) => grant(kind, path, surroundings, disguiseOf(template))),
    );
  return { ...access, read: paths('read'), write: paths('write'), create: paths('create') };
}

/** Why each grant that depends on no argument would be refused. */
export function fixedGrantFaults({ access }: Manifest, surroundings: Surroundings): [Kind, Problem][] {
  return KINDS.flatMap((kind) =>
    access[kind]
      .flatMap((template) => spellings(template, new Map()))
      .flatMap((path): [Kind, Problem][] => {
        try {
          grant(kind, path, surroundings);
          return [];
        } catch (error) {
          return [[kind, problemFrom(error)]];
        }
      }),
  );
}

function spellings(template: Template, values: Values): string[] {
  const texts = template.map((part) => {
    if (typeof part === 'string') return [part];
    const value = values.get(part.name) ?? undefined;
    const items = part.type.list && isList(value) ? value : [value];
    return items.flatMap((item) => (item === undefined || item === '' ? [] : canonicalText(item, part.type.kind)));
  });
  if (texts.some(({ length }) => length === 0)) return [];
  return texts.length === 1 ? texts.flat() : [texts.flat().join('')];
}

/** A refusal is journaled, so an entry with a sensitive argument is named as the manifest has it. */
function disguiseOf(template: Template): string | undefined {
  if (!template.some((part) => typeof part !== 'string' && part.sensitive)) return undefined;
  return template.map((part) => (typeof part === 'string' ? part : `{${part.name}}`)).join('');
}

/** The sandbox guards what lies within a grant. A grant of the guarded thing itself could only mislead. */
function grant(
  kind: Kind,
  written: string,
  { paths: { workspace, secret, hidden = [] }, controlLocations }: Surroundings,
  shown = written,
): string {
  const refuse = (fault: string, hint: string): never => {
    throw new ToolCladError({ code: 'grant_refused', message: `the ${kind} grant ${quoted(shown)} ${fault}`, hint });
  };
  if (written.split('/').includes('..')) refuse('has a ".." segment', 'Give the path from the workspace root.');
  let real: string;
  try {
    real = realLocation(resolve(workspace, written));
  } catch (error) {
    return refuse(`cannot be resolved (${systemCodeOf(error)})`, 'Check each directory and link on it.');
  }
  const holdsIt = (location: string): boolean => isInside(real, location);
  if (!isInside(real, workspace))
    refuse('leads outside the workspace', 'A toolchain belongs in read under [sandbox] in symbiont.toml.');
  if ([...secret, ...hidden].some(holdsIt))
    refuse(
      'is hidden from tools',
      'No tool is given the state directory, a credential store, or a path in [sandbox] hide.',
    );
  const isNewGit = kind === 'create' && basename(real).toLowerCase() === '.git';
  if (kind !== 'read' && (controlLocations.some(holdsIt) || isNewGit || protectedPartOf(real, workspace)))
    refuse(
      'would let the tool change what runs outside the sandbox',
      'No grant allows that. Change the file yourself.',
    );
  return kind === 'create' && written.endsWith('/') ? `${real}/` : real;
}
