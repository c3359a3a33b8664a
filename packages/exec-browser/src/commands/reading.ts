import { ToolCladError } from '@toolclad/contract/internal';
import { domainOf } from '@toolclad/manifest/internal';
import type { ExtractMode } from '@toolclad/manifest/internal';
import { ignoreRefusal } from '../chromium/connection.ts';
import { within } from '../deadline.ts';
import { enter, frameOf } from '../frames.ts';
import type { LoginValues } from '../login-values.ts';
import { readOutline } from '../page/outline.ts';
import type { Outline, OutlineElement, OutlineNode } from '../page/outline.ts';
import { awaitElement, readSource, readTimings } from '../page/reading.ts';
import { selectorOf } from '../prepare.ts';
import type { Frame } from '../tabs/frame.ts';
import { shownUrl } from '../view.ts';
import { refuseSplitPassword } from '../withheld.ts';
import { renderSnapshot } from './snapshot.ts';
import type { Findings, Step } from './step.ts';

export const MOST_CHARACTERS = 250_000;
const MOST_TIMINGS = 100;
const MOST_FRAMES = 20;
const LONGEST_NAME = 300;
const LONGEST_LINK = 200;
/** A frame that is stuck must not hold up its page. */
const FRAME_MS = 3000;
/** How soon a wait looks into the frames of other origins again. */
const ROUND_MS = 200;
const DEFAULT_WAIT_MS = 10_000;
/** A wait ends this long before the tool's own timeout, which would stop the page. */
const MARGIN_MS = 500;

/** The content of the page, or of the element that the call names. */
export function contentOf(step: Step, mode: ExtractMode): Promise<Findings> {
  return read(step, mode, selectorOf(step.call.arguments));
}

/** Waits for what an action has set off, and shows the page that came of it. */
export async function aftermath(step: Step): Promise<Findings> {
  const { tabs, rules } = step.driver;
  // A page may close its own tab.
  await tabs.current?.settle().catch((error: unknown) => {
    if (!(error instanceof ToolCladError && error.code === 'tab_closed')) throw error;
  });
  await tabs.awaitPopups();
  return { ...(await read({ ...step, tab: await tabs.ensure() }, rules.extractMode, null)), brief: true };
}

export async function waitFor(step: Step): Promise<Findings> {
  const { call } = step;
  const selector = selectorOf(call.arguments) ?? '';
  const ms = Math.min(
    Number(call.arguments.timeout_ms ?? DEFAULT_WAIT_MS),
    call.tool.timeoutSeconds * 1000 - MARGIN_MS,
  );
  const end = performance.now() + ms;
  do {
    // The wait goes on in the next document.
    const found = await frameOf(step, selector)
      .then((frame) => frame.run(awaitElement, selector, Math.min(end - performance.now(), ROUND_MS)))
      .catch(ignoreRefusal);
    if (found) return aftermath(step);
  } while (performance.now() < end);
  throw new ToolCladError({
    code: 'timeout',
    message: `no element that matches the selector was visible within ${ms} ms`,
    hint: 'Take a snapshot to see what is there.',
  });
}

export async function listTabs({ driver, tab }: Step): Promise<Findings> {
  const tabs = (await driver.tabs.list()).map(({ id, targetId, url, title }) => ({
    id,
    url: shownUrl(driver, url),
    // A page with no title goes by its URL.
    title: shownUrl(driver, title).slice(0, 300).toWellFormed(),
    domain: domainOf(url),
    active: targetId === tab.targetId,
  }));
  const lines = tabs.map(
    ({ id, url, title, active }) => `${id}${active ? ' (active)' : ''} ${JSON.stringify(title)} ${url}`,
  );
  return { content: lines.join('\n'), extra: { tabs } };
}

export async function networkTiming({ driver, tab }: Step): Promise<Findings> {
  const timings = await tab.read(readTimings, MOST_TIMINGS + 1);
  const lines = timings
    .slice(0, MOST_TIMINGS)
    .map(
      ({ url, type, status, start_ms, duration_ms, bytes }) =>
        `| ${shownUrl(driver, url).slice(0, 200)} | ${type} | ${status} | ${start_ms} | ${duration_ms} | ${bytes} |`,
    );
  const content = ['| url | type | status | start_ms | duration_ms | bytes |', ...lines].join('\n');
  return { content, cut: timings.length > MOST_TIMINGS };
}

async function read(step: Step, mode: ExtractMode, selector: string | null): Promise<Findings> {
  const { passwords, logins } = step.driver;
  const frame = selector === null ? step.tab : await frameOf(step, selector);
  if (mode !== 'accessibility_tree') {
    const source = await frame.read(readSource, selector, mode === 'html', MOST_CHARACTERS);
    await refuseSplitPassword(logins, frame);
    const content = mode === 'html' ? passwords.hideInHtml(source) : source;
    return { content: content.slice(0, MOST_CHARACTERS), cut: source.length > MOST_CHARACTERS };
  }
  const { nodes, room } = await outlineOf(step, frame, selector, MOST_CHARACTERS);
  shorten(nodes, logins);
  const content = renderSnapshot(nodes, (value) => passwords.hide(value));
  return { content: content.slice(0, MOST_CHARACTERS), cut: room < 0 || content.length > MOST_CHARACTERS };
}

/** Cuts long names and links, but not within the value of a login. */
function shorten(nodes: readonly OutlineNode[], logins: LoginValues): void {
  for (const node of nodes) {
    if (typeof node === 'string') continue;
    const { name = '', href = '', children = [] } = node;
    if (name.length > LONGEST_NAME) node.name = logins.cut(name, LONGEST_NAME);
    if (href.length > LONGEST_LINK) node.href = logins.cut(href, LONGEST_LINK).replace(/[^/?&=#;,]*$/, '');
    shorten(children, logins);
  }
}

/** With the outlines of the frames of other origins in their places, for which there is what room is left. */
async function outlineOf(step: Step, frame: Frame, selector: string | null, limit: number): Promise<Outline> {
  const { nodes, room: left } = await frame.read(readOutline, selector, limit);
  await refuseSplitPassword(step.driver.logins, frame);
  let room = left;
  for (const owner of step.tab.mayHaveFrames ? ownersIn(nodes).slice(0, MOST_FRAMES) : []) {
    const inner = room > 0 && (await enter(step, frame, owner.frame ?? ''));
    const outline = inner && (await within(FRAME_MS, outlineOf(step, inner, null, room)).catch(() => undefined))?.value;
    if (outline) [owner.children, room] = [outline.nodes, outline.room];
  }
  return { nodes, room };
}

function ownersIn(nodes: readonly OutlineNode[] = []): OutlineElement[] {
  return nodes.flatMap((node) => (typeof node === 'string' ? [] : node.frame ? [node] : ownersIn(node.children)));
}
