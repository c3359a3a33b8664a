import { requestShape } from '../../packages/cedar-gate/src/check/shape.ts';
import type { Shape } from '../../packages/cedar-gate/src/check/shape.ts';
import { compileManifest, definitionsOf } from '../../packages/manifest/src/manifest.ts';

const TOOL = '[tool]\nname = "t"\ndescription = "A sample."\n';
const ARGUMENT = '[args.NAME]\ntype = "number"\n';
/** A tool of each kind, with all that gives a request further attributes. */
const SAMPLES = {
  command: `${TOOL}${ARGUMENT}[command]\nexec = ["true", "{NAME}"]`,
  HTTP: `${TOOL}${ARGUMENT}[args.file]\ntype = "path"\nrequired = true
    [http]\ncapability = "c"\nmethod = "POST"\nurl = "https://example.com/"\nmultipart = { file = "{file}", n = "{NAME}" }`,
  session: `${TOOL}[session]\nstartup_command = "sh"\nready_pattern = ">"\n[session.commands.c]\ndescription = "A line."\npattern = "a"`,
  browser: `${TOOL}[browser.scope]\nallowed_domains = ["example.com"]\n[browser.commands.submit_form]\n[browser.commands.upload_file]`,
};

/** The names, the types and the kinds of tool come from the code that checks policies. Each needs its line here. */
const MEANINGS: Readonly<Record<string, string>> = {
  'principal.capabilities': "The labels in the [agent's file](agents.md).",
  'principal.claims': 'The claims that `[runtime.jwt]` lists, if it lists any. Each may be absent.',
  'resource.tool_name': "The tool's name.",
  'resource.server': 'The upstream server that runs the call, or empty.',
  'resource.version': "The tool's version.",
  'resource.risk_tier': 'The risk tier of a tool that has a manifest.',
  'resource.read_only': 'Whether the tool promises to change nothing.',
  'resource.sends': 'Whether the call can tell a stranger something.',
  'resource.carries': 'The labels of what the call itself can read and send.',
  'resource.contract_hash': "The hash of the tool's declaration.",
  'resource.call_fingerprint': 'The hash of this one call.',
  'resource.command': "The command's name.",
  'resource.session_state': "The session's state before the command.",
  'resource.interaction_count': 'How many commands came before this one.',
  'resource.url_domain': "The host that the command leads to, or else the tab's.",
  'resource.page_state': 'The page before the command.',
  'resource.session_submit_count': 'How many forms the session has sent.',
  'resource.human_approved': 'The same as `context.has_human_approval`.',
  'context.phase': 'The phase, where one is set. Each other value of `[context]` stands beside it.',
  'context.has_human_approval': 'Whether a person has approved this call.',
  'context.now': 'The time of the decision.',
  'context.history.labels': 'The labels of all that the agent [has been shown](history.md).',
  'context.history.called': 'The names of the tools that have succeeded.',
  'context.history.count': "This tool's earlier calls that were dispatched, with those that failed or are in flight.",
  'context.history.total':
    'For each numeric argument that is not `sensitive`, its sum over those calls and this one. It is a Long for an `integer`, and for a `number` a decimal, rounded up to four places. A negative value counts as zero, a list as the sum of its items, and a total stops at the largest of its type.',
  'context.invocation.arguments':
    'Each argument that is given or has a default. An integer is a Long, a boolean a Bool, a list a Set, and all else a String.',
  'context.invocation.cleared': 'The names of the arguments that are `null`.',
  'context.invocation.decimals':
    'Each `number` argument as a decimal, if four places hold it exactly and it is within ±9.2e14.',
  'context.invocation.seen':
    'For each argument, the set of facts under which its exact value was seen. For a list, those that hold for every item.',
  'context.invocation.resolved.targets': "The call's targets, which may be none.",
  'context.invocation.resolved.restrictions': 'The labels that the scope puts on those targets.',
  'context.invocation.resolved.command': "A command, quoted as for a shell, or a session's line.",
  'context.invocation.resolved.http_method': 'The method of a request, or of the form that `submit_form` sends.',
  'context.invocation.resolved.http_url': 'Its URL.',
  'context.invocation.resolved.form_fields': 'The fields of that form, each as `name=value`.',
  'context.invocation.resolved.form_body': 'The body of that form.',
  'context.invocation.resolved.upload': 'The files that a call uploads.',
  'context.invocation.resolved.outbound': 'The request of a tool with an outbound capability.',
};
/** Their members are the tool's own arguments. */
const BY_ARGUMENT = /\.(total|arguments|decimals|seen)$/;

const OPENING = `# What Cedar sees

<!-- scripts/api writes this page from the shapes that \`symbi policy check\` uses. -->

A [policy](policies.md) can read these attributes. Guard with \`has\` one that only some calls have.
`;

export function cedarPage(): string {
  const identity = { principal: { type: 'Agent', id: 'a' }, context: {}, capabilities: [], claims: {} };
  const found = new Map<string, { shape: Shape; kinds: Set<string> }>();
  const visit = (shape: Shape, path: string, kind: string): void => {
    if (path in MEANINGS)
      return void found.set(path, { shape, kinds: (found.get(path)?.kinds ?? new Set<string>()).add(kind) });
    if (!shape.attributes) throw new Error(`The attribute ${path} needs a meaning, which the manual shows.`);
    for (const [name, inner] of shape.attributes) visit(inner, path ? `${path}.${name}` : name, kind);
  };
  for (const [kind, text] of Object.entries(SAMPLES)) {
    const { value, diagnostics } = compileManifest({ path: `${kind}.clad.toml`, text });
    if (!value) throw new Error(`The sample of a ${kind} tool does not load: ${diagnostics[0]?.message}`);
    for (const tool of definitionsOf(value)) visit(requestShape(tool, identity), '', kind);
  }

  const rows = Object.entries(MEANINGS).map(([path, meaning]) => {
    const { shape, kinds } = found.get(path) ?? {};
    if (!shape || !kinds) throw new Error(`No request has the attribute ${path}.`);
    const members = BY_ARGUMENT.test(path)
      ? []
      : [...(shape.attributes ?? [])].map(([name, { type }]) => `\`${name}\` (\`${type}\`)`);
    const has = members.length > 0 ? ` It has ${members.join(', ')}.` : '';
    const only =
      kinds.size < Object.keys(SAMPLES).length ? ` Only for ${new Intl.ListFormat('en-GB').format(kinds)} tools.` : '';
    return `- \`${path}\` (\`${shape.type}\`): ${meaning}${has}${only}`;
  });
  return [OPENING, ...rows].join('\n');
}
