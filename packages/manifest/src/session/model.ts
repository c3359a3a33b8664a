import { choice, described, flag, integer, list, positive, record, table, text } from '@toolclad/config';
import type { ValueOf } from '@toolclad/config';
import type { Pieces } from '@toolclad/contract/internal';
import type { Expression } from '@toolclad/types/internal';
import type { Argument } from '../sections/arguments.ts';
import { commandFields, lifetimeFields } from '../stateful.ts';
import type { Lifetime } from '../stateful.ts';

/** Stands for `{_prompt_nonce}` in patterns and texts, so that each is compiled once. It is no character of any text. */
export const NONCE_MARK = '\ufdd0';
export const DEFAULT_STATE = 'ready';

/** How one program's prompts look. */
export interface Prompts {
  readonly ready: Expression;
  readonly continuation?: Expression;
  readonly states: readonly (readonly [name: string, pattern: Expression])[];
}

/** What one command may type. */
export interface LineRules {
  readonly pattern?: Expression;
  /** Absent, the line is the argument `command`. */
  readonly template?: readonly (string | Argument)[];
  readonly plainOnly: boolean;
  readonly extractTarget: boolean;
  readonly finalize: boolean;
  /** It is typed at a child's prompt. */
  readonly ofChild: boolean;
}

/** The compiled `[session]` section. */
export interface Terminal extends Lifetime {
  readonly kind: 'session';
  /** Empty for a manifest that can only be a child. */
  readonly argv: readonly string[];
  readonly env: Readonly<Record<string, Pieces>>;
  readonly prompts: Prompts;
  readonly lines: Readonly<Record<string, LineRules>>;
  readonly outputMaxBytes: number;
  readonly quietMs: number;
  /** A depth of 0 keeps none. */
  readonly events: { readonly depth: number; readonly ttlSeconds: number };
  readonly child?: {
    readonly pattern: Expression;
    readonly type: string;
    readonly manifest: string;
    /** Present once the child's manifest has been joined to this one. */
    readonly prompts?: Prompts;
  };
}

const command = table({
  ...commandFields,
  pattern: described('The line must match this in full.', text),
  template: described(
    'The line, made of typed arguments. Without it the agent sends the line as "command". A value between ' +
      'quotes may hold neither that quote nor a backslash.',
    text,
  ),
  extract_target: described(
    "Scope-check each word in the pattern's group named target. The group must take in every host of the line.",
    flag,
  ),
  finalize: described('End the session afterwards.', flag),
});

export const sessionShape = table(
  {
    startup_command: described('The program and its arguments, split with shell-style quotes. No shell runs.', text),
    ready_pattern: described(
      'Recognises the prompt, in the text after the last line break. It may use {_prompt_nonce}.',
      text,
    ),
    continuation_pattern: described('Recognises a prompt for more input, which is then cancelled.', text),
    env: described(
      'Further environment. A value may use {_secret:name} and {_prompt_nonce}. LC_ALL=C.UTF-8 and ' +
        'INPUTRC=/dev/null are set already.',
      record(text),
    ),
    ...lifetimeFields,
    interaction: described(
      'Bounds on each line and its output.',
      table({
        input_sanitize: described(
          '"injection" demands plain text, apart from one final semicolon.',
          list(choice(['injection'])),
        ),
        output_max_bytes: described('The session ends when a command prints more. Default: 1 MiB.', positive),
        output_wait_ms: described(
          'How long a prompt must stand where the program did not echo the line. Default: 200.',
          integer({ minimum: 0 }),
        ),
      }),
    ),
    states: described(
      'Each state, with a pattern for its prompt. The first match wins. Default: the state ready.',
      record(text),
    ),
    events: described(
      'Output that arrives between commands.',
      table({
        enabled: described('Keep output that arrives between commands. Default: true.', flag),
        max_queue_depth: described('The most lines that are kept. Default: 100.', positive),
        ttl_seconds: described('How long a line is kept. Default: 300.', positive),
        poll_interval_ms: described('Has no effect.', integer()),
        event_types: described('Has no effect.', list(text)),
      }),
    ),
    child_detection: described(
      'Recognises a second program, with its own prompts and commands, that the first one opens.',
      table(
        {
          pattern: described('Output that announces a child session.', text),
          type: described('A label for it.', text),
          manifest: described("The child's manifest, from this one's folder or from the project.", text),
        },
        { required: ['pattern', 'manifest'] },
      ),
    ),
    commands: described('The commands that exist, by name.', record(command)),
  },
  { required: ['ready_pattern'] },
);

export type SessionData = ValueOf<typeof sessionShape>;
export type SessionCommandData = ValueOf<typeof command>;
