import { ToolCladError } from '@toolclad/contract/internal';
import type {
  BrowserOperation,
  FormSubmission,
  Invocation,
  JsonObject,
  Operation,
  Preparation,
  PrepareContext,
} from '@toolclad/contract/internal';
import { browserState, domainOf, fieldsIn, scopeProblem, urlVerdict } from '@toolclad/manifest/internal';
import type { Session } from '@toolclad/sessions';
import type { Form } from './boundary/form-match.ts';
import { ignoreRefusal } from './chromium/connection.ts';
import { glance, within } from './deadline.ts';
import type { BrowserDriver, PageView } from './driver.ts';
import { frameOf } from './frames.ts';
import type { LoginValues } from './login-values.ts';
import { takesPassword } from './page/controls.ts';
import { useForm } from './page/form.ts';
import type { FoundForm } from './page/form.ts';
import { readOrigin } from './page/reading.ts';
import { look } from './view.ts';

/** By these, a selector could ask letter by letter for a value that a page has copied into an attribute. */
const PARTIAL_MATCH = /[\^$*~|]\s*[=/]/;
const PASSWORD_NAME = /passw|passphrase|passcode|pwd|secret|(^|[^a-z])(pass|pw|pin|otp)($|[^a-z])/i;

/** The real values behind each prepared submission. They stay out of the call, which is shown and recorded. */
const preparedForms = new WeakMap<Operation, Form | FormSubmission>();

export function preparedForm(operation: Operation): Form | FormSubmission | undefined {
  return preparedForms.get(operation);
}

/** Adds to a preparation what only the page can say: its state, a form's content, and whether text is a password. */
export async function prepareOnPage(
  { invocation, masked, evidenceFile }: Preparation<BrowserOperation>,
  { id, driver, hypothetical }: Session<BrowserDriver>,
  { mask }: PrepareContext,
  timeoutMs: number,
): Promise<Preparation> {
  const { command } = invocation.operation;
  const selector = selectorOf(invocation.arguments);
  const tab = driver?.tabs.current;
  if (driver) refuseProbing(driver.logins, invocation.arguments);

  // A busy page is judged as it was last seen, and again before anything runs.
  const [view, isPassword = true] = await Promise.all([
    glance(driver && tab && look(driver, tab)),
    command === 'type_text' && !hypothetical && isPasswordField(driver, selector),
  ]);
  if (driver && view) driver.view = view;
  const session = { id, state: await judgedState(invocation, driver, driver?.view) };

  let [operation, maskedOperation] = [invocation.operation, masked.operation];
  if (command === 'submit_form' && !hypothetical) {
    const form = driver?.guard.held.get(selector ?? '')?.form ?? (await formOn(driver, selector ?? '', timeoutMs));
    maskedOperation = { ...operation, form: driver && shownForm(driver, form, mask, () => true) };
    // The agent could otherwise keep any value from policy and the approver, by typing it into a password field too.
    const isForPassword = (name: string): boolean =>
      PASSWORD_NAME.test(name) || (form as Partial<FoundForm>).passwords?.includes(name) === true;
    operation = { ...operation, form: driver && shownForm(driver, form, mask, isForPassword) };
    preparedForms.set(operation, form);
  }
  if (command === 'upload_file' && driver && tab) {
    const site = await glance(frameOf({ driver, tab }, selector).then((frame) => frame.read(readOrigin)));
    if (site)
      [operation, maskedOperation] = [
        { ...operation, site },
        { ...maskedOperation, site },
      ];
  }
  const { text } = invocation.arguments;
  const hidden =
    command === 'fill_form'
      ? Array.isArray(masked.arguments.fields) &&
        !hypothetical &&
        (await withoutPasswords(invocation.arguments, driver, mask))
      : command === 'type_text' && isPassword && typeof text === 'string' && text !== '' && { text: mask(text) };
  return {
    invocation: { ...invocation, operation, session },
    masked: { ...masked, arguments: { ...masked.arguments, ...hidden }, operation: maskedOperation, session },
    evidenceFile,
  };
}

function refuseProbing(logins: LoginValues, given: JsonObject): void {
  const { selector, fields } = given;
  const selectors = [selector, ...(Array.isArray(fields) ? fieldsIn(given).map((field) => field.selector) : [])];
  if (logins.isEmpty || !selectors.some((each) => typeof each === 'string' && PARTIAL_MATCH.test(each))) return;
  throw new ToolCladError({
    code: 'invalid_selector',
    message: 'after a login, no selector may match part of an attribute',
    hint: 'Use a reference from a snapshot, or match the whole value.',
  });
}

