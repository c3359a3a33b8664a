import { dirname } from 'node:path';
import { textExcerpt } from '@toolclad/contract/internal';
import type { ExecuteContext, PreparedCall } from '@toolclad/contract/internal';
import type { Session } from '@toolclad/sessions';
import type { Findings } from './commands/step.ts';
import type { BrowserDriver } from './driver.ts';
import { keep } from './screenshot.ts';
import { withoutLogins } from './withheld.ts';

const CUT_NOTICE = '\n[The page goes on. Give snapshot or extract a selector for the part that you need.]';
const GAP_NOTICE = '\n[The middle of the page is left out. Use snapshot or extract to read it.]';
/** Room for the mark that an excerpt puts between its start and its end. */
const GAP_MARK_BYTES = 48;
/** As in a preview. */
const START_SHARE = 3 / 4;
const LONGEST_VALUE = 1000;

export interface Writer {
  readonly session: Session<BrowserDriver>;
  readonly call: PreparedCall;
  readonly context: ExecuteContext;
}

/** Writes a command's results. Those of one that failed say nothing of the page, which was not looked at again. */
export function report(interaction: Writer, driver: BrowserDriver, findings: Findings, succeeded: boolean): void {
  const { session, call, context } = interaction;
  const { rules, logins, view } = driver;
  const { cut = false, brief, image } = findings;
  const held = driver.guard.held.list;
  const { url, title, domain, content, more } = withoutLogins(logins, {
    url: succeeded ? view.url : '',
    title: succeeded ? view.title : '',
    domain: view.domain,
    // A value that was cut in two would not be recognised.
    content:
      cut && !logins.isEmpty ? logins.hide(findings.content ?? '').slice(0, -LONGEST_VALUE) : (findings.content ?? ''),
    more: { ...driver.incidents.drain(), ...(held.length > 0 && { held_requests: held }), ...findings.extra },
  });
  const folder = rules.screenshots.inOutputDir ? dirname(call.evidenceFile) : session.transcript.folder;
  const page_state = Object.fromEntries(
    Object.entries(view.state).filter(([name]) => rules.stateFields.includes(name)),
  );
  const fields = {
    ...(succeeded && { url, title, domain, page_state }),
    interaction_count: session.interactions,
    ...(image && { screenshot_path: keep(session, call.scanId, folder, image) }),
    ...more,
  };
  // The content comes last, so that the start of a long result shows all the rest.
  const spelt = (text: string, notice?: string): string =>
    JSON.stringify({
      ...fields,
      ...(notice && { content_truncated: true }),
      content: notice ? text.toWellFormed() + notice : text,
    });

  const { inlineBytes, maxBytes, capture: keeps = true } = call.tool.output;
  const room = brief ? Math.min(inlineBytes, maxBytes) : maxBytes;
  let results = spelt(content, cut ? CUT_NOTICE : undefined);
  if (content !== '' && Buffer.byteLength(results) > room) {
    const notice = cut ? CUT_NOTICE : GAP_NOTICE;
    const left = room - Buffer.byteLength(spelt('', notice)) - GAP_MARK_BYTES;
    const excerpt = textExcerpt(Math.max(left, 0), START_SHARE);
    excerpt.write(Buffer.from(content));
    results = spelt(left > 0 ? excerpt.text() : '', notice);
  }
  context.output.write(Buffer.from(results));
  if (keeps) session.transcript.add(call.scanId, results);
}
