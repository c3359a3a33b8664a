import type { Place } from '@toolclad/config';
import { compileExpression } from '@toolclad/types/internal';
import type { CustomTypes, Expression } from '@toolclad/types/internal';
import { compileArguments, warnOfUnused } from '../sections/arguments.ts';
import type { Argument, DeclaredArguments } from '../sections/arguments.ts';
import type { CommandDraft } from '../stateful.ts';
import { reportUnknown, tokenise } from '../template/words.ts';
import { DEFAULT_STATE } from './model.ts';
import type { LineRules, SessionCommandData } from './model.ts';

/** `.`, `\S` or a class that does not rule out `;`, repeated. */
const OPEN_ENDED = /(?<!\\)\.[*+{]|\\S[*+{]|\[\^[^\];]*\][*+{]|\[\\s\\S\]/;

export function compileLine(
  name: string,
  data: SessionCommandData,
  plainOnly: boolean,
  customTypes: CustomTypes,
  place: Place,
): { draft: CommandDraft; rules: LineRules } | undefined {
  const { pattern: source, template: text } = data;
  if (source === undefined && text === undefined) {
    return place.failed
      ? undefined
      : place.key.error('missing_key', 'a command needs a pattern or a template', 'Say which lines it may type.');
  }
  if (text === undefined && data.args?.size) {
    place
      .at('args')
      .key.error(
        'invalid_value',
        'only a command with a template takes args',
        'Add a template that uses them, or remove them.',
      );
  }
  const whole = new Map([
    ['command', { type: 'literal_text', required: true, description: `One line that matches ${source}` }],
  ]);
  const declared =
    text === undefined ? compileArguments(whole, new Map(), place) : compileArguments(data.args, customTypes, place);
  const pattern = source === undefined ? undefined : compileExpression(source, place.at('pattern'));
  const template = text === undefined ? undefined : compileTemplate(text, declared, place);
  if (data.extract_target && (pattern || source === undefined)) requireTargetGroup(pattern, place.at('extract_target'));
  const args = [...declared.values()];
  if (!args.every((argument) => argument !== undefined)) return undefined;

  const open = template ? args.some(({ type }) => type.freeText && type.base !== 'string') : true;
  if (open && !plainOnly && (source === undefined || OPEN_ENDED.test(source))) {
    const hint = 'Rule out ; with a class such as [^;]+, or set input_sanitize = ["injection"].';
    place
      .at(source === undefined ? 'template' : 'pattern')
      .warn('second_statement', 'this would admit a second statement after a ;', hint);
  }
  const state = { command: name, session_state: DEFAULT_STATE, interaction_count: 0 };
  const rules = {
    pattern,
    template,
    plainOnly,
    extractTarget: data.extract_target ?? false,
    finalize: data.finalize ?? false,
    ofChild: false,
  };
  return { draft: { ...data, name, arguments: args, state }, rules };
}

/** Any word may be a host's name, so only the manifest can say which ones are. */
function requireTargetGroup(pattern: Expression | undefined, place: Place): void {
  if (!pattern?.hasGroup('target')) {
    const hint = `Mark the hosts in the pattern, as in 'ping (?P<target>\\S+)'. With a template, remove this key and give each host's argument the type scope_target.`;
    place.key.error('missing_key', 'extract_target needs a pattern with a group named target', hint);
  } else if (repeatsTarget(pattern.source)) {
    const hint = "Put the repetition inside the group, as in '(?P<target>\\S+( \\S+)*)'.";
    place.key.error(
      'invalid_pattern',
      'the group named target is repeated, so only its last match would be checked',
      hint,
    );
  }
}

function repeatsTarget(source: string): boolean {
  // From the inside out, each group shrinks to one character: NUL if it is or holds the target.
  let outline = source
    .replace(/\\Q.*?(?:\\E|$)|\\.|\[\^?]?(?:\[:\^?\w+:]|\\.|[^\]\\])*]/gs, '_')
    .replace(/\?P?<target>/, '\0_');
  for (let previous = ''; previous !== outline;) {
    if (/\0[*+{]/.test(outline)) return true;
    [previous, outline] = [outline, outline.replace(/\([^()]*\)/g, (group) => (group.includes('\0') ? '\0' : '_'))];
  }
  return false;
}

function compileTemplate(text: string, declared: DeclaredArguments, command: Place): (string | Argument)[] {
  const place = command.at('template');
  if (/\p{Cc}/u.test(text))
    place.error('invalid_template', 'a line cannot hold a control character', 'Write one line.');
  const tokens = tokenise(text);
  const used = new Set(tokens.flatMap((token) => ('placeholder' in token ? token.placeholder : [])));
  warnOfUnused(declared, used, 'template', command);
  return tokens.map((token) => {
    if ('literal' in token) return token.literal;
    const { placeholder: name } = token;
    if (!declared.has(name)) reportUnknown(name, declared.keys(), place, `Declare it under [${command.name}.args].`);
    return declared.get(name) ?? '';
  });
}
