import { fdatasyncSync, renameSync, rmdirSync, unlinkSync, writeFileSync } from 'node:fs';
import type { Stats } from 'node:fs';
import { relative } from 'node:path';
import { isInside, quoted } from '@toolclad/contract/internal';
import type { JsonObject } from '@toolclad/contract/internal';
import { atEntry, changeable, Draft, entriesOf, fail, failAsMissing, requireFile } from '@toolclad/sandbox';
import type { Workspace } from '@toolclad/sandbox';
import { edited } from './edit.ts';
import type { EditArguments } from './edit.ts';
import { snapshotOf } from './snapshot.ts';
import type { Snapshot } from './snapshot.ts';

/** A change that has been checked against the files as they are. It must be applied at once, or not at all. */
export interface Change {
  readonly before?: Snapshot;
  /** The text that the file will have, or `null` if it goes. A move has neither. */
  readonly after?: string | null;
  /** Gives what the caller is told. */
  apply(): string;
}

/** With `reviewed`, a person sees the change or has seen it, so the old text is read even where it is not needed. */
type Planner = (workspace: Workspace, args: JsonObject, reviewed: boolean) => Change;

export const PLANNERS: Readonly<Record<'write' | 'edit' | 'move' | 'delete', Planner>> = {
  write(workspace, args, reviewed) {
    const { path, content } = args as { path: string; content: string };
    const real = changeable(workspace, path);
    const before = snapshotOf(real, path, reviewed);
    if (before) requireFile(before.stats, path);
    const apply = (): string => {
      replaceFile(real, content, before?.stats);
      return `${before ? 'Replaced' : 'Created'} ${path}, with ${Buffer.byteLength(content)} bytes.`;
    };
    return { before, after: content, apply };
  },

  edit(workspace, args) {
    const edit = args as unknown as EditArguments;
    const { path } = edit;
    const real = changeable(workspace, path);
    const before = snapshotOf(real, path, true) ?? failAsMissing(path);
    requireFile(before.stats, path);
    if (before.text === undefined) {
      const hint = 'Nothing was changed. Write the whole file anew, or ask the user to convert it.';
      fail('not_editable', `${quoted(path)} is not UTF-8 text of at most 16 MiB`, hint);
    }
    const after = edited(before.text, edit);
    const apply = (): string => {
      if (after === before.text) return `${path} is unchanged, since old_text and new_text say the same.`;
      replaceFile(real, after, before.stats);
      return `Edited ${path}.`;
    };
    return { before, after, apply };
  },

  move(workspace, args) {
    const { source, destination } = args as { source: string; destination: string };
    const isProtected = workspace.guard.protectedTest();
    const [from, to] = [changeable(workspace, source, isProtected), changeable(workspace, destination, isProtected)];
    const { stats } = snapshotOf(from, source, false) ?? failAsMissing(source);
    if (snapshotOf(to, destination, false))
      fail(
        'path_taken',
        `${quoted(destination)} exists already`,
        'Give the whole new path, or delete what is there first.',
      );
    if (isInside(to, from)) fail('path_unusable', `${quoted(source)} cannot move into itself`, 'Choose another place.');
    if (workspace.guard.leavesExemption(from, to))
      fail(
        'path_protected',
        `${quoted(source)} cannot be moved out of the installed packages`,
        'Write a copy of what you need.',
      );
    const checkBelow = (directory: string): void => {
      for (const { path, isDirectory } of entriesOf(directory)) {
        changeable(workspace, relative(workspace.root, path), isProtected);
        if (isDirectory) checkBelow(path);
      }
    };
    if (stats.isDirectory()) checkBelow(from);
    const apply = (): string => {
      atEntry(from, (old) => atEntry(to, (entry) => renameSync(old, entry), true));
      return `Moved ${source} to ${destination}.`;
    };
    return { apply };
  },

  delete(workspace, args, reviewed) {
    const { path } = args as { path: string };
    const real = changeable(workspace, path);
    const before = snapshotOf(real, path, reviewed) ?? failAsMissing(path);
    const apply = (): string => {
      atEntry(real, before.stats.isDirectory() ? rmdirSync : unlinkSync);
      return `Deleted ${path}.`;
    };
    return { before, after: null, apply };
  },
};

function replaceFile(path: string, text: string, old: Stats | undefined): void {
  const draft = new Draft(path, old);
  try {
    writeFileSync(draft.descriptor, text);
    fdatasyncSync(draft.descriptor);
    draft.commit();
  } finally {
    draft.close();
  }
}
