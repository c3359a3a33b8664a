import { homedir } from 'node:os';
import { basename, isAbsolute, join, resolve } from 'node:path';
import { messageOf, realLocation, sha256, ToolCladError } from '@toolclad/contract/internal';
import { configuredPath, isPresent, realOrAsWritten } from '../files/discovery.ts';
import { settingsOf } from './settings.ts';
import type { Settings } from './settings.ts';

/** Where a project's keys and journals are. Only its settings are read, so a broken manifest cannot block an audit. */
export function stateDirOf(project: string): string {
  const { files, settings } = settingsOf(project);
  return locateState(files.dir, settings);
}

export function locateState(projectDir: string, settings: Settings = {}): string {
  if (settings.state?.dir !== undefined) return real(configuredPath(projectDir, settings.state.dir));
  if (isPresent(join(projectDir, '.symbiont'))) return real(join(projectDir, '.symbiont'));

  // Outside the workspace, so that a tool that searches it cannot come upon the signing key.
  const name = `${basename(projectDir)
    .replace(/[^\w-]/g, '_')
    .slice(0, 64)}-${sha256(projectDir).slice(-12)}`;
  return real(join(stateOfAllProjects(), name));
}

export function stateOfAllProjects(): string {
  const { XDG_STATE_HOME: home = '' } = process.env;
  return realOrAsWritten(join(isAbsolute(home) ? home : join(homedir(), '.local', 'state'), 'symbi'));
}

export function locateEvidence(stateDir: string): string {
  const { TOOLCLAD_EVIDENCE_DIR: configured } = process.env;
  return configured ? real(resolve(configured)) : join(stateDir, 'evidence');
}

function real(path: string): string {
  try {
    return realLocation(path);
  } catch (error) {
    const hint = 'Choose another place with [state] dir in symbiont.toml, or with TOOLCLAD_EVIDENCE_DIR for evidence.';
    throw new ToolCladError({ code: 'state_unavailable', message: `cannot use ${path}: ${messageOf(error)}`, hint });
  }
}
