import { displayCommand, displayPieces, displayUrl, escapeInvisible, operationView } from '@toolclad/contract/internal';
import type {
  CommandOperation,
  Grants,
  HttpOperation,
  JsonValue,
  Operation,
  PreparedCall,
} from '@toolclad/contract/internal';
import type { DryRun, Outlook, Traits } from '@toolclad/pipeline';
import { observedText } from './observed.ts';

type Row = readonly [label: string, text: string];

export function renderDryRun(dryRun: DryRun, { labels, sends }: Traits, outlook: Outlook): string {
  const { tool, masked } = dryRun.call;
  const { resource, action } = dryRun.decision.request;
  const rows: Row[] = [
    ['Manifest', tool.source],
    ['Arguments', argumentsOf(dryRun.call)],
    ...operationRows(masked.operation),
    ['Labels', labels.join(', ') || 'none'],
    ['Sends', sends ? 'yes' : 'no'],
    ['Cedar', `${resource.type} / ${action.id}`],
    ...decisionRows(dryRun),
    ...(dryRun.decision.observed ?? []).map((each): Row => ['Observed', observedText(each)]),
    ...scopeRows(dryRun),
    ['Timeout', `${tool.timeoutSeconds}s`],
    ['Agent', `${dryRun.call.agent}, with its local history (each token of the service has its own)`],
    ...outlookRows(dryRun, outlook),
    ...outlook.unchecked.map((text): Row => ['Unchecked', text]),
  ];
  const lines = rows.map(([label, text]) => `  ${(label && `${label}:`).padEnd(10)} ${escapeInvisible(text)}`);
  return ['', ...lines, '', '  [dry run -- command not executed]'].join('\n');
}

function argumentsOf({ tool, masked }: PreparedCall): string {
  const set = tool.parameters.filter(({ name }) => Object.hasOwn(masked.arguments, name));
  return set.map(({ name, type }) => `${name}=${spell(masked.arguments[name])} (${type}: OK)`).join(' ') || 'none';
}

function spell(value: JsonValue | undefined): string {
  return typeof value === 'string' && /^\S+$/.test(value) ? value : JSON.stringify(value);
}

function operationRows(operation: Operation): Row[] {
  const line = operationView('line', operation) ?? '';
  switch (operation.kind) {
    case 'command':
      return commandRows(operation);
    case 'http':
      return requestRows(operation);
    case 'mcp':
      return [['Upstream', `${line} ${JSON.stringify(operation.input)}`]];
    case 'session':
      return [['Line', line], ...(operation.grants ? [grantRow(operation.grants)] : [])];
    case 'browser':
      return [['Browser', line]];
    case 'internal':
      return [];
  }
}

function commandRows({ argv, env, stdin, grants }: CommandOperation): Row[] {
  const variables = Object.entries(env).map(([name, pieces]): Row => ['Env', `${name}=${displayPieces(pieces)}`]);
  return [
    ['Command', displayCommand(argv)],
    ...variables,
    ...(stdin === undefined ? [] : [['Stdin', stdin] as const]),
    ...(grants ? [grantRow(grants)] : []),
  ];
}

function grantRow({ read, write, create, network, cache, memory_mb, processes, image, inferred }: Grants): Row {
  const mark = (kind: string): string => (inferred?.some((each) => each === kind) ? ' (inferred)' : '');
  const paths = Object.entries({ read, write, create }).flatMap(([kind, list]) =>
    list.length > 0 ? `${kind} ${displayCommand(list)}${mark(kind)}` : [],
  );
  const hosts = typeof network === 'boolean' ? mark('network') : ` ${network.join(' ')}`;
  const limits = Object.entries({ memory_mb, processes, image }).flatMap(([key, value]) =>
    value ? `${key} ${value}` : [],
  );
  return [
    'Sandbox',
    [...paths, network ? `network${hosts}` : 'no network', ...(cache ? ['cache'] : []), ...limits].join('; '),
  ];
}

function requestRows(operation: HttpOperation): Row[] {
  const { method, headers, body, parts = [], files = [], saveTo, outbound } = operation;
  const credential =
    outbound?.credential && `, with the credential ${outbound.credential} (${outbound.credential_version})`;
  return [
    ['Request', `${method} ${displayUrl(operation)}`],
    ...Object.entries(headers).map(([name, pieces]): Row => ['Header', `${name}: ${displayPieces(pieces)}`]),
    ...(body ? [['Body', displayPieces(body)] as const] : []),
    ...parts.map((part): Row => [
      'Part',
      `${part.name}: ${'file' in part ? `the file ${spell(part.file)}` : JSON.stringify(displayPieces(part.text))}`,
    ]),
    ...files.map(({ path, size, hash }): Row => ['File', `${spell(path)}, ${size} bytes, ${hash}`]),
    ...(saveTo === undefined ? [] : [['Save to', saveTo] as const]),
    ...(outbound ? [['Outbound', outbound.capability + credential] as const] : []),
  ];
}

function decisionRows({ decision: { verdict, policies }, denial }: DryRun): Row[] {
  if (denial)
    return [
      ['Decision', `deny: ${denial.message}`],
      ['', denial.hint],
    ];
  return [['Decision', `${verdict === 'allow' ? 'allow' : 'allow once a person approves'} (${policies.join(', ')})`]];
}

function scopeRows({ call, scopeRefusal }: DryRun): Row[] {
  if (scopeRefusal)
    return [
      ['Scope', `refused: ${scopeRefusal.message}`],
      ['', scopeRefusal.hint],
    ];
  return call.targets.length > 0 ? [['Scope', 'OK']] : [];
}

function outlookRows({ denial, scopeRefusal }: DryRun, { refusal, reason, standing }: Outlook): Row[] {
  if (refusal && refusal === (denial ?? scopeRefusal)) return [['Now', 'would be refused']];
  if (refusal)
    return [
      ['Now', `would be refused: ${refusal.message}`],
      ['', refusal.hint],
    ];
  if (standing) return [['Now', `would run, under the standing approval ${standing}`]];
  if (reason === 'repeat') return [['Now', 'would need a person, since it repeats an unconfirmed call']];
  return [['Now', reason ? 'would need a person' : 'would run']];
}
