import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isInside } from '@toolclad/contract/internal';
import type { Problem } from '@toolclad/contract/internal';
import { fixedGrantFaults, startsProgram } from '@toolclad/manifest/internal';
import { openSandbox, UNCONFINED } from '@toolclad/sandbox';
import type { Sandbox, SandboxOptions } from '@toolclad/sandbox';
import { configuredPath, followedPath, realOrAsWritten, SETTINGS_FILE } from '../files/discovery.ts';
import type { Layout } from '../layout.ts';
import { containerOptionsOf } from '../settings/container.ts';
import type { Settings } from '../settings/settings.ts';
import { locateState } from '../settings/state-dir.ts';
import { checkSandboxRequests } from '../settings/symbiont-keys.ts';
import { guardedLocations, hiddenLocations, secretLocations, surroundingsIn } from './locations.ts';

/** The project's sandbox. Whatever would make that less than it seems is reported. */
export function loadSandbox(layout: Layout): Sandbox {
  const { files, settings, workspace } = layout;
  const { tier = 'landlock', read = [] } = settings.sandbox ?? {};
  const asked = openSandbox(tier, {
    read: read.map((path) => configuredPath(files.dir, path)),
    workspace,
    uplink: layout.uplink,
    cacheDir: join(locateState(files.dir, settings), 'cache'),
    limits: limitsOf(settings),
    container: containerOptionsOf(settings.sandbox?.docker, files.dir),
    guarded: () => guardedLocations(layout),
  });
  const sandbox = availableOf(asked, layout);
  checkSandboxRequests(files, sandbox.tier, settings.security?.default_sandbox_tier);
  checkHidden(layout, asked);
  checkDetours(layout, 'hide', workspace);
  checkDetours(layout, 'read', files.dir);
  if (asked.hasImages) checkVolumes(layout);
  else checkUnusedImages(layout, asked);
  if (asked.confines) checkGrants(layout, asked);
  return sandbox;
}

export function limitsOf({ sandbox: { memory_mb, processes } = {} }: Settings): SandboxOptions['limits'] {
  return { memory_mb, processes };
}

/** A host with no sandbox refuses each call that starts a program, so the project's other tools still work there. */
function availableOf(asked: Sandbox, { files, settings }: Layout): Sandbox {
  // Whoever names a container's tier never gets the host in its place.
  const mayGiveWay = asked.tier === 'landlock' && settings.sandbox?.required === false;
  const unavailable = asked.confines && !mayGiveWay ? undefined : asked.whyUnavailable();
  if (!unavailable) return asked;
  if (!asked.confines) return files.error(SETTINGS_FILE, ['sandbox', 'tier'], unavailable) ?? asked;
  files.warn(SETTINGS_FILE, ['sandbox', 'required'], {
    code: 'unconfined',
    message: `tools run unconfined, with all your rights, since ${unavailable.message}`,
    hint: '`symbi doctor` says how to get a sandbox.',
  });
  return { ...UNCONFINED, standsIn: unavailable };
}

function checkHidden(layout: Layout, { confines }: Sandbox): void {
  const { files, settings, workspace } = layout;
  const written = settings.sandbox?.hide ?? [];
  hiddenLocations(layout).forEach((path, index) => {
    const refuse = (message: string, hint: string): void =>
      files.error(SETTINGS_FILE, ['sandbox', 'hide', index], { code: 'invalid_value', message, hint });
    if (/[*?]/.test(written[index] ?? '')) refuse('a hidden path is no pattern', 'List each file, or their directory.');
    else if (isInside(workspace, realOrAsWritten(path)))
      refuse('this would hide the whole workspace', 'Name a file or a directory inside it.');
  });
  if (confines || written.length === 0) return;
  files.warn(SETTINGS_FILE, ['sandbox', 'hide'], {
    code: 'no_effect',
    message: 'with no sandbox, a program can still read these paths. Only an argument that names one is refused',
    hint: 'Remove tier = "none", or move the files out of your reach.',
  });
}

/** A setting cancels `link/..` as text, where a program follows the link, so the two would mean different places. */
function checkDetours({ files, settings }: Layout, key: 'hide' | 'read', base: string): void {
  settings.sandbox?.[key]?.forEach((written, index) => {
    const followed = followedPath(base, written);
    if (followed === realOrAsWritten(configuredPath(base, written))) return;
    files.error(SETTINGS_FILE, ['sandbox', key, index], {
      code: 'invalid_value',
      message: `this path has .. after a link, and leads a program to ${followed}`,
      hint: 'Write the path without "..".',
    });
  });
}

function checkVolumes({ files, settings, workspace }: Layout): void {
  containerOptionsOf(settings.sandbox?.docker, files.dir).volumes?.forEach(({ host }, index) => {
    if (existsSync(host) && (isInside(workspace, host) || isInside(host, workspace))) return;
    files.warn(SETTINGS_FILE, ['sandbox', 'docker', 'volumes', index], {
      code: 'no_effect',
      message: `${host} ${existsSync(host) ? 'is outside the workspace' : 'does not exist'}, and a volume grants nothing by itself`,
      hint: 'Name a part of the workspace. What lies outside it must also be in read under [sandbox].',
    });
  });
}

/** With no tier chosen, `[sandbox.docker]` reads as a wish for one, and the default must not stand in for that. */
function checkUnusedImages({ files, settings: { sandbox }, manifests }: Layout, { tier }: Sandbox): void {
  const hint = 'Set tier = "docker" or "gvisor" under [sandbox] in symbiont.toml, or remove it.';
  const unused = (what: string): Problem => ({
    code: 'no_effect',
    message: `${what} does nothing in the tier ${tier}`,
    hint,
  });
  if (sandbox?.docker && sandbox.tier) files.warn(SETTINGS_FILE, ['sandbox', 'docker'], unused('[sandbox.docker]'));
  else if (sandbox?.docker)
    files.error(SETTINGS_FILE, ['sandbox', 'docker'], {
      code: 'sandbox_unsatisfied',
      message: '[sandbox.docker] asks for a container, and no tier is chosen',
      hint,
    });
  for (const { manifest, source } of manifests)
    if (manifest.access.image) files.warn(source.path, ['tool', 'image'], unused('image'));
}

function checkGrants(layout: Layout, sandbox: Sandbox): void {
  const { files, settings, manifests } = layout;
  const closed = [...secretLocations(layout), ...hiddenLocations(layout).map(realOrAsWritten)];
  settings.sandbox?.read?.forEach((written, index) => {
    const path = realOrAsWritten(configuredPath(files.dir, written));
    const exposed = isInside('/proc', path)
      ? '/proc'
      : [...closed, '/proc'].find((location) => isInside(path, location));
    if (!exposed) return;
    files.error(SETTINGS_FILE, ['sandbox', 'read', index], {
      code: 'grant_refused',
      message: `this grant would expose ${exposed}`,
      hint: 'Grant narrower paths.',
    });
  });
  const surroundingsOf = surroundingsIn(layout, sandbox);
  for (const { manifest, source } of manifests) {
    const faults = startsProgram(manifest) ? fixedGrantFaults(manifest, surroundingsOf(manifest)) : [];
    for (const [key, problem] of faults) files.error(source.path, ['filesystem', key], problem);
  }
}

/** Whether the default tier works on this host. */
export function hostHasSandbox(): boolean {
  return openSandbox('landlock').whyUnavailable() === undefined;
}
