import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { systemCodeOf, ToolCladError } from '@toolclad/contract/internal';
import type { ProjectFlags } from './project-flags.ts';

/** Where new files go: the project or, if there is none yet, the current directory. */
export async function scaffoldDir({ project }: ProjectFlags): Promise<string> {
  const { findProject } = await import('@toolclad/project');
  const dir = project ?? findProject(process.cwd()) ?? process.cwd();
  if (existsSync(dir)) return dir;
  throw new ToolCladError({
    code: 'project_not_found',
    message: `${dir} is not a directory`,
    hint: 'Check --project, or make one with `symbi init`.',
  });
}

/** The text of a file under the package's `templates/`. */
export function template(name: string): string {
  return readFileSync(new URL(`../templates/${name}`, import.meta.url), 'utf8');
}

export function templatesIn(folder: string): string[] {
  return readdirSync(new URL(`../templates/${folder}`, import.meta.url)).sort();
}

/** Writes a new file, and says whether it did. A file that is already there is never touched. */
export function writeNew(path: string, text: string): boolean {
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(path, text, { flag: 'wx' });
    return true;
  } catch (error) {
    if (systemCodeOf(error) === 'EEXIST') return false;
    throw error;
  }
}
