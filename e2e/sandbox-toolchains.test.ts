import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { namesIn, onHost, printedBy, scriptProject, trying } from './kit/hosts.ts';
import { copyNode } from './kit/node-copy.ts';
import { manifest, PERMIT_ALL, REPOSITORY, Scratch } from './kit/scratch.ts';
import { handOver, USERS } from './kit/unprivileged.ts';

const VITEST = join(REPOSITORY, '.cache/peers/vitest/node_modules');
const WRITES = { grants: 'write = ["."]', tool: 'timeout_seconds = 100' };
const EITHER = ['both mechanisms', 'no Landlock', 'no namespaces'];
const HIDDEN = { 'symbiont.toml': '[sandbox]\nhide = [".env", "secrets/"]', '.env': 'A=1', 'secrets/key': '' };
const SLOW_MS = 120_000;

/** As nvm lays it out, with npm beside it. */
function installNode(project) {
  const prefix = join(project.env.HOME, '.nvm/versions/node/v0');
  const npm = execFileSync('sh', ['-c', 'realpath "$(dirname "$(realpath "$(command -v npm)")")/.."'], {
    encoding: 'utf8',
  });
  copyNode(prefix);
  mkdirSync(join(prefix, 'lib/node_modules'));
  execFileSync('cp', ['-r', npm.trim(), join(prefix, 'lib/node_modules/npm')]);
  execFileSync('ln', ['-s', '../lib/node_modules/npm/bin/npm-cli.js', join(prefix, 'bin/npm')]);
  project.env.PATH = `${prefix}/bin:${project.env.PATH}`;
  return prefix;
}

