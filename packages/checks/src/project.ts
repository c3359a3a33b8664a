import { messageOf } from '@toolclad/contract/internal';
import type { Diagnostic } from '@toolclad/contract/internal';
import { receiverOf } from '@toolclad/host/internal';
import { definitionsOf } from '@toolclad/manifest/internal';
import type { Manifest } from '@toolclad/manifest/internal';
import { databaseUrl, databaseVariable, ENTRY_POINTS, SCOPE_FILE, secretNamed, webhookOf } from '@toolclad/project';
import type { ControlFiles, EntryPoint } from '@toolclad/project';
import { counted, ok, warning } from './observation.ts';
import type { Observation } from './observation.ts';

const isAboutProgram = ({ code }: Diagnostic): boolean => code === 'program_not_found';

export function checkFiles({ files, manifests }: ControlFiles): Observation[] {
  const found = files.diagnostics.filter((diagnostic) => !isAboutProgram(diagnostic));
  const message = `${counted(files.paths.length, 'control file')}, with ${counted(manifests.length, 'tool')}`;
  return found.length ? found.map(observed) : [ok(message)];
}

export function checkPrograms({ files, sandbox }: ControlFiles): Observation[] {
  if (sandbox.hasImages) return [ok('not checked, since they come from an image')];
  const missing = files.diagnostics.filter(isAboutProgram);
  return missing.length ? missing.map(observed) : [ok('every program that the tools name is installed')];
}

export function checkPolicyCount({ policies }: ControlFiles): Observation[] {
  return (['run', 'mcp'] as const).flatMap((entryPoint): Observation[] => {
    const entries = policies.setFor(entryPoint)?.entries;
    const command = entryPoint === 'run' ? 'symbi tools run' : 'symbi mcp';
    if (!entries) return [];
    return entries.some(({ effect }) => effect === 'permit')
      ? [ok(`${counted(entries.length, 'policy', 'policies')} for ${command}`)]
      : [warning(`no policy permits anything for ${command}`, 'Run `symbi policy generate --write`.')];
  });
}

export function checkLabels(control: ControlFiles): Observation[] {
  const { policies } = control;
  if (!policies.labels.includes('untrusted')) return [];
  if (!policies.labels.includes('private')) return checkUnlabelled(control);
  const readsLabels = (entryPoint: EntryPoint): boolean =>
    policies.setFor(entryPoint)?.entries.some(({ readsHistory, text }) => readsHistory && /\blabels\b/.test(text)) ??
    true;
  const unguarded = ENTRY_POINTS.filter((entryPoint) => !readsLabels(entryPoint));
  if (unguarded.length === 0) return [];
  const message = 'an agent can see both private and untrusted results, and no policy reads those labels';
  if (unguarded.length === ENTRY_POINTS.length) return [warning(message, 'Run `symbi policy generate --write`.')];
  return [warning(`${message} for ${unguarded.join(' or ')}`, 'Move the policy that does directly into policies/.')];
}

function checkUnlabelled(control: ControlFiles): Observation[] {
  const tools = toolsWhere(control, (manifest) => definitionsOf(manifest).some(({ output }) => !output.labels));
  const message = 'an agent can see untrusted results, and no tool is labelled private, so no leak is held';
  const fix = `Under [output] in ${tools}, set labels = ["private"], or [] if strangers may see the results. Then run \`symbi policy generate --write\`.`;
  return tools ? [warning(message, fix)] : [];
}

export function checkScope(control: ControlFiles): Observation[] {
  const { scope, files } = control;
  const tools = toolsWhere(control, (manifest) => manifest.arguments.some(({ type }) => type.scopeChecked));
  if (!scope) {
    const absent = tools !== '' && !files.paths.includes(SCOPE_FILE);
    return absent
      ? [warning(`there is no scope, so the targets of ${tools} are refused`, `Create ${SCOPE_FILE}.`)]
      : [];
  }
  if (Date.now() < (scope.from ?? -Infinity))
    return [warning('the engagement has not started', `Wait, or correct start_time in ${SCOPE_FILE}.`)];
  if (Date.now() > (scope.until ?? Infinity))
    return [warning('the engagement has ended', `If it goes on, correct end_time in ${SCOPE_FILE}.`)];
  return [ok(`${scope.allowed.length} allowed, ${scope.excluded.length} excluded`)];
}

export function checkApprovals(control: ControlFiles): Observation[] {
  const tools = toolsWhere(control, (manifest) => definitionsOf(manifest).some(({ humanApproval }) => humanApproval));
  const { approval } = control.settings;
  const relays = approval?.relays ?? ['elicitation', ...(webhookOf(approval) ? ['webhook'] : [])];
  if (!tools) return [];
  if (relays.length > 0) return [ok(`calls of ${tools} wait for a person, asked by ${relays.join(' or ')}`)];
  const fix = 'List a relay under [approval], or start symbi with --approval-terminal.';
  return [warning(`calls of ${tools} need a person, and there is no relay`, fix)];
}

/** It reads the secrets, unless a store would have to be contacted. */
export async function checkWebhook(control: ControlFiles): Promise<Observation[]> {
  const webhook = webhookOf(control.settings.approval);
  if (!webhook) return [];
  const secrets = [webhook.url, webhook.secret].flatMap((written = '') => secretNamed(written) ?? []);
  if (control.secrets.areRemote([secrets.map((secret) => ({ secret }))]))
    return [ok('the webhook was not checked, since its secrets are in Vault')];
  return receiverOf(webhook, control, 'default').then(
    () => [ok('the webhook has its secret; it was not contacted')],
    (error: unknown) => [
      warning(`no notice can be sent: ${messageOf(error)}`, 'Check [approval.webhook] and the secrets that it names.'),
    ],
  );
}

function observed({ severity, file, line, column, message, hint }: Diagnostic): Observation {
  return { status: severity, message: `${file}:${line}:${column}: ${message}`, fix: hint };
}

function toolsWhere({ manifests }: ControlFiles, test: (manifest: Manifest) => boolean): string {
  return manifests.flatMap(({ manifest }) => (test(manifest) ? manifest.definition.name : [])).join(', ');
}

/** Only whether the variable is there. The database is not contacted. */
export function checkStore({ settings: { runtime } }: ControlFiles): Observation[] {
  if (runtime?.store !== 'postgres') return [];
  const variable = databaseVariable(runtime);
  if (databaseUrl(runtime)) return [ok(`${variable} is set; the database was not contacted`)];
  const fix = `Set ${variable} to the database's URL for \`symbi up\`, \`token\`, \`approvals\` and \`audit\`, and so that local runs know the unconfirmed calls of other machines.`;
  return [warning(`the store is postgres, and ${variable} is not set`, fix)];
}
