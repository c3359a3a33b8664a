import { existsSync } from 'node:fs';
import { dirname } from 'node:path';

const own = ['{projectRoot}/**/*', '^production', '{workspaceRoot}/tsconfig*.json', '{workspaceRoot}/pnpm-lock.yaml'];
const target = (command, ...inputs) => ({
  command,
  cache: true,
  inputs: [...own, ...inputs.map((path) => `{workspaceRoot}/${path}`)],
});

/** The workspace's own `tsconfig.json` finds these by itself. */
const TYPES = ['node', '../../scripts/known-names', '../../packages/exec-browser/src/chromium/chrome-remote-interface'];
const AS_SOURCE = `--noEmit --rootDir . --customConditions @toolclad/source --types ${TYPES}`;

function targetsOf(root) {
  const pages = existsSync(`${root}/pages`) ? ` && tsc -p ${root}/pages` : '';
  const unitTests = `scripts/test --selectProjects unit --passWithNoTests --testPathPatterns ${root}/`;
  return {
    lint: target(`eslint --max-warnings 0 ${root} && scripts/circles ${root}`, 'scripts/circles', 'eslint.config.js'),
    typecheck: target(`tsc -p ${root} ${AS_SOURCE}${pages}`, 'scripts/known-names.d.ts'),
    test: target(unitTests, 'jest.config.js', 'e2e/kit/**/*'),
  };
}

/** Gives every package its cached `lint`, `typecheck` and `test`, so that a new one needs no settings. */
export const createNodesV2 = [
  '{packages,apps}/*/package.json',
  (files) => files.map((file) => [file, { projects: { [dirname(file)]: { targets: targetsOf(dirname(file)) } } }]),
];