describeNeeding(
  ['cc', 'make', 'git', 'npm', 'pytest-3', '/usr/bin/cargo', `${VITEST}/.bin/vitest`],
  'with no settings',
  () => {
    describe.each(USERS)('as %s,', (user) => {
      test(
        'npm test starts a server on loopback, with a Node.js from the home directory',
        async () => {
          const project = scriptProject('command -v node; npm test --silent', {
            tool: WRITES.tool,
            files: {
              'package.json': '{"scripts": {"test": "node server.test.js"}}',
              'server.test.js': `const server = require('http').createServer((_, answer) => answer.end('served'));
            server.listen(0, 'localhost', async () => {
              console.log(await (await fetch('http://localhost:' + server.address().port)).text());
              process.exit();
            });`,
            },
          });
          const prefix = installNode(project);
          expect(await printedBy(project, user)).toBe(`${prefix}/bin/node\nserved\n`);
        },
        SLOW_MS,
      );

      test.each(['both mechanisms', 'no namespaces'])(
        'vitest passes on a host with %s',
        async (host) => {
          const project = scriptProject('node_modules/.bin/vitest run', {
            ...WRITES,
            files: {
              'package.json': '{"type": "module"}',
              ...(host === 'both mechanisms' && HIDDEN),
              'a.test.js': `import { expect, test } from 'vitest'; test('a', () => expect(process.memoryUsage().rss).toBeGreaterThan(0));`,
            },
          });
          execFileSync('cp', ['-a', VITEST, project.path('node_modules')]);
          installNode(project);
          onHost(project, host);
          expect(await printedBy(project, user)).toMatch(/Tests +1 passed/);
        },
        SLOW_MS,
      );

      test.each(EITHER)(
        'pytest runs multiprocessing, and make runs gcc, on a host with %s',
        async (host) => {
          const project = scriptProject(
            'pytest-3 -q && make -s -j2 && ./hello && sh -c "grep ^Name /proc/self/status"',
            {
              ...WRITES,
              files: {
                ...(host !== 'no namespaces' && HIDDEN),
                'test_pool.py': `import multiprocessing as m\ndef test_pool(tmp_path):\n  with m.Lock(), m.Pool(2) as pool: assert pool.map(abs, [-1, -2]) == [1, 2]\n`,
                Makefile: 'hello: hello.o\n',
                'hello.c': '#include <stdio.h>\nint main(void) { return puts("hello") < 0; }\n',
              },
            },
          );
          onHost(project, host);
          expect(await printedBy(project, user)).toMatch(/1 passed.*\nhello\nName:\tgrep\n$/);
        },
        SLOW_MS,
      );

      test.each(EITHER)(
        'cargo builds offline on a host with %s',
        async (host) => {
          const project = scriptProject('cargo build --offline -q && target/debug/hello', {
            ...WRITES,
            files: {
              'Cargo.toml': '[package]\nname = "hello"\nversion = "0.1.0"\nedition = "2021"\n',
              'build.rs': 'fn main() { println!("cargo:rustc-env=WORD=built"); }',
              'src/main.rs': 'fn main() { println!(env!("WORD")); }',
            },
          });
          // Where the tests' own user has rustup, that is the one on PATH.
          if (user !== 'nobody') project.env.RUSTUP_HOME = process.env.RUSTUP_HOME ?? join(homedir(), '.rustup');
          onHost(project, host);
          expect(await printedBy(project, user)).toBe('built\n');
        },
        SLOW_MS,
      );

      test.each(EITHER)("git commits in a linked worktree, in the user's name, on a host with %s", async (host) => {
        const script =
          'git add new && git commit -qm Second && git status --short --branch -uno; ! cat ../main/private 2>/dev/null';
        const project = scriptProject(script, { grants: 'write = [".git"]', files: { new: '' } });
        const main = join(project.root, 'main');
        project.git('init', main);
        project.git('-C', main, 'commit', '--allow-empty', '-m', 'First');
        project.git('-C', main, 'worktree', 'add', '-b', 'side', '../linked');
        execFileSync('mv', [join(project.root, 'linked/.git'), project.dir]);
        project.git('worktree', 'repair');
        writeFileSync(join(main, 'private'), 'not of this worktree');
        writeFileSync(join(project.env.HOME, '.gitconfig'), '[include]\npath = ~/.identity\n');
        writeFileSync(join(project.env.HOME, '.identity'), '[user]\nname = From Config\nemail = a@example.com\n');
        onHost(project, host);
        expect(await printedBy(project, user)).toBe('## side\n');
        handOver(project, user);
        expect(readFileSync(join(main, '.git/logs/refs/heads/side'), 'utf8')).toMatch(/From Config.*commit: Second/);
      });

      test('a program has terminals, /tmp and Unix sockets of its own, and finds nothing above its workspace', async () => {
        const project = scriptProject('/usr/bin/python3 own.py', {
          files: {
            '../package.json': '{}',
            'own.py': `import os, pty, socket
pty.spawn(['sh', '-c', 'test -t 0 && echo terminal > /dev/tty'])
server = socket.socket(socket.AF_UNIX); server.bind('/tmp/own.sock'); server.listen()
socket.socket(socket.AF_UNIX).connect('/tmp/own.sock')
try: open('../package.json')
except FileNotFoundError: print('nothing above', os.listdir('/dev/shm'), [p for p in os.listdir('/proc') if p.isdigit()][:2])`,
          },
        });
        expect(await printedBy(project, user)).toBe("terminal\r\nnothing above [] ['1', '2']\n");
      });

      test.each(EITHER)('credentials beside a toolchain stay unreadable on a host with %s', async (host) => {
        const project = scriptProject('');
        const home = project.env.HOME;
        const credentials = [
          '.cargo/credentials.toml',
          '.cargo/config.toml',
          '.npmrc',
          'conda/.condarc',
          '.local/share/keyrings/login',
          '.gitconfig',
          'notes',
        ];
        const attempts = Object.fromEntries(credentials.map((file) => [file, `cat ${home}/${file}`]));
        const directories = ['.cargo/bin', 'conda/bin', '.local/bin', 'bin'];
        project.write({
          ...Object.fromEntries(credentials.map((file) => [`../home/${file}`, 'token = "x"\n'])),
          ...Object.fromEntries(directories.map((dir, index) => [`../home/${dir}/tool${index}`, '#!/bin/sh\n'])),
          '../home/conda/lib/part': 'library\n',
          'run.sh': `tool0 && tool1 && tool2 && tool3 && cat ${home}/conda/lib/part\n${trying(attempts)}`,
        });
        project.env.PATH += `:${home}${directories.map((dir) => `:${home}/${dir}`).join('')}`;
        onHost(project, host);
        expect(await printedBy(project, user)).toBe('library\n');
        project.write({ 'symbiont.toml': '[sandbox]\ntier = "none"' });
        expect(await printedBy(project, user)).toBe(`library\n${namesIn(attempts)}`);
      });

      test.each(EITHER)('cache = true gives one tool a home that lasts, on a host with %s', async (host) => {
        const count = ['sh', '-c', 'echo x >> ~/calls; wc -l < ~/calls'];
        const caching = { rest: '[filesystem]\ncache = true' };
        const project = new Scratch({
          ...PERMIT_ALL,
          ...manifest('a', count, caching),
          ...manifest('b', count, caching),
          ...manifest('c', count),
        });
        onHost(project, host);
        handOver(project, user);
        const counts = [];
        for (const tool of 'aabcc') counts.push(Number((await project.run(tool)).json.results.raw_output));
        expect(counts).toEqual([1, 2, 1, 1, 1]);
      });
    });
  },
);
