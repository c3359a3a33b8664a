import { isIP } from 'node:net';
import { isList, quoted } from '@toolclad/contract/internal';
import type { Invocation, JsonObject, LineOperation, Preparation, PrepareContext } from '@toolclad/contract/internal';
import { canonicalText, METACHARACTER } from '@toolclad/types/internal';
import type { Expression } from '@toolclad/types/internal';
import { argumentFault, bindArguments, invocationsOf, refusalOf } from '../call/bind.ts';
import type { Fault, Values } from '../call/bind.ts';
import { evidenceFileOf } from '../call/surroundings.ts';
import type { Surroundings } from '../call/surroundings.ts';
import type { Manifest } from '../manifest.ts';
import type { Subcommand } from '../stateful.ts';
import type { LineRules, Terminal } from './model.ts';

/** A terminal in its line mode drops whatever comes after this, and still delivers the Enter. */
const LONGEST_LINE_BYTES = process.platform === 'linux' ? 4095 : 1023;

/** Checks a command's arguments and renders the exact line, with no effect. Throws a `ToolCladError` to refuse. */
export function prepareLine(
  manifest: Manifest<Terminal>,
  command: Subcommand,
  args: JsonObject,
  surroundings: Surroundings,
  context: PrepareContext,
): Preparation<LineOperation> {
  const { arguments: declared } = command;
  const rules = manifest.backend.lines[command.name] as LineRules;
  const { values, faults } = bindArguments(declared, args, surroundings.paths);
  if (faults.length > 0) throw refusalOf(faults);
  const line = render(rules, values);
  const hosts = rules.extractTarget ? targetsIn(line, rules.pattern) : [];
  faults.push(...quoteFaults(rules, values), ...lineFaults(line, rules, hosts.length));
  if (faults.length > 0) throw refusalOf(faults);

  const evidenceFile = evidenceFileOf(manifest, surroundings, context);
  const operationOf = (shown: Values): LineOperation => ({ kind: 'session', line: render(rules, shown) });
  const { invocation: typed, masked: hidden } = invocationsOf(declared, values, context.mask, operationOf);
  const invocation = withHosts(typed, hosts);
  if (hidden === typed) return { invocation, masked: invocation, evidenceFile };
  // A host that the masked line no longer shows was taken from a sensitive value.
  const shown = hosts.map((host) => (hidden.operation.line.includes(host) ? host : context.mask(host)));
  return { invocation, masked: withHosts(hidden, shown), evidenceFile };
}

function withHosts(invocation: Invocation<LineOperation>, hosts: readonly string[]): Invocation<LineOperation> {
  return { ...invocation, targets: [...invocation.targets, ...hosts.map((value) => ({ argument: 'command', value }))] };
}

function render({ template }: LineRules, values: Values): string {
  if (!template) return canonicalText(values.get('command') ?? '', 'string');
  const texts = template.map((part) => {
    if (typeof part === 'string') return part;
    const value = values.get(part.name) ?? '';
    return (part.type.list && isList(value) ? value : [value])
      .map((item) => (item === '' ? '' : canonicalText(item, part.type.kind)))
      .join(' ');
  });
  return texts.join('');
}

/** Programs differ in how a quote is escaped, so a value that could close the one around it is refused. */
function quoteFaults(rules: LineRules, values: Values): Fault[] {
  let open: string | undefined;
  return (rules.template ?? []).flatMap((part) => {
    if (typeof part === 'string') {
      for (const [mark] of part.matchAll(/['"`]/g)) open = open === undefined ? mark : open === mark ? undefined : open;
      return [];
    }
    const text = render({ ...rules, template: [part] }, values);
    return open !== undefined && (text.includes(open) || text.includes('\\'))
      ? argumentFault(
          part,
          `stands between ${open} quotes, and must hold neither that nor a backslash`,
          'Give another value.',
        )
      : [];
  });
}

function lineFaults(line: string, { pattern, plainOnly, extractTarget }: LineRules, targets: number): Fault[] {
  const fault = (rule: string, hint: string): Fault[] => [{ message: `the line ${rule}`, hint }];
  if (/[\p{Cc}\u2028\u2029]/u.test(line))
    return fault('must not hold a line break, a tab or another control character', 'Send one line at a time.');
  if (Buffer.byteLength(line) > LONGEST_LINE_BYTES)
    return fault(`is longer than the ${LONGEST_LINE_BYTES} bytes that a terminal carries`, 'Send less at a time.');
  const [found] = (plainOnly && METACHARACTER.exec(line.replace(/; *$/, ''))) || [];
  if (found !== undefined) return fault(`must be plain text, without ${quoted(found)}`, 'Send one plain statement.');
  if (pattern && !pattern.matchesWhole(line))
    return fault(`must match ${pattern.source} in full`, 'Correct it, or use the command that is meant for it.');
  return extractTarget && targets === 0
    ? fault('names no address or host that could be checked against the scope', 'Write the target out.')
    : [];
}

/** Each word of the group `target`. What is not plainly a host is still named, so that the scope refuses it. */
export function targetsIn(line: string, pattern: Expression | undefined): string[] {
  const words = pattern?.group(line, 'target')?.match(/[^\s,]+/g) ?? [];
  return [...new Set(words.map(hostIn))];
}

/** Without the scheme, the user and the port that may stand around it, or a URL's path. */
function hostIn(word: string): string {
  // Programs disagree on the host of `a.example\@b.example` and `a.example#@b.example`.
  if (/^[^/]*[\\#?].*@|^[^/]*\/.*@/.test(word.replace(/^[\w+:-]*\/\/([^/]*).*/, '$1'))) return word;
  const unbracketed = (host: string): string => host.replace(/^\[(.*)\]$/, '$1');
  const [, url] = /^(?:[a-z][\w+-]*:)*\/\/(.*)/i.exec(word) ?? [];
  if (url !== undefined) return unbracketed(URL.parse(`http://${url}`)?.hostname ?? word);
  const host = word.slice(word.lastIndexOf('@') + 1);
  return isIP(host.replace(/\/\d+$/, '')) ? host : unbracketed(host.replace(/:\d+$/, ''));
}
