import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { format, resolveConfig } from 'prettier';
import { extractReports } from './extract.ts';
import type { Report } from './extract.ts';
import { cedarPage } from './page-cedar.ts';
import { commandPage } from './page-commands.ts';
import { errorPage } from './page-errors.ts';
import { manifestPage, settingsPage } from './page-keys.ts';
import { routePage } from './page-routes.ts';

const PAGES = {
  cedar: cedarPage,
  commands: commandPage,
  errors: errorPage,
  'http-api': routePage,
  'manifest-keys': manifestPage,
  settings: settingsPage,
};

const { check } = parseArgs({ options: { check: { type: 'boolean' } } }).values;

// Only a public package has a second entry.
const [first, ...others] = readdirSync('packages').filter((name) => existsSync(`packages/${name}/src/internal.ts`));
if (first === undefined) throw new Error('No package is public.');
const reports = extractReports([first, ...others]);
const nameable = new Set(reports.flatMap(({ text }) => namesAfter('// @public.*', text)));

const faults = reports.flatMap((report) =>
  [...faultsOf(report), ...store(report)].map((fault) => `@toolclad/${report.name}: ${fault}`),
);
for (const [name, page] of Object.entries(PAGES)) {
  const filepath = `docs/reference/${name}.md`;
  faults.push(...keepCurrent(filepath, await format(page(), { ...(await resolveConfig(filepath)), filepath })));
}
for (const fault of new Set(faults)) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;

function faultsOf({ text, mentioned, faults }: Report): string[] {
  return [
    ...faults,
    ...mentioned
      .filter((name) => !nameable.has(name))
      .map((name) => `a signature mentions ${name}, which no public entry exports`),
    ...namesAfter('// @public \\(undocumented\\)', text).map((name) => `${name} has no JSDoc`),
    ...[...text.matchAll(/^import .* from '(?!node:)(.*)'/gm)].map(([, from]) => `a signature depends on ${from}`),
  ];
}

/** The names of the exports that stand below a line of this pattern. One that shadows a global has a suffix there. */
function namesAfter(line: string, text: string): string[] {
  return [...text.matchAll(new RegExp(`^${line}\\n(?:export )?\\w+ (\\w+?)(?:_\\d+)?\\b`, 'gm'))].map(
    ([, name = '']) => name,
  );
}

function store({ name, text }: Report): string[] {
  const path = `packages/${name}/api.md`;
  const signatures = /```ts\n+([^]*?)\n*(\/\/ \(No @package.*\n*)?```/.exec(text)?.[1] ?? text;
  const bare = signatures.replace(/^ *\/\/ (@public|\(undocumented\)).*\n/gm, '');
  const report = `# The API of @toolclad/${name}\n\n\`scripts/api\` writes this file.\n\n\`\`\`ts\n${bare}\n\`\`\`\n`;
  return keepCurrent(path, report);
}

function keepCurrent(path: string, text: string): string[] {
  if (!check) writeFileSync(path, text);
  if (existsSync(path) && readFileSync(path, 'utf8') === text) return [];
  return [`${path} is out of date. Run scripts/api, and make sure that the difference only adds.`];
}
