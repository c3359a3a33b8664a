import { described, integer, list, refined, table, text } from '@toolclad/config';
import type { Place, ValueOf } from '@toolclad/config';
import { isLoopbackHost } from '@toolclad/net';
import { originFault } from '@toolclad/outbound/internal';
import { credentialShape } from '@toolclad/secrets';
import type { CredentialReference } from '@toolclad/secrets';

const inference = table(
  {
    base_url: described('The provider: https, or a loopback address.', text),
    model: described('The one model that the worker may use.', text),
    api_key_env: described(
      "The variable that holds the provider's key. No tool or server may name it as a secret.",
      text,
    ),
    credential: described('Where the key is kept, in place of api_key_env.', credentialShape),
    max_requests: described('The most requests for inference in one run. Default: 32.', integer({ minimum: 1 })),
    max_output_tokens_per_request: described(
      'A request with a larger max_tokens is refused. Default: 4096.',
      integer({ minimum: 1, maximum: 32_768 }),
    ),
    request_timeout_seconds: described(
      'How long one request may take. Default: 60.',
      integer({ minimum: 1, maximum: 120 }),
    ),
    beta_headers: described('Sent as anthropic-beta. The worker cannot add to them.', list(text)),
  },
  { required: ['base_url', 'model'] },
);

const managed = table(
  {
    executable: described('The agent CLI.', text),
    args: described(
      "In place of Claude Code's arguments, for any other CLI. A file that they name by a path starting with /, ./, ../ or ~/ is readable, but not the files beside it.",
      list(text),
    ),
    inference: described("The provider to which the worker's requests are passed.", inference),
  },
  { required: ['executable', 'inference'] },
);

export type InferenceSettings = ValueOf<typeof inference>;

/** Reads `[managed_cli]`. */
export const managedShape = refined(managed, (settings, place) => {
  if (settings.inference) checkInference(settings.inference, place.at('inference'));
  return settings;
});

export function credentialOf({
  credential,
  api_key_env: variable,
}: InferenceSettings): CredentialReference | undefined {
  return (
    credential ?? (variable === undefined ? undefined : { source: 'environment', variable, version: 'environment' })
  );
}

function checkInference(settings: InferenceSettings, place: Place): void {
  const { base_url: base, api_key_env: variable, credential, beta_headers: betas = [] } = settings;
  if (!place.failed && (variable === undefined) === (credential === undefined)) {
    place.key.error(
      'invalid_value',
      'the key must come from either api_key_env or [managed_cli.inference.credential]',
      'Set exactly one of them.',
    );
  }
  if (variable !== undefined && !/^[A-Za-z_]\w*$/.test(variable)) {
    place
      .at('api_key_env')
      .error('invalid_value', 'api_key_env is not the name of a variable', 'Write the name, and not the key.');
  }
  if (betas.some((beta) => !/^[\w.-]+$/.test(beta)))
    place
      .at('beta_headers')
      .error('invalid_value', 'a beta header is letters, digits, _, . and -', 'List each name by itself.');
  if (base === undefined) return;
  const url = URL.parse(base);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search || url.hash) {
    return place
      .at('base_url')
      .error('invalid_origin', 'base_url is not a plain http or https URL', 'Write it like https://api.anthropic.com.');
  }
  const fault = isLoopbackHost(url.hostname) ? undefined : originFault(url.origin, false);
  if (fault)
    place.at('base_url').error('invalid_origin', fault.message, 'Use a public https URL, or a loopback address.');
}
