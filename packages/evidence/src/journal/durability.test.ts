// What only a power cut or a failing disk would show, seen at the calls into the system.
import { randomUUID } from 'node:crypto';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { fault, scratchDirectory } from '#kit/state.ts';
import { STARTED } from '../../test/forge.ts';
import { openAuditKey } from './audit-key.ts';
import { Journal } from './journal.ts';
import { makeDirectories } from './state-directory.ts';
import fs from 'node:fs';

afterEach(() => jest.restoreAllMocks());

/** Those of `directories` that `action` syncs. */
function syncedBy(action, directories) {
  const inodes = [];
  jest.spyOn(fs, 'fsyncSync').mockImplementation((fd) => void inodes.push(fs.fstatSync(fd).ino));
  action();
  return directories.filter((directory) => inodes.includes(fs.statSync(directory).ino));
}

function started(openSink) {
  const stateDir = scratchDirectory();
  const journal = Journal.create({ stateDir, key: openAuditKey(stateDir), agent: 'a', runId: randomUUID(), openSink });
  journal.append(STARTED);
  return journal;
}

test('the name of each new directory is synced', () => {
  const root = scratchDirectory();
  const parents = [root, join(root, 'a')];
  expect(syncedBy(() => makeDirectories(join(root, 'a/b')), parents)).toEqual(parents);
});

test("a new key's name is synced, and so is that of a directory that another process made for it", () => {
  const state = scratchDirectory();
  const directories = [state, join(state, 'governed')];
  fs.mkdirSync(directories[1], { mode: 0o700 });
  expect(syncedBy(() => openAuditKey(state), directories)).toEqual(directories);
});

test('a directory that somebody else made first is checked all the same', () => {
  const state = scratchDirectory();
  const governed = join(state, 'governed');
  const { mkdirSync } = fs;
  jest.spyOn(fs, 'mkdirSync').mockImplementation(() => (mkdirSync(governed), fs.chmodSync(governed, 0o777)));
  expect(() => openAuditKey(state)).toThrow(fault('state_insecure', 'open to other users'));
  expect(fs.readdirSync(governed)).toEqual([]);
});

test('a file is no state directory', () => {
  const state = join(scratchDirectory(), 'state');
  fs.writeFileSync(state, '', { mode: 0o600 });
  expect(() => openAuditKey(state)).toThrow(fault('state_insecure', `${state} is not a directory`));
});

test('a write that takes no bytes is not tried again', async () => {
  const journal = started();
  jest.spyOn(fs, 'writeSync').mockReturnValueOnce(0);
  expect(() => journal.append({ Note: {} })).toThrow(fault('journal_unavailable', 'accepts no more data'));
  await expect(journal.close()).rejects.toEqual(fault('journal_unavailable'));
});

test('a journal whose name could not be synced is not saved', async () => {
  const handle = await open(scratchDirectory());
  await handle.close();
  jest.spyOn(Object.getPrototypeOf(handle), 'sync').mockRejectedValue(new Error('EIO'));
  await expect(started().close()).rejects.toEqual(fault('journal_unavailable', 'EIO'));
});

test('a file with the same inode on another device is a replacement', async () => {
  const journal = started();
  const stats = fs.lstatSync(journal.path, { bigint: true });
  jest.spyOn(fs, 'lstatSync').mockReturnValue({ ...stats, dev: stats.dev + 1n });
  await expect(journal.close()).rejects.toEqual(fault('journal_unavailable', 'replaced'));
});

describe('with a register', () => {
  beforeEach(() => jest.useFakeTimers());
  afterEach(() => jest.useRealTimers());

  /** `heads` has each head's count of records, and how many were on disk when it was listed. */
  function registered(whileListing = () => undefined) {
    const [disk, heads] = [{ written: 0, saved: 0 }, []];
    const add = async ({ head }) => (heads.push({ records: head.records, saved: disk.saved }), whileListing());
    const sink = { write: () => (disk.written += 1), sync: async () => (disk.saved = disk.written), register: { add } };
    const journal = started(() => sink);
    return { journal, disk, heads };
  }

  test('a head is listed only once its records are on disk, at the start and a minute later', async () => {
    const { journal, heads } = registered();
    await journal.sync();
    journal.append({ Note: {} });
    await jest.advanceTimersByTimeAsync(59_999);
    journal.append({ Note: {} });
    await jest.advanceTimersByTimeAsync(1);
    expect(heads).toEqual([
      { records: 1, saved: 1 },
      { records: 3, saved: 3 },
    ]);
  });

  test('a sync saves a record that was appended while the first head was being listed', async () => {
    let saving;
    const { journal, disk } = registered(() => {
      journal.append({ Note: {} });
      saving = journal.sync();
    });
    await journal.sync();
    await saving;
    expect(disk).toEqual({ written: 2, saved: 2 });
  });
});
