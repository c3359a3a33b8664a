import { document as tomlOf, section } from '@toolclad/config';
import { objectIn, quoted, ToolCladError } from '@toolclad/contract/internal';
import { MOST_CAPABILITIES } from '@toolclad/outbound/internal';
import { previewProject, SETTINGS_FILE } from '@toolclad/project';
import { snakeCase } from '../draft.ts';
import { listIn, orSkipped, textIn } from '../loose.ts';
import { existingManifests, placed } from '../project/files.ts';
import type { ExistingManifests } from '../project/files.ts';
import { keep } from '../project/keep.ts';
import { appending, readSettings } from '../project/settings.ts';
import type { ImportedTool, ImportReport, ProfileReport } from '../report.ts';
import { documentedServer, givenServer } from './access.ts';
import { adviceOn } from './advice.ts';
import { Credentials } from './credentials.ts';
import { readDocument } from './document.ts';
import { checkClientOptions } from './oauth.ts';
import { operationsOf, selected } from './operations.ts';
import type { Filter, Operation } from './operations.ts';
import { Placement, routeOf } from './placement.ts';
import { requireScheme, schemesOf, securityOf } from './security.ts';
import type { Security, SecurityOptions } from './security.ts';
import { toolFor } from './tool.ts';
import type { HttpTool } from './tool.ts';

const MOST_TAGS_SHOWN = 20;

export interface OpenApiOptions extends Filter, Omit<SecurityOptions, 'brokered'> {
  /** In place of the document's servers, path included. */
  readonly baseUrl?: string;
  /** All that the name in `baseUrl` may resolve to. */
  readonly addresses?: readonly string[];
  /** Stands before the name of each tool. */
  readonly prefix?: string;
  /** Writes tools that need no `[outbound]` profile. */
  readonly noProfile?: boolean;
  /** What `symbiont.toml` starts with, if the import makes the project. */
  readonly newSettings?: string;
  /** Writes nothing. */
  readonly dryRun?: boolean;
}

interface Drafted {
  readonly operation: Operation;
  readonly tool: HttpTool;
  readonly place: ImportedTool;
  readonly security: Security;
  /** Whether its manifest or its capability is written now. */
  readonly isNew: boolean;
}

