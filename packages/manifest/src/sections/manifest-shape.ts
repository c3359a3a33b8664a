import {
  charset,
  choice,
  described,
  either,
  flag,
  integer,
  jsonValue,
  list,
  positive,
  record,
  refined,
  table,
  text,
} from '@toolclad/config';
import type { Shape, TableOf } from '@toolclad/config';
import { OUTPUT_FORMATS, quoted, RISK_TIERS } from '@toolclad/contract/internal';
import { browserShape } from '../browser/model.ts';
import { commandShape } from '../command/model.ts';
import { mcpShape } from '../delegate/compile.ts';
import { httpShape } from '../http/model.ts';
import { sessionShape } from '../session/model.ts';
import { argumentShape } from './arguments.ts';
import { filesystemShape, grantFields } from './access.ts';
import { factsShape, labelsShape, sendsShape } from './history.ts';
import { schemaShape } from './schema-shape.ts';

const cedar = table(
  {
    resource: described('The entity type of the resource, such as PenTest::ScanTarget.', text),
    action: described("The action's id, in the resource's namespace.", text),
  },
  { required: ['resource', 'action'] },
);

const evidence = table({
  output_dir: described(
    'Where output is kept. May use {evidence_dir}, {scan_id} and {session_id}. Default: ' +
      '{evidence_dir}/{scan_id}-TOOL.',
    text,
  ),
  capture: described('true keeps the raw output of every call, and false keeps none past the run.', flag),
  hash: described('The hash of the output, which is always SHA-256.', choice(['sha256'])),
  screenshots: described('For a browser: keep a screenshot after each command that acts.', flag),
});

const approvers = refined(list(text), (names, place) =>
  names.length > 0 && names.every((name) => name.trim() !== '')
    ? names
    : place.error('invalid_value', 'approvers names nobody', 'Name a group, as in ["finance"], or remove the key.'),
);

const tool = table(
  {
    name: described("The tool's name, of at most 64 letters, digits, _ and -.", text),
    description: described('What a model reads to decide when to use the tool.', text),
    version: described('Your own version of the tool.', text),
    binary: described('The program that must be installed. Validation warns if it is not.', text),
    mode: described(
      'The kind of tool. It must agree with the backend section.',
      choice(['oneshot', 'session', 'browser']),
    ),
    dispatch: described(
      'callback, with no backend section, runs the native function of the same name.',
      choice(['exec', 'callback']),
    ),
    timeout_seconds: described('How long a call may take. Default: 60, or 1800 for an upload or a download.', positive),
    risk_tier: described('Decides the generated policy. Default: low.', choice(RISK_TIERS)),
    human_approval: described('Every call needs a person, whatever Cedar says.', flag),
    approvers: described(
      'The groups and the people who alone may approve its calls. Default: any approver.',
      approvers,
    ),
    read_only: described(
      'A promise that a call changes nothing. Only such a tool may be given a control file as a path. Default: ' +
        'true for GET and HEAD without save_to.',
      flag,
    ),
    sends: sendsShape,
    ...grantFields,
    calls_per_minute: described(
      'Counted for each token of the service, or else for each agent within one process. Further calls are ' +
        'refused.',
      positive,
    ),
    max_concurrent: described(
      'The most calls at once, for each agent within one process. Further calls wait.',
      positive,
    ),
    cedar: described('How policies name this tool.', cedar),
    evidence: described('Whether raw output is kept, and where.', evidence),
  },
  { required: ['name', 'description'] },
);

const separatorShape: Shape<string> = refined(text, (written, place) => {
  if (/^[^"\r\n\ufeff]$/.test(written)) return written;
  const hint = 'Write one character, such as ";" or "\\t". It cannot be a quote or a line break.';
  return place.error('invalid_value', `${quoted(written)} cannot be a separator`, hint);
});

const headerRowShape: Shape<readonly [number, number]> = refined(
  either(Array.isArray, list(positive), positive),
  (written, place) => {
    const rows = [written].flat();
    const [first] = rows;
    if (first !== undefined && rows.every((row, index) => row === first + index))
      return [first, first + rows.length - 1] as const;
    return place.error('invalid_value', "a header's rows must follow each other", 'Write 3, or a list such as [3, 4].');
  },
);

const output = table({
  format: described('How the output is parsed. Default: text.', choice(OUTPUT_FORMATS)),
  parser: described(
    "builtin:FORMAT, or a program that gets the raw file's path and prints JSON. The program runs under the " +
      "tool's timeout and max_bytes.",
    text,
  ),
  schema: described(
    'JSON Schema that the parsed output must match. Undeclared fields pass. An unknown keyword is an error ' +
      'unless it starts with x-.',
    schemaShape,
  ),
  select: described('A JSONPath. A model sees only what it matches.', text),
  omit: described('JSONPaths. A model sees nothing that they match.', list(text)),
  labels: labelsShape,
  facts: factsShape,
  charset: described('The encoding of the output. Default: what the output says of itself, or else UTF-8.', charset),
  separator: described('The character between the cells of CSV. Default: guessed.', separatorShape),
  header_row: described(
    'The line of a CSV header, from 1, or a list of its lines. What is above is skipped. Repeats of the ' +
      'header are skipped too.',
    headerRowShape,
  ),
  max_bytes: described('The tool is stopped when it prints more. Default: 16 MiB, or 2 GiB for a download.', positive),
  inline_bytes: described('The most that a model is shown at once. Default: 32 KiB.', integer({ minimum: 4 })),
  envelope: described(
    'false shows a model just the results of a successful call, unless it has extra_text or http_headers.',
    flag,
  ),
});

const example = table(
  {
    description: described('What the example shows.', text),
    command: described('Which command, for a terminal or a browser.', text),
    args: described('The arguments of the call.', record(jsonValue)),
    expect: described(
      'Whether the arguments, the guards and the scope should accept the call. No policy is asked.',
      choice(['accept', 'refuse']),
    ),
  },
  { required: ['expect'] },
);

const SECTIONS = {
  tool: described("The tool's name, its risk and its bounds.", tool),
  args: described('The arguments, by name.', record(argumentShape)),
  command: described('Runs a program. No shell is involved.', commandShape),
  http: described('Sends one HTTP request.', httpShape),
  mcp: described('Calls a tool of an upstream MCP server.', mcpShape),
  session: described('Holds a conversation with a program on a terminal.', sessionShape),
  browser: described('Drives Chromium, within a scope.', browserShape),
  output: described('How output is parsed, checked and shown.', output),
  filesystem: described('Grants under a sandbox: paths in the workspace, or placeholders.', filesystemShape),
  examples: described('Calls that `symbi tools validate` checks.', list(example)),
};

/** A section that an executor reads by itself. */
export interface AddedSection<Settings = unknown> {
  readonly section: string;
  readonly shape: Shape<Settings>;
  /** It starts no program: it opens files itself, keeps to what no grant opens, and gives their bytes as they are. */
  readonly opensFiles?: true;
}

export type ManifestData = TableOf<typeof SECTIONS>;

export function manifestShape(added: readonly AddedSection[]): Shape<ManifestData & Record<string, unknown>> {
  const further = Object.fromEntries(added.map(({ section, shape }) => [section, shape]));
  return table({ ...SECTIONS, ...further }, { required: ['tool'] });
}
