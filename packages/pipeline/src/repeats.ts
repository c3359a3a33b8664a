import { canonicalHash } from '@toolclad/contract/internal';
import type { JsonObject, PreparedCall, Problem } from '@toolclad/contract/internal';
import { MASKS } from '@toolclad/evidence/internal';
import type { CallKey, EarlierCall } from '@toolclad/store';
import type { Gate } from './gate.ts';

/** It goes by the tool's name and not its contract, since raising a timeout is the first thing that one tries. */
export function keyOf(
  { tool, agent, masked, intent, runId, scanId }: PreparedCall,
  { person }: Pick<Gate, 'person'>,
): CallKey {
  const hashWith = (args: JsonObject): string =>
    canonicalHash({ tool: tool.name, agent, person: person?.id, arguments: args });
  const exact = hashWith(masked.arguments);
  const written = JSON.stringify(masked.arguments);
  const bare = written.replace(MASKS, '');
  const outline = bare === written ? exact : hashWith(JSON.parse(bare) as JsonObject);
  return { runId, callId: scanId, exact, outline, intent };
}

export function repeatRefusal({ runId }: EarlierCall): Problem {
  const review = runId ? `, starting with \`symbi invocation inspect --id ${runId}\`` : '';
  return {
    code: 'unconfirmed_repeat',
    message: 'this same call was made before, and may have taken effect',
    hint: `Do not repeat it. Check what happened with a read-only tool, or tell the user. It needs a person's approval until an operator has reconciled its run${review}.`,
  };
}
