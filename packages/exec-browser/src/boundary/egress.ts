import { messageOf, systemCodeOf, ToolCladError } from '@toolclad/contract/internal';
import { endpointVerdict } from '@toolclad/manifest/internal';
import type { Browser, BrowserScope } from '@toolclad/manifest/internal';
import type { EgressRules } from '@toolclad/net';
import { endpointOf } from './incidents.ts';
import type { Incidents } from './incidents.ts';

/** The outer boundary. It holds for every connection, whether or not the browser shows us the request. */
export function egressRules(scope: BrowserScope, incidents: Incidents): EgressRules {
  return {
    reach({ host, port, endpoint }) {
      const verdict = endpointVerdict(scope, host, port);
      return verdict.fault ? void incidents.block('CONNECT', endpoint, verdict.fault) : verdict.reach;
    },
    failed(endpoint, error) {
      const code = systemCodeOf(error);
      if (code === 'address_refused') incidents.block('CONNECT', endpoint, 'private_address');
      const isWorded = error instanceof ToolCladError && code !== 'address_refused';
      incidents.unreachable = isWorded
        ? { endpoint, reason: error.message, hint: error.hint }
        : { endpoint, reason: code ?? messageOf(error) };
    },
  };
}

/** What a WebSocket carries cannot be searched for a login, so it reaches only the logins' one origin, or a listed one. */
export function websocketRules({ scope, logins, websocketOrigins }: Browser, incidents: Incidents): EgressRules {
  const rules = egressRules(scope, incidents);
  const own = [...new Set(Object.values(logins).map(({ origin }) => origin))];
  const trusted = [...(own.length === 1 ? own : []), ...websocketOrigins].map(endpointOf);
  return {
    ...rules,
    reach(target) {
      const reach = rules.reach(target);
      if (!reach || trusted.includes(target.endpoint)) return reach;
      return void incidents.block('WEBSOCKET', target.endpoint, 'not_in_websocket_origins');
    },
  };
}
