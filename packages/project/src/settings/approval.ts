import { choice, described, flag, integer, list, refined, table, text } from '@toolclad/config';
import type { ValueOf } from '@toolclad/config';

const DEFAULT_TIMEOUT_SECONDS = 120;
/** Whoever gets a notice may be away from their desk. */
const NOTIFIED_TIMEOUT_SECONDS = 3600;
const LONG_WAIT_SECONDS = 600;
/** Many clients give up after 60. */
const DETACH_AFTER_SECONDS = 50;

/** The name in a text that is one `{_secret:name}` and nothing else. */
export function secretNamed(written: string): string | undefined {
  return /^\{_secret:([\w-]+)}$/.exec(written)?.[1];
}

const url = refined(text, (written, place) =>
  secretNamed(written) !== undefined || /^https?:$/.test(URL.parse(written)?.protocol ?? '')
    ? written
    : place.error(
        'invalid_value',
        'this is not an http or https URL',
        'Write one, or "{_secret:name}" for one that is secret.',
      ),
);

export const secretReference = refined(text, (written, place) =>
  secretNamed(written) === undefined
    ? place.error('invalid_value', 'the secret must not stand in this file', 'Write "{_secret:name}".')
    : written,
);

const webhook = table(
  {
    url: described('Where a notice of each held call is posted. It may be "{_secret:name}".', url),
    secret: described(
      '"{_secret:name}", for the key that signs it. Make one with: echo "whsec_$(openssl rand -base64 32)"',
      secretReference,
    ),
    include_arguments: described(
      "A notice has the call's arguments, with a hash for each sensitive one. Default: false.",
      flag,
    ),
  },
  { required: ['url', 'secret'] },
);

export const approvalShape = refined(
  table({
    relays: described(
      'Where to ask. Default: elicitation for symbi mcp, queue for the service, and webhook if there is one.',
      list(choice(['terminal', 'elicitation', 'queue', 'webhook'])),
    ),
    timeout_seconds: described(
      'No answer within this time of the call is a denial. --approval-timeout overrides it. Default: 120, or 3600 with a webhook.',
      integer({ minimum: 1, maximum: 86_400 }),
    ),
    webhook: described('Tells a chat or another system that a call waits.', webhook),
  }),
  (settings, place) => {
    if (settings.relays?.includes('webhook') && !settings.webhook && !place.failed)
      place
        .at('relays')
        .error('missing_key', 'the webhook has no address', 'Add [approval.webhook], with url and secret.');
    return settings;
  },
);

export type ApprovalSettings = ValueOf<typeof approvalShape>;
export type WebhookSettings = ValueOf<typeof webhook>;

export function webhookOf({ relays, webhook }: ApprovalSettings = {}): WebhookSettings | undefined {
  return (relays?.includes('webhook') ?? true) ? webhook : undefined;
}

export function approvalSeconds(settings: ApprovalSettings = {}): number {
  return settings.timeout_seconds ?? (webhookOf(settings) ? NOTIFIED_TIMEOUT_SECONDS : DEFAULT_TIMEOUT_SECONDS);
}

/** A call cannot wait for long unless it outlives its request. */
export function detachSecondsFor(settings: ApprovalSettings = {}): number | undefined {
  return approvalSeconds(settings) > LONG_WAIT_SECONDS ? DETACH_AFTER_SECONDS : undefined;
}
