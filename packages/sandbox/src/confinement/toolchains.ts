import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { contains, orUndefined } from '@toolclad/contract/internal';
import { realIfPresent } from './paths.ts';

// Only what is listed here is granted, since a toolchain's folder also holds its user's tokens.

/** Beside any `bin` or `shims`. */
const PARTS = /^(s?bin|shims|lib(32|64|exec)?|include|share|pyvenv\.cfg|\w+-(\w+-)?linux-gnu)$/;

/** Further parts, by an entry that shows which toolchain the folder is. */
const LAYOUTS: Readonly<Record<string, readonly string[]>> = {
  // pyenv, rbenv and nodenv
  versions: ['versions', 'version', 'plugins', 'pyenv.d', 'rbenv.d', 'nodenv.d', 'completions'],
  // asdf and mise
  installs: ['installs', 'plugins'],
  'conda-meta': ['conda-meta', 'condabin', 'ssl', 'compiler_compat'],
  'go.env': ['go.env', 'VERSION', 'src', 'pkg'],
  // A JDK
  release: ['release', 'conf', 'jmods'],
  // Homebrew
  Cellar: ['Cellar', 'opt'],
  // Volta
  'layout.v4': ['layout.v4', 'tools'],
};

/** ~/.local/share has every application's data, keyrings included. */
const IN_LOCAL = ['lib', 'pipx', 'share/pipx', 'share/uv/python', 'share/uv/tools', 'share/mise/installs'];

/** What the programs in a directory need in order to run. */
export function toolchainOf(directory: string): string[] {
  const [home = homedir()] = realIfPresent(homedir());
  return realIfPresent(directory).flatMap((real) => {
    const packages = /^.*?\/node_modules(?=\/|$)/.exec(real)?.[0];
    if (contains(real, home)) return [];
    if (packages) return [directory, packages];
    const root = dirname(real);
    if (!/^(s?bin|shims|condabin)$/.test(basename(real)) || contains(root, home)) return [directory];
    if (root === join(home, '.local')) return [directory, ...IN_LOCAL.map((part) => join(root, part))];
    const names = orUndefined(() => readdirSync(root)) ?? [];
    const parts = [...names.filter((name) => PARTS.test(name)), ...names.flatMap((name) => layoutOf(name))];
    return [directory, ...parts.map((part) => join(root, part)), ...baseOfEnvironment(root)];
  });
}

function layoutOf(name: string): readonly string[] {
  return Object.hasOwn(LAYOUTS, name) ? (LAYOUTS[name] ?? []) : [];
}

/** A Python environment has only links to its interpreter. */
function baseOfEnvironment(root: string): string[] {
  const [python] = existsSync(join(root, 'pyvenv.cfg')) ? realIfPresent(join(root, 'bin/python')) : [];
  return python === undefined || contains(root, python) ? [] : toolchainOf(dirname(python));
}

/** Something that a program finds at `name` in its private home. */
export interface HomeEntry {
  readonly name: string;
  readonly path: string;
  /** Downloaded packages. A program with the network needs a place of its own to put those. */
  readonly offline?: boolean;
}

/** What toolchains look for in a home directory. */
export function toolchainsAtHome(): HomeEntry[] {
  const home = homedir();
  const { RUSTUP_HOME: rustup = join(home, '.rustup'), CARGO_HOME: cargo = join(home, '.cargo') } = process.env;
  const atHome = (name: string): HomeEntry => ({ name, path: join(home, name) });
  return [
    ...['toolchains', 'settings.toml'].map((part) => ({ name: `.rustup/${part}`, path: join(rustup, part) })),
    ...['registry', 'git'].map((part) => ({ name: `.cargo/${part}`, path: join(cargo, part), offline: true })),
    ...['.tool-versions', '.config/mise/config.toml']
      .map(atHome)
      .concat({ name: '.cargo/config.toml', path: join(cargo, 'config.toml') })
      .filter(({ path }) => !mayHoldCredential(path)),
    ...['.local/share/mise/installs', '.asdf/installs', '.asdf/plugins', '.volta/tools'].map(atHome),
    ...['go/pkg/mod', '.m2/repository'].map((name) => ({ ...atHome(name), offline: true })),
  ];
}

const CREDENTIAL =
  /^[^#;\n]*(\b[\w-]*(token|passw(or)?d|pass|secret|api_?key|extraheader)\s*=|:\/\/(?!git@)[^\s/]+@|password=)/im;

/** Such a file of settings stays unreadable, unless the user grants it. */
export function mayHoldCredential(path: string): boolean {
  return CREDENTIAL.test(orUndefined(() => readFileSync(path, 'latin1')) ?? '');
}
