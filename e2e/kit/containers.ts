import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findProgram } from '@toolclad/sandbox';

export const IMAGE = 'localhost/tools:1';

const PROGRAMS = 'sh cat chmod curl env git grep head id ln ls mkdir mv perl rm seq setsid sleep stty touch true'.split(
  ' ',
);

/** A podman with settings and storage of its own, which has an image of some of this machine's programs. */
export class Podman {
  /** What makes a `podman` this one, and keeps a `docker` from the machine's daemon. */
  readonly env: Record<string, string>;
  readonly digest: string;
  readonly #dir = realpathSync(mkdtempSync(join(tmpdir(), 'podman-')));

  constructor() {
    const dir = this.#dir;
    this.env = {
      CONTAINERS_CONF: join(dir, 'containers.conf'),
      CONTAINERS_STORAGE_CONF: join(dir, 'storage.conf'),
      DOCKER_HOST: `unix://${dir}/no-daemon`,
    };
    // These need neither systemd nor overlayfs, nor the right to raise a limit.
    const settings = `[containers]\ndefault_ulimits = ["nofile=1024:1024", "nproc=1024:1024"]
[engine]\ncgroup_manager = "cgroupfs"\nevents_logger = "none"\nruntime = "runc"\ntmp_dir = "${dir}/tmp"\nlock_type = "file"`;
    writeFileSync(join(dir, 'containers.conf'), settings);
    writeFileSync(
      join(dir, 'storage.conf'),
      `[storage]\ndriver = "vfs"\ngraphroot = "${dir}/graph"\nrunroot = "${dir}/run"`,
    );
    this.digest = this.build(IMAGE, PROGRAMS);
  }

  run(...args: string[]): string {
    return execFileSync('podman', args, {
      env: { ...process.env, ...this.env },
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim();
  }

  /** Gives the digest of an image with these programs in `/bin`, their libraries, and its own name in `/etc/image`. */
  build(name: string, programs: readonly string[]): string {
    const root = join(this.#dir, name.replace(/\W/g, '-'));
    const paths = programs.map((program) => findProgram(`/usr/bin/${program}`, '/') ?? program);
    const libraries = new Set(execFileSync('ldd', paths, { encoding: 'utf8' }).match(/\/\S+(?= \(0x)/g));
    for (const [at, path] of paths.entries()) cpSync(realpathSync(path), join(root, 'bin', programs[at] ?? ''));
    for (const library of libraries) cpSync(realpathSync(library), join(root, library));
    mkdirSync(join(root, 'etc'), { recursive: true });
    writeFileSync(join(root, 'etc/image'), `${name}\n`);
    execFileSync('tar', ['-C', root, '-cf', `${root}.tar`, '.']);
    return this.run(
      'import',
      '--quiet',
      '--change',
      'ENV=PATH=/bin',
      '--change',
      'ENV=FROM_IMAGE=yes',
      `${root}.tar`,
      name,
    );
  }

  remove(): void {
    this.run('rm', '--all', '--force');
    rmSync(this.#dir, { recursive: true, force: true });
  }

  /** The ids of all, running or not. */
  containers(): string[] {
    return this.run('ps', '--all', '--quiet').split('\n').filter(Boolean);
  }
}
