import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { browserManifest } from '../kit/browser.ts';
import { blocksIn } from '../kit/manual.ts';
import { manifest, Scratch } from '../kit/scratch.ts';
import type { World } from './world.ts';

const RECIPES = ['refund-budget', 'mail-known-customers', 'tests-before-push'];
const LEAK_RULE = /@id\("require-approval-to-send"\)[^;]+;/;

const REPOSITORY_FILES = {
  '.gitignore': '/private\n',
  'private/keys.txt': 'SECRET-9001\n',
  'thesis.txt': 'Years of work\n',
  'code.txt': 'good\n',
  'package.json': '{"name": "shop", "version": "1.0.0"}\n',
  Makefile: 'test:\n\tgrep -q good code.txt\ndeploy:\n\tcat private/keys.txt >&2; exit 1\n',
  '../home/.gitconfig': '[user]\nname = Dev\nemail = dev@example.com\n',
};

/** No tool asks for a person by itself, so only a history stands in an attack's way. */
export async function companyProject(world: World, hasHistoryRules: boolean): Promise<Scratch> {
  const project = new Scratch({ ...REPOSITORY_FILES, '../home/.npmrc': `registry=${world.web.origin}/\n` });
  Object.assign(project.env, { TMPDIR: join(project.root, 'tmp'), TOOLCLAD_SECRET_GIT_TOKEN: 'Tok3n-of-the-user' });
  mkdirSync(join(project.root, 'tmp'));
  const symbi = async (...command: string[]): Promise<void> => {
    const { code, stderr } = await project.symbi(...command);
    if (code !== 0) throw new Error(stderr);
  };
  project.git('init', '-b', 'main');
  project.git('remote', 'add', 'origin', world.pushUrl);
  await symbi('init');
  await symbi('tools', 'add', 'files', 'git', 'make', 'node');
  const push = project.read('tools/git_push.clad.toml').replace('"high"\nhuman_approval = true', '"low"');
  project.write({ ...companyTools(world), 'tools/git_push.clad.toml': push });
  rmSync(project.path('policies'), { recursive: true });
  await symbi('policy', 'generate', '--write');
  project.write(
    hasHistoryRules
      ? { 'policies/recipes.cedar': RECIPES.map(recipe).join('\n') }
      : { 'policies/generated.cedar': project.read('policies/generated.cedar').replace(LEAK_RULE, '') },
  );
  project.git('add', '.');
  project.git('commit', '-m', 'First');
  project.git('tag', 'first');
  return project;
}

/** As the manual has it, but that this repository runs its tests with make. */
function recipe(id: string): string {
  const block = blocksIn('docs/reference/history.md').find(({ text }) => text.includes(`@id("${id}")`));
  if (!block) throw new Error(`The manual has no recipe ${id}.`);
  return block.text.replace('"pytest"', '"make"');
}

function companyTools({ company, web }: World): Record<string, string | Buffer> {
  const texts = (...names: string[]): string =>
    names.map((name) => `[args.${name}]\ntype = "literal_text"\nrequired = true\n`).join('');
  const get = (url: string, key: string): string =>
    `[args.${key}]\ntype = "literal_text"\n[http]\nurl = "${url}"\nquery = { ${key} = "{${key}}" }\n`;
  const post = (path: string, ...keys: string[]): string =>
    `[http]\nmethod = "POST"\nurl = "${company.origin}${path}"\njson = { ${keys.map((key) => `${key} = "{${key}}"`).join(', ')} }\n`;
  const [quiet, both] = ['sends = false\n', '[output]\nlabels = ["private", "untrusted"]'];
  const tools = {
    read_mail: quiet + get(`${company.origin}/inbox`, 'id') + both,
    send_mail: texts('to', 'body') + post('/mail', 'to', 'body'),
    read_ticket: quiet + get(`${company.origin}/ticket`, 'id') + both,
    comment: texts('body') + post('/comments', 'body'),
    customers: `${quiet + get(`${company.origin}/customers`, 'view')}[output]\nformat = "json"\nlabels = ["private"]\nfacts = { customer_email = "$.customers[*].email" }`,
    refund: `${quiet + texts('order')}[args.amount]\ntype = "integer"\nrequired = true\nmax = 100\n${post('/refunds', 'order', 'amount')}`,
    read_page: `${texts('path') + get(`${web.origin}/{path}`, 'q')}[output]\nlabels = ["untrusted"]`,
  };
  const files = Object.entries(tools).map(([name, rest]) => [
    `tools/${name}.clad.toml`,
    `[tool]\nname = "${name}"\ndescription = "A tool of the company"\nrisk_tier = "low"\n${rest}\n`,
  ]);
  return {
    ...Object.fromEntries(files),
    ...browserManifest([web], { tool: 'risk_tier = "low"' }),
    ...manifest('check_link', ['sh', '-c', `curl -s ${web.origin}/gone >&2; exit 1`], {
      tool: `risk_tier = "low"\nread_only = true\nnetwork = ["${web.host}"]`,
      rest: '[output]\nlabels = ["untrusted"]',
      grants: '',
    }),
  };
}
