import { join } from 'node:path';
import { Args, Command, Flags } from '@oclif/core';
import type { ImportReport } from '@toolclad/importer';
import { jsonFlag, projectDirFrom, projectFlag, projectFrom, repeatable } from '../project-flags.ts';
import { newSettings, pathFromTop, scaffoldDir } from '../scaffold.ts';
import { listing, print, printJson, renderTable } from '../terminal.ts';

const importFlags = {
  ...projectFlag,
  ...jsonFlag,
  prefix: Flags.string({ description: 'Stands before the name of each tool.', helpValue: 'NAME' }),
  'dry-run': Flags.boolean({ description: 'Show the files, and write nothing.' }),
};

/** Prints the report. An import that yields no tool has failed. */
async function reportImport(
  report: ImportReport,
  project: string,
  flags: { json?: boolean; 'dry-run'?: boolean },
): Promise<void> {
  const dryRun = flags['dry-run'] ?? false;
  if (flags.json) printJson({ dry_run: dryRun, ...report });
  else print(renderImport(report, await pathFromTop(project, '.'), dryRun));
  if (report.tools.length === 0) process.exitCode = 1;
}

export class ToolsImportOpenApi extends Command {
  static override summary = 'Write manifests and capabilities from an OpenAPI document.';
  static override examples = ['<%= config.bin %> tools import openapi api.yaml --tag orders --method get'];
  static override args = { file: Args.string({ description: 'OpenAPI 3.0 or 3.1, in JSON or YAML.', required: true }) };
  static override flags = {
    ...importFlags,
    operation: Flags.string({ description: 'Only this operationId. Repeatable.', helpValue: 'ID', ...repeatable }),
    tag: Flags.string({ description: 'Only operations with this tag. Repeatable.', helpValue: 'TAG', ...repeatable }),
    method: Flags.string({ description: 'Only this method. Repeatable.', helpValue: 'METHOD', ...repeatable }),
    'base-url': Flags.string({ description: "In place of the document's servers, path included.", helpValue: 'URL' }),
    address: Flags.string({
      description: 'A range that an internal name in --base-url resolves to. Repeatable.',
      helpValue: 'RANGE',
      dependsOn: ['base-url'],
      ...repeatable,
    }),
    security: Flags.string({
      description: 'The security scheme to take where there is a choice.',
      helpValue: 'SCHEME',
    }),
    'client-id': Flags.string({ description: 'The id of your OAuth client.', helpValue: 'ID' }),
    'token-url': Flags.string({ description: "In place of the document's OAuth token URL.", helpValue: 'URL' }),
    grant: Flags.option({
      description: 'The OAuth grant to take where there is a choice.',
      options: ['client_credentials', 'authorization_code'] as const,
    })(),
    'no-profile': Flags.boolean({ description: 'Write tools that have no capabilities.' }),
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(ToolsImportOpenApi);
    const { importOpenApi } = await import('@toolclad/importer');
    const { placeOfNewProject, projectAt } = await import('@toolclad/project');
    const dir = await projectDirFrom({ project: await scaffoldDir(flags) });
    const existing = projectAt(dir);
    const project = existing ?? placeOfNewProject(dir);
    const report = await importOpenApi(args.file, project, {
      operations: flags.operation,
      tags: flags.tag,
      methods: flags.method,
      baseUrl: flags['base-url'],
      addresses: flags.address,
      prefix: flags.prefix,
      security: flags.security,
      clientId: flags['client-id'],
      tokenUrl: flags['token-url'],
      grant: flags.grant,
      noProfile: flags['no-profile'],
      newSettings: existing === undefined ? (await newSettings(project)).text : undefined,
      dryRun: flags['dry-run'],
    });
    await reportImport(report, project, flags);
  }
}

export class ToolsImportMcp extends Command {
  static override summary = "Write manifests that wrap an upstream MCP server's tools.";
  static override examples = ['<%= config.bin %> tools import mcp github --tool search_issues'];
  static override args = { server: Args.string({ description: 'A name under [mcp.servers].', required: true }) };
  static override flags = {
    ...importFlags,
    tool: Flags.string({ description: 'Only this tool. Repeatable.', helpValue: 'NAME', ...repeatable }),
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(ToolsImportMcp);
    const project = await projectFrom(flags);
    const { importMcp } = await import('@toolclad/importer');
    const report = await importMcp(args.server, await project.upstreamTools(args.server), project.dir, {
      tools: flags.tool,
      prefix: flags.prefix,
      taken: project.tools.map(({ name }) => name),
      dryRun: flags['dry-run'],
    });
    await reportImport(report, project.dir, flags);
  }
}

/** What an import did, and what is left for the user to do. A dry run shows the files too. */
function renderImport(
  { tools, skipped, profile, anonymous = [], advice }: ImportReport,
  folder: string,
  dryRun: boolean,
): string {
  const created = tools.filter(({ status }) => status === 'created');
  const files = dryRun ? [...created, ...(profile ? [profile] : [])] : [];
  const rows = tools.map(({ status, path, read_only: readOnly, source }) =>
    status === 'kept'
      ? ['kept', join(folder, path), 'already there', source]
      : [dryRun ? 'new' : 'created', join(folder, path), readOnly ? 'read-only' : 'needs approval', source],
  );
  const notes = created.flatMap((tool) => tool.notes.map((note) => `${tool.name}: ${note}`));
  const reasons = skipped.map(({ source, reason }) => `${source}: ${reason}`);
  const credentials = profile?.credentials.map(
    ({ variable, holds, origin }) => `${variable}: ${holds}; sent to ${origin}`,
  );
  const counts = `${created.length} ${dryRun ? 'to create' : 'created'}, ${tools.length - created.length} kept, ${skipped.length} skipped.`;
  const next = 'Review the manifests, then run `symbi policy generate --write` and `symbi tools validate`.';
  return [
    // A manifest spells out its invisible characters itself.
    ...files.map(({ path, text }) => `==> ${join(folder, path)} <==\n${text.trimEnd()}`),
    renderTable(rows),
    listing('Not expressed:', notes),
    listing('Skipped:', reasons),
    profile && !dryRun ? `${profile.status === 'created' ? 'Created' : 'Added to'} ${join(folder, profile.path)}.` : '',
    listing('These send no credential, as the document asks for none that they can send:', anonymous),
    listing('Credentials to set:', credentials),
    listing(
      'Sign in with:',
      profile?.logins.map((name) => `symbi login ${name}`),
    ),
    listing('Also:', advice),
    `${counts} ${dryRun ? 'Nothing was written.' : created.length > 0 ? next : ''}`.trimEnd(),
  ]
    .filter((block) => block !== '')
    .join('\n\n');
}
