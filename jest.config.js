import { spawnSync } from 'node:child_process';
import { availableParallelism } from 'node:os';

const shared = {
  testEnvironment: 'node',
  testEnvironmentOptions: { customExportConditions: ['@toolclad/source', 'node', 'require'] },
  transform: {
    '\\.(ts|m?js)$': [
      '@swc/jest',
      { jsc: { target: 'es2023', parser: { syntax: 'typescript' } }, module: { type: 'commonjs' } },
    ],
  },
  // Jest runs CommonJS, so the dependencies that ship only as ES modules are transformed too.
  transformIgnorePatterns: [
    '/node_modules/(?!.*(@exodus|@noble|toml-eslint-parser|fast-check|pure-rand|ext-tasks|oauth4webapi))',
  ],
  setupFilesAfterEnv: ['<rootDir>/e2e/kit/needing.ts'],
  moduleNameMapper: {
    '^#fuzz$': '<rootDir>/e2e/kit/fuzz.ts',
    '^#kit/(.*)$': '<rootDir>/e2e/kit/$1',
    // Its exports have only the condition `import`.
    '^@modelcontextprotocol/ext-tasks/client$':
      '<rootDir>/e2e/node_modules/@modelcontextprotocol/ext-tasks/dist/client/index.js',
  },
  modulePathIgnorePatterns: ['<rootDir>/.nx', '<rootDir>/.cache'],
};

// These run symbi on Node 22 as well: the bundle, its cache, sessions, the sandbox, HTTP tools and the service.
const NODE_22_SLICE = ['node-version', 'bytecode-cache', 'session', 'sandbox', 'http', 'service'];
const found = spawnSync('node22', ['-p', 'process.execPath'], { encoding: 'utf8' });
const onNode22 = {
  ...shared,
  displayName: 'node22',
  globals: { otherNode: found.stdout?.trim() },
  setupFiles: ['<rootDir>/e2e/kit/other-node.ts'],
  testMatch: NODE_22_SLICE.map((name) => `<rootDir>/e2e/${name}.test.ts`),
};

export default {
  testTimeout: 60_000,
  // Jest would leave a core idle, and these tests spend much of their time waiting for programs.
  maxWorkers: availableParallelism() + 2,
  // A worker keeps some of each file that it has run, and would in the end run out of memory.
  workerIdleMemoryLimit: '400MB',
  testSequencer: '<rootDir>/e2e/kit/slowest-first.js',
  reporters: ['default', '<rootDir>/e2e/kit/skip-reporter.js'],
  projects: [
    {
      ...shared,
      displayName: 'unit',
      setupFilesAfterEnv: [...shared.setupFilesAfterEnv, '<rootDir>/e2e/kit/cap-unit-tests.ts'],
      testMatch: ['<rootDir>/{packages,apps}/*/{src,test}/**/*.test.ts'],
    },
    { ...shared, displayName: 'e2e', testMatch: ['<rootDir>/e2e/*.test.ts'] },
    // Without it, the conformance suite is listed as skipped, which fails CI.
    ...(found.status === 0 ? [onNode22] : []),
    // These need files from outside the repository, so they run only when told where those are.
    ...(process.env.TOOLCLAD_EXAMPLES
      ? [{ ...shared, displayName: 'upstream', testMatch: ['<rootDir>/e2e/upstream/*.test.ts'] }]
      : []),
  ],
};
