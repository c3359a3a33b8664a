import { whyNeverStanding } from '@toolclad/approval';
import type { Answer, ApprovalReason } from '@toolclad/approval';
import { canonicalHash, operationView } from '@toolclad/contract/internal';
import type { JsonObject, PreparedCall, UploadedFile } from '@toolclad/contract/internal';
import type { Standing, StandingApprovals } from '@toolclad/store';
import type { Gate } from './gate.ts';

type Caller = Pick<Gate, 'person' | 'context'>;

/** The standing approval that covers a call which needs a person for this reason, if there is one. */
export async function standingFor(
  all: StandingApprovals,
  caller: Caller,
  call: PreparedCall,
  reason: ApprovalReason,
): Promise<Standing | undefined> {
  if (whyNeverStanding({ reason, risk_tier: call.tool.riskTier ?? null })) return undefined;
  return (await all.list()).findLast(
    ({ tool, any, likeness }) => tool === call.tool.name && likeness === likenessOf(caller, call, any),
  );
}

/** What an approval of this call leaves behind. */
export function standingFrom(
  caller: Caller,
  call: PreparedCall,
  { id, by }: Pick<Standing, 'id' | 'by'>,
  { seconds, any = [] }: NonNullable<Answer['standing']>,
): Standing {
  return {
    id,
    agent: call.agent,
    ...(caller.person && { on_behalf_of: caller.person.name }),
    tool: call.tool.name,
    arguments: fixedIn(call, any),
    any: [...new Set(any)],
    likeness: likenessOf(caller, call, any),
    by,
    until: new Date(Date.now() + seconds * 1000).toISOString(),
  };
}

/** An edit of the manifest ends it. So does another form on a page, or other content in a file that is sent. */
function likenessOf({ person, context }: Caller, call: PreparedCall, any: readonly string[]): string {
  const { agent, tool, masked } = call;
  const { operation } = masked;
  const hashes = fixedFilesIn(call, any).map(({ hash }) => hash);
  return canonicalHash({
    agent,
    person: person?.id,
    context,
    contract: tool.contractHash,
    arguments: fixedIn(call, any),
    form: operation.kind === 'browser' && operation.form ? operationView('policy', operation) : undefined,
    files: hashes.length > 0 ? hashes : undefined,
  });
}

/** A file may differ only if every argument that names it may. */
function fixedFilesIn({ tool, operation, arguments: given }: PreparedCall, any: readonly string[]): UploadedFile[] {
  const paths = tool.parameters.filter(({ type }) => type === 'path');
  const mayDiffer = ({ path }: UploadedFile): boolean => {
    const naming = paths.filter(({ name }) => [given[name]].flat().includes(path));
    return naming.length > 0 && naming.every(({ name }) => any.includes(name));
  };
  return 'files' in operation ? (operation.files ?? []).filter((file) => !mayDiffer(file)) : [];
}

function fixedIn({ masked }: PreparedCall, any: readonly string[]): JsonObject {
  return Object.fromEntries(Object.entries(masked.arguments).filter(([name]) => !any.includes(name)));
}
