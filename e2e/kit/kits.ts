import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { Scratch } from './scratch.ts';
import type { Responder } from './upstream.ts';

/** A repository with these files in its one commit, after `symbi init` and `symbi tools add`. */
export async function kitProject(kits: readonly string[], files: Record<string, string> = {}): Promise<Scratch> {
  const identity = '[user]\nname = Dev\nemail = dev@example.com\n';
  const project = new Scratch({ '.gitignore': '.env\n', '../home/.gitconfig': identity, ...files });
  project.git('init', '-b', 'main');
  for (const command of [['init'], ['tools', 'add', ...kits]]) {
    const { code, stderr } = await project.symbi(...command);
    if (code !== 0) throw new Error(stderr);
  }
  project.git('add', '.');
  project.git('commit', '-m', 'First');
  return project;
}

/** A git repository, an npm package and a wheel, as static files. */
export function publishPackages(origin: string): Responder {
  const site = new Scratch({
    'package/package.json': '{"name": "tiny", "version": "1.0.0"}',
    'package/.vscode/settings.json': '{}',
    'tiny.py': '',
    'tiny-1.0.dist-info/METADATA': 'Metadata-Version: 2.1\nName: tiny\nVersion: 1.0\n',
    'tiny-1.0.dist-info/WHEEL': 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
    'tiny-1.0.dist-info/RECORD': '',
    'simple/tiny/index.html': '<a href="/tiny-1.0-py3-none-any.whl">tiny-1.0-py3-none-any.whl</a>',
    tiny: JSON.stringify({
      name: 'tiny',
      'dist-tags': { latest: '1.0.0' },
      versions: { '1.0.0': { name: 'tiny', version: '1.0.0', dist: { tarball: `${origin}/tiny.tgz` } } },
    }),
    large: 'x'.repeat(5_000_000),
  });
  execFileSync(
    'sh',
    [
      '-ec',
      'tar czf tiny.tgz package; /usr/bin/python3 -m zipfile -c tiny-1.0-py3-none-any.whl tiny.py tiny-1.0.dist-info',
    ],
    { cwd: site.dir },
  );
  site.git('init');
  site.git('commit', '--allow-empty', '-m', 'Published');
  site.git('update-server-info');
  return ({ url }, response) => {
    const file = site.path(url.replace(/\?.*/, '').replace(/\/$/, '/index.html'));
    response.writeHead(existsSync(file) ? 200 : 404, {
      'content-type': file.endsWith('.html') ? 'text/html' : 'application/octet-stream',
    });
    response.end(existsSync(file) ? readFileSync(file) : '');
  };
}
