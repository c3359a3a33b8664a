import { choice, described, refined, table } from '@toolclad/config';
import type { KeyPath, Shape } from '@toolclad/config';
import type { Problem } from '@toolclad/contract/internal';
import { isAlwaysSet } from '@toolclad/manifest/internal';
import type { Manifest } from '@toolclad/manifest/internal';

/** The built-in types that an argument may have, by its name. */
type Arguments = Readonly<Record<string, readonly string[]>>;

const PATH = ['path'];
const TEXT = ['file_text', 'literal_text', 'string', 'enum'];

const NAMES = ['list', 'read', 'write', 'edit', 'move', 'delete'] as const;
export type FileOperation = (typeof NAMES)[number];

const OPERATIONS: Readonly<Record<FileOperation, { needs: Arguments; takes?: Arguments }>> = {
  list: { needs: { path: PATH }, takes: { glob: TEXT.slice(1) } },
  read: { needs: { path: PATH }, takes: { start_line: ['integer'], end_line: ['integer'] } },
  write: { needs: { path: PATH, content: TEXT } },
  edit: { needs: { path: PATH, old_text: TEXT, new_text: TEXT } },
  move: { needs: { source: PATH, destination: PATH } },
  delete: { needs: { path: PATH } },
};

export const fileShape: Shape<FileOperation> = described(
  'Lists, reads or changes files of the workspace. No program is started.',
  refined(
    table(
      { operation: described('Decides which arguments the tool has.', choice(NAMES)) },
      { required: ['operation'] },
    ),
    ({ operation }) => operation,
  ),
);

export function onlyReads(operation: FileOperation): operation is 'list' | 'read' {
  return operation === 'list' || operation === 'read';
}

/** An operation knows its arguments by their names, so a manifest must declare just those. */
export function faultsOf(
  { arguments: declared, definition }: Manifest,
  operation: FileOperation,
): [KeyPath, Problem][] {
  const { needs, takes } = OPERATIONS[operation];
  const known = new Map(Object.entries({ ...needs, ...takes }));
  const faults: [KeyPath, Problem][] = [];
  const report = (key: KeyPath, code: Problem['code'], fault: string, hint: string): void =>
    void faults.push([key, { code, message: `the operation "${operation}" ${fault}`, hint }]);

  for (const name of Object.keys(needs).filter((needed) => !declared.some((each) => each.name === needed)))
    report(['file', 'operation'], 'missing_key', `needs the argument "${name}"`, `Declare [args.${name}].`);
  for (const argument of declared) {
    const { name, type, nullable } = argument;
    const [key, types] = [['args', name], known.get(name)];
    if (!types)
      report(key, 'unknown_argument', `has no argument "${name}"`, `It has: ${[...known.keys()].join(', ')}.`);
    else if (argument.sensitive && type.isPath)
      report(key, 'invalid_value', `names "${name}" in its results and errors`, 'Remove sensitive.');
    else if (type.list || nullable || !types.includes(type.base))
      report(
        key,
        'invalid_value',
        `needs "${name}" to be one ${types[0]}`,
        `Write type = "${types[0]}", with no nullable.`,
      );
    else if (name in needs && !isAlwaysSet(argument))
      report(key, 'missing_key', `always needs "${name}"`, 'Add required = true, or a default.');
  }
  if (definition.readOnly && !onlyReads(operation))
    report(['tool', 'read_only'], 'invalid_value', 'changes files', 'Remove read_only.');
  return faults;
}