/** Writes a manifest for each operation of a document, and adds what they need to `symbiont.toml`. Nothing is fetched. */
export async function importOpenApi(
  file: string,
  project: string,
  options: OpenApiOptions = {},
): Promise<ImportReport> {
  const document = await readDocument(file);
  const { operations: all, skipped: unlisted } = operationsOf(document, options.prefix);
  const operations = selected(all, options);
  requireScheme(document, options.security);
  checkClientOptions(options);
  const given = options.baseUrl === undefined ? undefined : givenServer(options.baseUrl, options.addresses);

  const [settings, manifests] = [readSettings(project), existingManifests(project)];
  const hasProfile = settings.data.outbound !== undefined;
  if (hasProfile && options.noProfile) throw profileInTheWay();
  const stranded = hasProfile || options.noProfile ? [] : toolsWithoutCapability(manifests);
  const brokered = !options.noProfile && stranded.length === 0;
  const capabilities = objectIn(objectIn(settings.data.outbound).capabilities);
  const api = snakeCase(options.prefix ?? textIn(objectIn(document.info).title).slice(0, 32)) || 'api';
  const credentials = new Credentials(api, settings, manifests, { ...options, brokered });
  const { otherNames } = await previewProject(project);
  const placement = new Placement({ project, manifests, capabilities, otherNames, api, document }, all);
  const warnings: string[] = [];

  function draft(operation: Operation): Drafted {
    const server = given ?? documentedServer(operation, document);
    const security = securityOf(operation, document, server, { ...options, brokered });
    const needs = security.needs.map((need) => ({ ...need, name: credentials.nameFor(need, server.origin) }));
    const tool = placement.place(operation, (name) =>
      toolFor({ ...operation, name }, { server, credentials: needs, brokered }, document),
    );
    const place = placed(tool, project, manifests);
    const kept = objectIn(manifests.get(tool.name)?.data.http);
    const hasSameRoute = place.status === 'created' || routeOf(textIn(kept.url)) === routeOf(tool.url);
    // A manifest may be there without its capability, and then the project does not start until it has one.
    const isWanted = place.status === 'created' || (brokered && kept.capability === tool.name && hasSameRoute);
    const isNew = isWanted && !Object.hasOwn(capabilities, tool.name);
    if (isNew) for (const need of needs) credentials.use(need.name, need);

    const misfits = place.status === 'created' ? placement.misfits(tool) : [];
    if (misfits.length > 0)
      warnings.push(
        `The capability ${tool.name} was there, and differs in ${misfits.join(' and ')}. To renew it, delete it and import again.`,
      );
    if (!hasSameRoute)
      warnings.push(`${tool.name} was there, and calls another URL. To have both, import with --prefix.`);
    if (place.status === 'created' && tool.name !== operation.name)
      warnings.push(`${operation.name} is taken, so ${operation.source} is ${tool.name}.`);
    return { operation, tool, place, security, isNew };
  }

  const skipped = operations.length === all.length ? unlisted : [];
  const drafted = operations.flatMap((operation) => orSkipped(operation.source, skipped, () => draft(operation)) ?? []);
  const fresh = drafted.filter(({ isNew }) => isNew);
  if (brokered) requireRoom(fresh, Object.keys(capabilities).length);

  const added = credentials.finish();
  const tables = [
    ...(!settings.bytes && fresh.length > 0 && options.newSettings ? [options.newSettings.trimEnd()] : []),
    ...(brokered && !hasProfile && fresh.length > 0
      ? [section(['outbound'], { schema_version: 1, tenant: 'default', workspace: api })]
      : []),
    ...added.tables,
    ...fresh.flatMap(({ tool: { name, capability } }) =>
      capability ? section(['outbound', 'capabilities', name], capability) : [],
    ),
  ];
  const profile: ProfileReport | undefined =
    tables.length === 0
      ? undefined
      : {
          status: settings.bytes ? 'appended' : 'created',
          path: SETTINGS_FILE,
          credentials: added.credentials,
          logins: added.logins,
          text: tomlOf(tables),
        };
  const tools = drafted.map(({ place }) => place);
  await keep(project, tools, { settings: profile && appending(settings, profile.text), dryRun: options.dryRun });

  const hasSchemes = Object.keys(schemesOf(document)).length > 0;
  const news = fresh.map(({ tool: { name }, security }) => ({ name, security }));
  const anonymous = news.filter(
    ({ security }) => hasSchemes && security.needs.length === 0 && !security.needsCertificate,
  );
  const advice = adviceOn({ tools: news, credentials: added, brokered, stranded, givenServer: given, hasSchemes });
  return { tools, skipped, profile, anonymous: anonymous.map(({ name }) => name), advice: [...advice, ...warnings] };
}

/** A first profile would stop each of these. */
function toolsWithoutCapability(manifests: ExistingManifests): string[] {
  return [...manifests].filter(([, { data }]) => data.http && !objectIn(data.http).capability).map(([name]) => name);
}

function profileInTheWay(): ToolCladError {
  return new ToolCladError({
    code: 'usage',
    message: 'the project has an [outbound] profile, under which every HTTP tool needs a capability',
    hint: 'Leave out --no-profile, or import into another project.',
  });
}

function requireRoom(fresh: readonly Drafted[], used: number): void {
  if (used + fresh.length <= MOST_CAPABILITIES) return;
  const tags = fresh.flatMap(({ operation }) => listIn(operation.own.tags).map(textIn));
  const counted = [...new Set(tags)]
    .slice(0, MOST_TAGS_SHOWN)
    .map((tag) => `${quoted(tag)} has ${tags.filter((each) => each === tag).length}`);
  throw new ToolCladError({
    code: 'too_many_operations',
    message: `the profile would have ${used + fresh.length} capabilities, and it may have ${MOST_CAPABILITIES}`,
    hint: `Nothing was written. Choose operations with --tag, --operation or --method.${counted.length > 0 ? ` Of the tags, ${counted.join(', ')}.` : ''}`,
  });
}
