import { messageOf, ToolCladError } from '@toolclad/contract/internal';
import type { Execution, PreparedCall, Problem } from '@toolclad/contract/internal';
import type { Browser, BrowserCommand, Surroundings } from '@toolclad/manifest/internal';
import type { Session } from '@toolclad/sessions';
import { Oversight } from './boundary/oversight.ts';
import { ProtocolError } from './chromium/connection.ts';
import { COMMANDS } from './commands/table.ts';
import { glance, within } from './deadline.ts';
import { BrowserDriver } from './driver.ts';
import { keptCookies } from './kept-cookies.ts';
import { readFacts } from './page/reading.ts';
import { judgedState } from './prepare.ts';
import { report } from './report.ts';
import { withoutLogins } from './withheld.ts';
import type { Writer } from './report.ts';
import { capture } from './screenshot.ts';
import { look } from './view.ts';

export interface Interaction extends Writer {
  readonly rules: Browser;
  readonly name: BrowserCommand;
  readonly surroundings: Surroundings;
}

const CANCELLED: Problem = { code: 'cancelled', message: 'the call was cancelled', hint: 'Check what it had done.' };

/** After these it is known what was sent and what came of it. */
const DEFINITE = [
  'script_failed',
  'out_of_scope',
  'policy_forbidden',
  'policy_no_permit',
  'form_changed',
  'download_failed',
];
/** What these make a script send is what the agent meant to do. */
const HOLDS = /^(click|press_key|select_option|fill_login|upload_file|handle_dialog|submit_form)$/;
/** These leave the page alone, so a request that is held stays so. */
const KEEPS_HELD = /^(submit_form|snapshot|extract|extract_html|screenshot|list_tabs|network_timing|handle_dialog)$/;

/** Runs one command, and starts the browser for the first. Throws a `ToolCladError` if that cannot start. */
export async function interact(interaction: Interaction): Promise<Execution> {
  const { session, call, context } = interaction;
  const driver = session.driver ?? (await start(interaction));
  const oversight = new Oversight(call.session?.state ?? {}, context.rejudge, (frameId) => driver.tabs.has(frameId));
  let problem: Problem;
  try {
    const done = await within(call.tool.timeoutSeconds * 1000, perform(interaction, driver, oversight), context.signal);
    if (done) return done.value;
    problem = context.signal.aborted ? CANCELLED : timedOut(call);
    driver.guard.admitted = undefined;
    driver.guard.held.drop();
    driver.halt(new ToolCladError(problem));
    if (session.driver) await recover(driver);
  } catch (error) {
    problem = problemOf(error, session);
  } finally {
    driver.guard.watcher = driver.guard.admitted = undefined;
  }

  try {
    return failure(interaction, driver, oversight, {
      ...problem,
      ...withoutLogins(driver.logins, { message: problem.message, hint: problem.hint }),
    });
  } catch (error) {
    return { ending: 'withheld', error: problemOf(error, session) };
  }
}

function failure(interaction: Interaction, driver: BrowserDriver, oversight: Oversight, problem: Problem): Execution {
  driver.tabs.loss = undefined;
  const dialog = driver.dialogs.open;
  if (dialog && problem.code === 'dialog_open') {
    const content = `The page asks: ${dialog.message}\nAnswer with handle_dialog. Any other command dismisses the question.`;
    report(interaction, driver, { content, extra: { dialog: { ...dialog } } }, false);
    return { ending: 'finished' };
  }
  if (oversight.hadEffect && !DEFINITE.includes(problem.code)) return { ending: 'lost', error: problem };
  report(interaction, driver, {}, false);
  return { ending: 'finished', error: problem };
}

async function start({ rules, session, context, surroundings }: Interaction): Promise<BrowserDriver> {
  const driver = new BrowserDriver(rules, {
    surroundings,
    run: context.run,
    kept: rules.keepsSession ? keptCookies(surroundings.stateDir, session.rules.tool, context.run) : undefined,
    journal: (name, body) => context.note(name, { session_id: session.id, tool: session.rules.tool, ...body }),
    onLost: () => void session.end('its browser has gone'),
  });
  try {
    session.start(driver, context.note);
    if (await within(rules.startupSeconds * 1000, driver.start(), context.signal)) return driver;
    if (context.signal.aborted) throw new ToolCladError(CANCELLED);
    throw new Error(`it was not ready within ${rules.startupSeconds} s`);
  } catch (error) {
    session.told = true;
    await session.end('its browser did not start');
    if (error instanceof ToolCladError) throw error;
    throw new ToolCladError({
      code: 'browser_unavailable',
      message: `the browser did not start: ${messageOf(error)}`,
      hint: 'Check that it is a recent Chromium or Chrome, or raise startup_timeout_seconds.',
    });
  }
}

