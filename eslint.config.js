import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

const ROLES = ['base', 'part', 'executor', 'core', 'surface', 'app'].map((role) => `role:${role}`);
const TESTS = ['**/*.test.ts', '**/test/**/*.ts'];

/** A package imports from its own role and those before it. Executors never import each other. */
const depConstraints = ROLES.map((sourceTag, rank) => ({
  sourceTag,
  onlyDependOnLibsWithTags: ROLES.slice(0, sourceTag === 'role:executor' ? rank : rank + 1),
}));
/** The pipeline knows executors only through `contract`. */
depConstraints.push({ sourceTag: 'pipeline', notDependOnLibsWithTags: ['role:executor'] });

/** Each of these has one home, so that there is one place to audit. */
const soleUsers = {
  'packages/config': ['smol-toml'],
  'packages/sandbox': ['node:child_process', 'child_process'],
  'packages/cedar-gate': ['@cedar-policy/*'],
  'packages/exec-mcp': ['@modelcontextprotocol/client'],
  'packages/exec-session': ['node-pty'],
  'packages/mcp-server': ['@modelcontextprotocol/server', '@modelcontextprotocol/node'],
  'packages/exec-browser': ['chrome-remote-interface'],
  'packages/agent': ['openai', '@anthropic-ai/*'],
  'packages/store': ['pg'],
  'packages/service': ['@opentelemetry/*'],
  'apps/cli': ['@oclif/*'],
};

/** Every request leaves through `net`. Elsewhere these modules give only their types, and what is listed beside them. */
const NETWORK_MODULES = {
  undici: [],
  ws: [],
  axios: [],
  got: [],
  'node-fetch': [],
  http: ['createServer'],
  https: ['createServer'],
  http2: [],
  net: ['createServer', 'isIP'],
  tls: [],
  dgram: [],
  dns: ['getDefaultResultOrder', 'setDefaultResultOrder'],
  'dns/promises': [],
};
const NETWORK_GLOBALS = ['fetch', 'WebSocket', 'EventSource'];
/** OpenTelemetry's exporters make their own requests, and its ready-made SDKs bring them along. */
const EXPORTERS = ['@opentelemetry/*exporter*', '@opentelemetry/sdk-node', '@opentelemetry/auto-*'];
/**
 * The files that connect by themselves. Two libraries in `soleUsers` do too: `pg`, and `chrome-remote-interface`, whose
 * DevTools socket is on loopback.
 */
const OWN_CONNECTIONS = [
  'packages/net/src/**/*.ts',
  // The database driver's socket, held so that it can be ended.
  'packages/store/src/postgres/database.ts',
  // The Unix sockets of our own processes.
  'packages/store/src/live.ts',
];

const THROUGH_NET = 'Go through @toolclad/net.';
const modules = Object.entries(NETWORK_MODULES).flatMap(([name, allowed]) =>
  [name, `node:${name}`].map((specifier) => [specifier, allowed]),
);
const loading = (names) =>
  `ImportExpression[source.value=/^(${names.join('|').replaceAll('/', '.').replaceAll('*', '.*')})$/]`;
const loadsClient = {
  selector: `${loading(modules.map(([name]) => name))}:not(MemberExpression[property.name="createServer"] > * > *)`,
  message: THROUGH_NET,
};

function restrictNetwork() {
  const message = THROUGH_NET;
  const paths = modules.map(([name, allowed]) => ({
    name,
    message,
    allowTypeImports: true,
    ...(allowed.length > 0 && { allowImportNames: allowed }),
  }));
  return {
    files: ['{packages,apps}/*/src/**/*.ts'],
    ignores: [...TESTS, ...OWN_CONNECTIONS],
    rules: {
      '@typescript-eslint/no-restricted-imports': ['error', { paths }],
      'no-restricted-globals': ['error', ...NETWORK_GLOBALS.map((name) => ({ name, message }))],
      'no-restricted-properties': [
        'error',
        { object: 'process', property: 'getBuiltinModule', message: 'Import it, so that these rules see it.' },
        ...['globalThis', 'global'].flatMap((object) =>
          NETWORK_GLOBALS.map((property) => ({ object, property, message })),
        ),
      ],
    },
  };
}

/** The rule on imports does not see `import()`, which is how heavy parts are loaded. */
function restrictImports(home, files = `${home ?? '{packages,apps}/*'}/src/**/*.ts`) {
  const patterns = Object.entries(soleUsers)
    .filter(([owner]) => owner !== home)
    .map(([owner, group]) => ({ group, message: `Only ${owner} uses this.` }))
    .concat({ group: EXPORTERS, message: THROUGH_NET });
  const loads = patterns.map(({ group, message }) => ({ selector: loading(group), message }));
  return {
    files: [files],
    ignores: TESTS,
    rules: {
      'no-restricted-imports': ['error', { patterns }],
      'no-restricted-syntax': ['error', ...loads, ...(OWN_CONNECTIONS.includes(files) ? [] : [loadsClient])],
    },
  };
}

export default defineConfig(
  { ignores: ['**/dist', '.nx', '.cache', 'coverage'] },
  js.configs.recommended,
  ts.configs.strict,
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }] } },
  {
    files: ['**/*.{js,mjs,cjs}'],
    languageOptions: { globals: { process: 'readonly', URL: 'readonly', btoa: 'readonly', console: 'readonly' } },
  },
  {
    files: ['apps/cli/bin/run.js', 'e2e/kit/*.cjs'],
    languageOptions: { sourceType: 'commonjs' },
    rules: { '@typescript-eslint/no-require-imports': 'off' },
  },
  {
    files: ['{packages,apps}/*/src/**/*.ts'],
    ignores: TESTS,
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { project: './tsconfig.json', tsconfigRootDir: import.meta.dirname } },
  },
  {
    files: ['apps/runtime/pages/**/*.{ts,tsx}'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: {
      parserOptions: { project: './apps/runtime/pages/tsconfig.json', tsconfigRootDir: import.meta.dirname },
    },
  },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: TESTS,
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    files: ['{packages,apps}/**/*.{ts,tsx}'],
    plugins: { '@nx': nx },
    rules: {
      '@nx/enforce-module-boundaries': [
        'error',
        { depConstraints, checkDynamicDependenciesExceptions: ['@toolclad/.*'] },
      ],
    },
  },
  restrictNetwork(),
  restrictImports(),
  Object.keys(soleUsers).map((home) => restrictImports(home)),
  OWN_CONNECTIONS.map((files) => restrictImports(files.split('/src/')[0], files)),
);