/** Hides a login's values everywhere, and a password that the agent has typed under the names that `hides` accepts. */
function shownForm(
  { passwords, logins }: BrowserDriver,
  { method, action, fields, body }: FormSubmission,
  mask: PrepareContext['mask'],
  hides: (name: string) => boolean,
): FormSubmission {
  const hide = (text: string, name = ''): string => {
    const rest = logins.hide(passwords.hideInJson(text, mask, hides), mask);
    return (hides(name) && passwords.has(text)) || logins.areDisguisedIn(Buffer.from(rest)) ? mask(text) : rest;
  };
  return {
    method,
    action: hide(passwords.hideInUrl(action, hides)),
    fields: fields.map(([name, value]) => [logins.hide(name, mask), hide(value, name)]),
    ...(body !== undefined && { body: hide(body) }),
  };
}

/** Nothing, where the page does not say. */
async function isPasswordField(
  driver: BrowserDriver | undefined,
  selector: string | null,
): Promise<boolean | undefined> {
  const tab = driver?.tabs.current;
  return glance(
    driver && tab && frameOf({ driver, tab }, selector).then((frame) => frame.read(takesPassword, selector)),
  );
}

/** A field that is not there yet may turn out to take a password. */
async function withoutPasswords(
  given: JsonObject,
  driver: BrowserDriver | undefined,
  mask: PrepareContext['mask'],
): Promise<JsonObject> {
  const fields = fieldsIn(given);
  const hides = await Promise.all(fields.map(({ selector }) => isPasswordField(driver, selector)));
  if (hides.every((each) => each === false)) return {};
  return {
    fields: fields.map(({ selector, text }, at) => ({ selector, text: hides[at] === false ? text : mask(text) })),
  };
}

/** `url_domain` is where a command leads, if it says so, and otherwise where the tab is. */
export async function judgedState(
  { arguments: { url, tab }, operation }: Invocation,
  driver: BrowserDriver | undefined,
  view: PageView | undefined,
): Promise<JsonObject> {
  const command = operation.kind === 'browser' ? operation.command : '';
  const rows = (tab !== undefined && (await glance(driver?.tabs.list()))) || [];
  const destination = typeof url === 'string' ? url : rows.find(({ id }) => id === tab)?.url;
  const domain = destination === undefined ? view?.domain : domainOf(destination);
  return browserState(command, domain, view?.state, driver?.guard.submitCount);
}

export function selectorOf({ selector }: JsonObject): string | null {
  return typeof selector === 'string' && selector !== '' ? selector : null;
}

async function formOn(driver: BrowserDriver | undefined, selector: string, timeoutMs: number): Promise<Form> {
  const tab = driver?.tabs.current;
  if (!driver || !tab)
    throw new ToolCladError({
      code: 'form_not_found',
      message: 'no page is open',
      hint: 'Navigate to the form, or take a snapshot, first.',
    });
  if (/^r\d+$/.test(selector))
    throw new ToolCladError({
      code: 'form_not_found',
      message: 'no such request is held',
      hint: 'Click again, and send it before any other action.',
    });
  // A page's own words are in what is said of a field that is not valid.
  const hidden = (error: unknown): never => {
    throw error instanceof ToolCladError
      ? new ToolCladError({ ...error.toJSON(), hint: driver.logins.cut(error.hint, 200) })
      : error;
  };
  const reading = frameOf({ driver, tab }, selector).then((frame) =>
    frame.read(useForm, selector, Object.fromEntries(driver.uploads), false),
  );
  const form = (await within(timeoutMs, reading.catch(ignoreRefusal).catch(hidden)))?.value;
  if (!form)
    throw new ToolCladError({
      code: 'page_unresponsive',
      message: 'the page did not show its form',
      hint: 'Nothing was sent. Take a snapshot, and call again.',
    });
  const { fault } = urlVerdict(driver.rules.scope, form.action);
  if (fault && form.method !== 'DIALOG')
    throw new ToolCladError(scopeProblem(`the form's action (${domainOf(form.action) || 'no host'})`, fault));
  for (const [name, value] of form.fields) if (form.passwords.includes(name)) driver.passwords.add(value);
  return form;
}
