import { existsSync, readdirSync } from 'node:fs';

const TESTS = ['src/**/*.test.ts', 'test/**/*.ts'];
const isPublic = (name) => existsSync(`packages/${name}/api.md`);

export default {
  include: ['files', 'exports', 'types', 'dependencies'],
  includeEntryExports: true,
  workspaces: {
    '.': { entry: ['scripts/*/{main,pack}.ts', 'scripts/*.{js,d.ts}'], project: ['scripts/**'] },
    e2e: {
      entry: ['**/*.{ts,js,cjs,mjs}'],
      includeEntryExports: false,
      ignoreDependencies: [/^@modelcontextprotocol/, '@anthropic-ai/sdk'],
    },
    'packages/*': { entry: ['src/{index,internal,reader-process}.ts', ...TESTS] },
    'apps/*': { entry: ['src/{index,main,load}.ts', 'pages/main.tsx', 'bundle.ts', ...TESTS] },
  },
  // The bundle loads these at run time, and scripts/circles runs the last.
  ignoreDependencies: ['@cedar-policy/cedar-wasm', '@node-rs/argon2', 'node-pty', 'dpdm'],
  // A type that only a public entry passes on has the tag @public. What these export is for users,
  // for Nx, or for the program that starts a bundle.
  ignoreIssues: Object.fromEntries(
    [
      ...readdirSync('packages')
        .filter(isPublic)
        .map((name) => `packages/${name}/src/index.ts`),
      'apps/*/src/{main,load}.ts',
      'scripts/nx-targets.js',
    ].map((path) => [path, ['exports', 'types']]),
  ),
};
