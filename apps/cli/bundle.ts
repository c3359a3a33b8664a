import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build } from 'esbuild';
import type { BuildOptions, OutputFile, Plugin } from 'esbuild';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8')) as { dependencies: Record<string, string> };

/** Large libraries that few commands use. Each gets a file of its own, which the others never read. */
const LIBRARIES =
  /^(@anthropic-ai\/sdk|@modelcontextprotocol\/client|chrome-remote-interface|jose|openai|openid-client|pg|pino|prom-client|undici|yaml|.*\/opentelemetry\.ts)$/;
const PRELUDE = "'use strict'; const __fileUrl = require('node:url').pathToFileURL(__filename).href;";

const inputs: string[] = [];
const apart = new Map<string, string>();
const keepApart: Plugin = {
  name: 'keep-apart',
  setup(bundler) {
    for (const filter of [LIBRARIES, /\/import-module\.ts$/]) {
      bundler.onResolve({ filter }, async ({ path, kind, resolveDir, pluginData }) => {
        if (pluginData === keepApart) return undefined;
        const name = path.replace(/^\W+|\.ts$/g, '').replace('/', '-');
        apart.set(name, (await bundler.resolve(path, { kind, resolveDir, pluginData: keepApart })).path);
        return { path: `./${name}.cjs`, external: true };
      });
    }
  },
};

/** For the files that src/load.ts runs from V8's cache. */
const AS_FUNCTION: BuildOptions = {
  // A dynamic import still runs its module only when it is reached, so a command starts only what it uses.
  supported: { 'dynamic-import': false },
  banner: { js: `(function (exports, require, module, __filename, __dirname) { ${PRELUDE}` },
  footer: { js: '})' },
};

const main = await bundle({ ...AS_FUNCTION, entryPoints: ['src/main.ts'], plugins: [keepApart] });
const { 'import-module': importer = '', ...sources } = Object.fromEntries(apart);
const libraries = await bundle({ ...AS_FUNCTION, entryPoints: sources });
const others = await bundle({
  entryPoints: {
    load: 'src/load.ts',
    'import-module': importer,
    'reader-process': '../../packages/output/src/reader-process.ts',
  },
});

mkdirSync('dist', { recursive: true });
const made = [...others, ...libraries, ...main];
for (const name of readdirSync('dist')) {
  if (name !== 'console' && !made.some(({ path }) => basename(path) === name)) rmSync(`dist/${name}`, { force: true });
}
made.forEach(write);
// scripts/pack gathers the licences of these.
writeFileSync('dist/.bundled.json', JSON.stringify(inputs));

// The sandbox looks for its launcher beside the folder that its code is in.
const LAUNCHER = '../../packages/sandbox/launcher';
execFileSync(`${LAUNCHER}/prebuild`, { stdio: 'inherit' });
cpSync(LAUNCHER, 'launcher', { recursive: true });

// The runtime looks for the console's pages in the same way.
const RUNTIME = '../runtime';
execFileSync(process.execPath, ['--import', 'tsx', 'bundle.ts'], { cwd: RUNTIME, stdio: 'inherit' });
cpSync(`${RUNTIME}/dist/console`, 'dist/console', { recursive: true });

async function bundle(options: BuildOptions): Promise<OutputFile[]> {
  const { outputFiles, metafile } = await build({
    outdir: 'dist',
    outExtension: { '.js': '.cjs' },
    bundle: true,
    format: 'cjs',
    platform: 'node',
    target: 'node20',
    conditions: ['@toolclad/source'],
    // Wasm and native code cannot be bundled, and are the package's only dependencies. oclif merely probes for typescript.
    external: [...Object.keys(dependencies), 'typescript'],
    // Its default entry loads its parts in a way that a bundler cannot follow.
    alias: { 'jsonc-parser': '../../packages/config/node_modules/jsonc-parser/lib/esm/main.js' },
    define: { 'import.meta.url': '__fileUrl' },
    banner: { js: PRELUDE },
    // Names and some lines stay, for the sake of stack traces.
    minifyWhitespace: true,
    lineLimit: 400,
    logLevel: 'warning',
    ...options,
    write: false,
    metafile: true,
  });
  inputs.push(...Object.keys(metafile.inputs));
  return outputFiles;
}

/** As src/load.ts reads it: in ASCII, with its hash last. esbuild leaves other characters only in patterns and comments. */
function write({ path, text }: OutputFile): void {
  const ascii = text.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  // A command that starts during a build must not read half a file.
  writeFileSync(`${path}.draft`, `${ascii}// ${createHash('sha256').update(ascii).digest('hex').slice(0, 16)}\n`);
  renameSync(`${path}.draft`, path);
}
