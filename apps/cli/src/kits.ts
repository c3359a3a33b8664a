import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Kit } from '@toolclad/project';
import { template, templatesIn } from './scaffold.ts';

/** The kits under `templates/kits/`, each with the files that show that a workspace could use it. */
export const KITS = {
  files: { summary: 'List, read, search, write, edit, move and delete files', signs: [] },
  git: { summary: 'Inspect, stage, commit, switch and restore. A push needs approval', signs: ['.git'] },
  node: { summary: "Install from your npm registry, and run package.json's scripts", signs: ['package.json'] },
  python: {
    summary: 'Make a virtual environment, install with pip, and run pytest',
    signs: ['pyproject.toml', 'requirements.txt', 'setup.py', 'setup.cfg', 'pytest.ini'],
  },
  make: { summary: "Run a Makefile's targets", signs: ['Makefile', 'makefile', 'GNUmakefile'] },
  cargo: { summary: 'Build, test, lint and format with cargo', signs: ['Cargo.toml'] },
} satisfies Record<string, { summary: string; signs: string[] }>;

export type KitName = keyof typeof KITS;
export const KIT_NAMES = Object.keys(KITS) as KitName[];

export function kitOf(name: KitName): Kit {
  const paths = templatesIn(`kits/${name}/tools`).map((file) => `tools/${file}`);
  return { name, manifests: paths.map((path) => ({ path, text: template(`kits/${name}/${path}`) })) };
}

/** None for a directory that holds no code. */
export function kitsFitting(workspace: string): KitName[] {
  const fitting = KIT_NAMES.filter((name) => KITS[name].signs.some((file) => existsSync(join(workspace, file))));
  return fitting.length > 0 ? ['files', ...fitting] : [];
}
