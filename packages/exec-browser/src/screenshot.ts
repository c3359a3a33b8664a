import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf, sha256, systemCodeOf, ToolCladError } from '@toolclad/contract/internal';
import type { Image } from '@toolclad/contract/internal';
import type { Session } from '@toolclad/sessions';
import { glance } from './deadline.ts';
import { enter } from './frames.ts';
import type { Asker } from './frames.ts';
import { foreignFrames, readShown, veil } from './page/login.ts';
import type { Frame } from './tabs/frame.ts';
import { refuseSplitPassword } from './withheld.ts';

const MOST_FRAMES = 20;

/** Takes a picture of a tab, in which whatever shows a login's value is left blank, as is a frame that cannot be read. */
export async function capture({ driver, tab }: Asker): Promise<Image> {
  const { logins } = driver;
  const frames: Frame[] = logins.isEmpty ? [] : [tab];
  try {
    for (const frame of frames) {
      const unread: string[] = [];
      for (const ref of await frame.read(foreignFrames)) {
        // With no oversight, since a picture also shows the frames that policy keeps from a snapshot.
        const inner = frames.length <= MOST_FRAMES && (await enter({ driver, tab }, frame, ref));
        if (inner) frames.push(inner);
        else unread.push(ref);
      }
      await refuseSplitPassword(logins, frame);
      const shown = await frame.read(readShown);
      const holding = (column: 1 | 2): string[] =>
        shown
          .filter((row) => logins.hide(row[column]) !== row[column] || logins.areDisguisedIn(Buffer.from(row[column])))
          .map(([ref]) => ref);
      await frame.run(veil, [...unread, ...holding(1)], holding(2));
    }
    const { data } = await tab.channel.send('Page.captureScreenshot', { format: 'png' });
    return { mimeType: 'image/png', data };
  } finally {
    await Promise.all(frames.map((frame) => glance(frame.run(veil, [], []))));
  }
}

/** Saves a screenshot, and puts its hash into the journal. */
export function keep(session: Session, callId: string, folder: string, { data }: Image): string {
  const path = join(folder, `${callId}.png`);
  const bytes = Buffer.from(data, 'base64');
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(path, bytes, { flag: 'wx', mode: 0o600 });
  } catch (error) {
    // Half an image is no evidence, and the call's finish record may need the room.
    if (systemCodeOf(error) !== 'EEXIST' && existsSync(path)) rmSync(path);
    throw new ToolCladError({
      code: 'evidence_unavailable',
      message: `cannot save the screenshot: ${messageOf(error)}`,
      hint: 'Check the room on the disk, and the evidence directory.',
    });
  }
  session.note('ScreenshotSaved', { session_id: session.id, call_id: callId, path, hash: sha256(bytes) });
  return path;
}