async function perform(interaction: Interaction, driver: BrowserDriver, oversight: Oversight): Promise<Execution> {
  const { rules, name, session, call } = interaction;
  const { tabs } = driver;
  const isAnswer = name === 'handle_dialog';
  if (!isAnswer) driver.dialogs.dismiss();
  const leaves = name === 'navigate' || name === 'switch_tab' || name === 'list_tabs';
  // A stuck page must not hold up a command that leaves it.
  const seen = leaves && tabs.current ? await glance(look(driver, tabs.current)) : undefined;
  if (leaves && !seen) await recover(driver);
  if (tabs.loss && !leaves) throw tabs.loss;
  tabs.loss = undefined;

  // The page may have changed since it was judged, and a live browser had not been seen at all.
  const tab = await tabs.ensure();
  // A page that waits for an answer can be neither read nor changed.
  if (!isAnswer || !driver.dialogs.open) driver.view = seen ?? (await look(driver, tab));
  const refusal = oversight.refusalIn(await judgedState(call, driver, driver.view));
  if (refusal) return { ending: 'refused', error: refusal };

  session.interactions += 1;
  oversight.holds = rules.holdsRequests && HOLDS.test(name);
  driver.guard.watcher = oversight;
  if (!KEEPS_HELD.test(name)) driver.guard.held.drop();
  const findings = await COMMANDS[name]({ driver, tab, call, oversight, signal: interaction.context.signal });
  const shown = await tabs.ensure();
  const image =
    name === 'screenshot' || (rules.screenshots.always && !call.tool.readOnly)
      ? await capture({ driver, tab: shown })
      : undefined;

  // Last, so that what was read came from a page that may be shown.
  const view = await look(driver, shown);
  const withheld = oversight.refusalOn(view.domain);
  if (withheld) throw new ToolCladError(withheld);
  [driver.view, tabs.loss] = [view, undefined];
  await driver.keepCookies();
  report(interaction, driver, { ...findings, image }, true);
  return { ending: 'finished', ...(name === 'screenshot' && image && { attachments: [{ type: 'image', ...image }] }) };
}

async function answers({ tabs }: BrowserDriver): Promise<boolean> {
  return (await glance(tabs.current?.read(readFacts))) !== undefined;
}

/** Stops a page that loads or computes without end. A tab that still does not answer is given up. */
async function recover(driver: BrowserDriver): Promise<void> {
  const tab = driver.tabs.current;
  if (!tab) return;
  tab.channel.post('Page.stopLoading');
  if (await answers(driver)) return;
  tab.channel.post('Runtime.terminateExecution');
  if (await answers(driver)) return;
  const hint = 'Navigate to go on in a new tab.';
  driver.tabs.drop(
    tab,
    new ToolCladError({ code: 'tab_closed', message: 'the tab did not answer, and was closed', hint }),
  );
}

function timedOut({ tool }: PreparedCall): Problem {
  return {
    code: 'timeout',
    message: `the page did not finish within ${tool.timeoutSeconds} s, and was stopped`,
    hint: 'Take a snapshot to see how far it came, or navigate elsewhere.',
  };
}

function problemOf(error: unknown, session: Session): Problem {
  if (session.endedBecause !== undefined) {
    session.told = true;
    const message = `the session has ended, because ${session.endedBecause}`;
    return {
      code: 'session_ended',
      message,
      hint: 'Check what the command had done. The next one starts a new browser.',
    };
  }
  if (error instanceof ToolCladError && error.code !== 'evidence_unavailable' && error.code !== 'output_limit')
    return error.toJSON();
  if (!(error instanceof ProtocolError)) throw error;
  return {
    code: 'browser_failed',
    message: `the browser answered: ${error.message.slice(0, 300)}`,
    hint: 'Take a snapshot, and try again.',
  };
}
