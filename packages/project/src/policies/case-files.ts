import {
  choice,
  described,
  integer,
  jsonValue,
  list,
  number,
  readToml,
  record,
  refined,
  table,
  text,
} from '@toolclad/config';
import type { Shape } from '@toolclad/config';
import type { JsonValue } from '@toolclad/contract/internal';
import type { Verdict } from '@toolclad/pipeline';
import { moment } from '@toolclad/scope/internal';
import { ENTRY_POINTS, filesBelow } from '../files/discovery.ts';
import type { EntryPoint } from '../files/discovery.ts';
import type { FileSet } from '../files/file-set.ts';

export const TEST_SUFFIX = '.test.toml';

/** A `[[case]]` as it is written. In a file without errors, nothing that is required is absent. */
export interface WrittenCase {
  readonly name?: string;
  readonly tool?: string;
  readonly args?: ReadonlyMap<string, JsonValue | undefined>;
  readonly cleared?: readonly string[];
  readonly agent?: string;
  readonly phase?: string;
  readonly claims?: ReadonlyMap<string, JsonValue | undefined>;
  readonly entry_point?: EntryPoint;
  readonly now?: number;
  readonly history?: {
    readonly labels?: readonly string[];
    readonly called?: readonly string[];
    readonly count?: number;
    readonly total?: ReadonlyMap<string, number | undefined>;
    readonly facts?: ReadonlyMap<string, readonly JsonValue[] | undefined>;
  };
  readonly expect?: Verdict;
}

export interface PolicyCase extends WrittenCase {
  readonly file: string;
  /** Its place among the cases of its file. */
  readonly index: number;
  readonly entry_point: EntryPoint;
}

/** Made on demand, as no other command needs it. */
export function testFileShape(): Shape<{ readonly case?: readonly WrittenCase[] }> {
  const sum = refined(number, (value, place) =>
    value >= 0
      ? value
      : place.error('invalid_value', `${place.name} cannot be negative`, 'A negative value counts as zero. Write 0.'),
  );
  const history = table({
    labels: described('The labels of all that the agent has been shown.', list(text)),
    called: described('The tools that have succeeded.', list(text)),
    count: described("This tool's earlier calls.", integer({ minimum: 0 })),
    total: described("By argument, the sum over the earlier calls. The case's own value is added.", record(sum)),
    facts: described('By fact, the values that the agent has seen under it.', record(list(jsonValue))),
  });
  const fields = {
    name: described('What the report calls the case.', text),
    tool: described('The tool that is called.', text),
    args: described(
      'The arguments, as an agent would send them. A path need not exist, but a credential_file and a file to upload must.',
      record(jsonValue),
    ),
    cleared: described('The names of the arguments that are null, which TOML cannot write.', list(text)),
    agent: described('Who calls, with its configured context. Default: the agent "default".', text),
    phase: described('What policies see as context.phase, over the configured one.', text),
    claims: described("The claims of the agent's JWT. Default: none.", record(jsonValue)),
    entry_point: described(
      "Whose policies apply. Default: the one that the file's folder names, as in policies/mcp/, or else run.",
      choice(ENTRY_POINTS),
    ),
    now: described('The time of the call, such as 2026-03-02T09:00:00+01:00. Default: the present.', moment('start')),
    history: described('What came before the call. Default: nothing.', history),
    expect: described(
      "The verdict. A refusal by the scope or by the agent's file is deny too.",
      choice(['allow', 'deny', 'approval']),
    ),
  };
  return table({
    case: described(
      'A call, and the verdict that it should get.',
      list(table(fields, { required: ['name', 'tool', 'expect'] })),
    ),
  });
}

/** The cases of every test file that has no errors. All findings go to the file set. */
export function readPolicyCases(files: FileSet): PolicyCase[] {
  const shape = testFileShape();
  const paths = filesBelow(files.dir, 'policies').filter((path) => /\.toml(\.txt)?$/i.test(path));
  return paths.flatMap((file) => {
    if (!file.endsWith(TEST_SUFFIX)) {
      const message = `this file is not run, because its name does not end in ${TEST_SUFFIX}`;
      files.warnOfFile(file, { code: 'policy_test_not_loaded', message, hint: 'Rename it if it holds tests.' });
      return [];
    }
    const cases = files.load(file, (source) =>
      readToml(source, shape, (data, root) =>
        data.case?.length || root.failed
          ? data.case
          : root.error('policy_tests_missing', 'this file has no case', 'Add a [[case]] with name, tool and expect.'),
      ),
    );
    const entry_point = ENTRY_POINTS.find((name) => file.startsWith(`policies/${name}/`)) ?? 'run';
    return (cases ?? []).map((written, index) => ({ entry_point, ...written, file, index }));
  });
}
