import { choice, described, flag, integer, readToml, refined, table, text } from '@toolclad/config';
import type { KeyPath, Place, Shape, TableOf } from '@toolclad/config';
import { satisfies, TIER_SPELLINGS } from '@toolclad/sandbox';
import type { SandboxTier } from '@toolclad/sandbox';
import { OLDER_SETTINGS_FILE, SETTINGS_FILE } from '../files/discovery.ts';
import type { FileSet } from '../files/file-set.ts';

// What Symbiont's projects say in sections that we have too, and what that comes to here.

export const symbiontRuntimeKeys = {
  mode: described("Symbiont's place for the top-level mode.", choice(['production', 'prod', 'development', 'dev'])),
  hot_reload: described("Symbiont's switch for development mode. It has no effect where a mode says production.", flag),
};

export const symbiontHttpKeys = {
  enabled: described("Symbiont's switch for the service. If it is false, `symbi up` needs --listen.", flag),
  bind: described("Symbiont's place for the host of [runtime] listen.", text),
  port: described("Symbiont's place for the port of [runtime] listen.", integer({ minimum: 0, maximum: 65_535 })),
};

export const signatureMode = described(
  "Symbiont's switch. strict is require = true, and the others change nothing.",
  refined(choice(['strict', 'tofu', 'disabled', 'off']), (mode, place) => {
    if (mode === 'strict') return mode;
    const hint = 'Upstream tools are always pinned on first use, and tools/ is verified once a key is named here.';
    place.warn('no_effect', `the mode "${mode}" changes nothing`, hint);
    return mode;
  }),
);

interface Written {
  readonly mode?: 'production' | 'development';
  readonly runtime?: TableOf<typeof symbiontRuntimeKeys> & { readonly listen?: string };
  readonly http?: TableOf<typeof symbiontHttpKeys>;
}

/** Puts Symbiont's keys into effect as ours. Where a project has both, ours holds. */
export function withCounterparts<Settings extends Written>(settings: Settings, place: Place): Settings {
  const [mode, listen] = [modeOf(settings, place), listenerOf(settings, place)];
  return { ...settings, ...(mode && { mode }), ...(listen && { runtime: { ...settings.runtime, listen } }) };
}

function modeOf({ mode: own, runtime: { mode, hot_reload: reloads } = {} }: Written, place: Place): Written['mode'] {
  const isDevelopment = mode === undefined ? reloads : mode.startsWith('dev') && reloads !== false;
  const theirs = isDevelopment === undefined ? undefined : isDevelopment ? 'development' : 'production';
  if (own && theirs && own !== theirs)
    overruled(place.at('runtime', mode ? 'mode' : 'hot_reload'), 'the top-level mode');
  else if (reloads && !isDevelopment) overruled(place.at('runtime', 'hot_reload'), 'runtime.mode');
  return own ?? theirs;
}

function listenerOf({ runtime, http: { enabled, bind, port } = {} }: Written, place: Place): string | undefined {
  if (enabled === false || (bind === undefined && port === undefined)) return undefined;
  if (runtime?.listen !== undefined) return overruled(place.at('http', bind ? 'bind' : 'port'), 'runtime.listen');
  const host = bind ?? '127.0.0.1';
  if (/^(\[.*\]|[^:]*):\d+$/.test(host)) return port === undefined ? host : host.replace(/\d+$/, String(port));
  return `${/^[^[].*:/.test(host) ? `[${host}]` : host}:${port ?? 8787}`;
}

function overruled(place: Place, by: string): undefined {
  place.warn('no_effect', `${place.name} is overruled by ${by}`, 'Remove one of them.');
}

const CONTAINERS = ['docker', 'gvisor', 'firecracker'] as const;
const lenient = { onUnknown: (): void => undefined };

export const tierShape: Shape<SandboxTier> = refined(choice([...TIER_SPELLINGS.keys()]), (name) =>
  TIER_SPELLINGS.get(name),
);

/** Symbiont's `[security]`, of which only the tier concerns tools. */
export const securityShape = table(
  { default_sandbox_tier: described('The project does not start unless its own tier satisfies this one.', tierShape) },
  { onUnknown: (key, _, place) => place.warn('unknown_key', `security.${key} is ignored`, 'Nothing here reads it.') },
);

const section = table({}, lenient);
const olderSettings = table(
  {
    security: table({ default_sandbox_tier: tierShape }, lenient),
    sandbox: table(
      { tier: tierShape, default_tier: tierShape, docker: section, gvisor: section, firecracker: section },
      lenient,
    ),
  },
  lenient,
);

/** Symbiont's projects ask for a sandbox in other places too. None of them may end up with a weaker one. */
export function checkSandboxRequests(files: FileSet, selected: SandboxTier, askedInSettings?: SandboxTier): void {
  const check = (file: string, key: KeyPath, asked: SandboxTier | undefined): void => {
    if (asked === undefined || satisfies(selected, asked)) return;
    files.error(file, key, {
      code: 'sandbox_unsatisfied',
      message: `${key.join('.')} asks for the ${asked} sandbox, and the project's tier is ${selected}`,
      hint: `Nothing falls back to a weaker one. Set tier = "${asked}" under [sandbox] in ${SETTINGS_FILE}, or choose another there and remove this setting.`,
    });
  };
  check(SETTINGS_FILE, ['security', 'default_sandbox_tier'], askedInSettings);

  const older = files.loadIfPresent(OLDER_SETTINGS_FILE, (source) => readToml(source, olderSettings, (read) => read));
  if (!older) return;
  files.warnOfFile(OLDER_SETTINGS_FILE, {
    code: 'no_effect',
    message: 'this file is read only to see which sandbox it asks for',
    hint: `Move the settings that you need to ${SETTINGS_FILE}.`,
  });
  const { security, sandbox = {} } = older;
  check(OLDER_SETTINGS_FILE, ['security', 'default_sandbox_tier'], security?.default_sandbox_tier);
  for (const key of ['tier', 'default_tier'] as const) check(OLDER_SETTINGS_FILE, ['sandbox', key], sandbox[key]);
  if (sandbox.tier ?? sandbox.default_tier) return;
  for (const tier of CONTAINERS) check(OLDER_SETTINGS_FILE, ['sandbox', tier], sandbox[tier] && tier);
}
