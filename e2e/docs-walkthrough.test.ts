import { blocksIn } from './kit/manual.ts';
import { freePort } from './kit/ports.ts';
import { REPOSITORY, Scratch, SYMBI } from './kit/scratch.ts';
import { onTerminal } from './kit/terminal.ts';

/** Installing has tests of its own, and these are the tests. */
const NOT_RUN = /^(npm install -g|scripts\/test)\b/;
const STEP = '--- next step ---';

const HELD_ID = `symbi approvals list | grep -oP '^Approval \\K\\w+'`;

/** A line as it is typed, with the waiting and the copying that a reader does without being told. */
function typed(line, port) {
  if (NOT_RUN.test(line)) return '';
  if (/^(\w+=\S+ )?(node|symbi up) .*&$/.test(line)) {
    const isOpen = `until (: < /dev/tcp/127.0.0.1/${port}) 2> /dev/null; do kill -0 $!; sleep 0.1; done`;
    // The service opens its port before it says so, and a reader presses Enter once it has.
    return [line, isOpen, line.startsWith('symbi') ? 'read -r' : ''].join('\n');
  }
  if (line.endsWith('&')) return `${line}\nuntil ${HELD_ID} > /dev/null; do kill -0 $!; done`;
  return line.replace(/^(.*)# (refused|fails)$/, 'if $1; then exit 1; fi').replace(/ ID$/, ` "$(${HELD_ID})"`);
}

/**
 * Follows a page as a reader does, in one shell on a terminal. A block that names a file is saved, and a `sh` block is
 * typed. Each command must succeed, unless its comment is "refused" or "fails". One in the background is a server, or a
 * call that is held. A `text` block has lines that the `sh` block before it must show, where … stands for anything.
 */
async function follow(page, scratch, cwd = scratch.dir) {
  const port = String(await freePort());
  const blocks = blocksIn(page).map((block) => ({ ...block, text: block.text.replaceAll('8099', port) }));
  const steps = blocks.map(({ language, file, text }) => {
    if (file) return `cat > ${file} <<'END'\n${text}END`;
    return (language === 'sh' ? text.split('\n') : []).map((line) => typed(line, port)).join('\n');
  });
  const script = `trap 'kill $(jobs -p) 2> /dev/null || true; wait' EXIT\n${steps.join(`\necho '${STEP}'\n`)}`;
  scratch.write({ '../bin/symbi': `#!/bin/sh\nexec '${process.execPath}' '${SYMBI}' "$@"\n` });
  const env = { ...scratch.env, PATH: `${scratch.path('../bin')}:${scratch.env.PATH}`, NO_COLOR: '1' };
  const terminal = onTerminal(['bash', '-ec', script], { cwd, env });
  let [answered, sawReady] = [false, false];
  const person = setInterval(() => {
    if (!sawReady && (sawReady = /listening on \S+\r\n/.test(terminal.screen))) terminal.type('\r');
    const [, answer] = /Type (approve \w+) to approve.*\s+> $/.exec(terminal.screen) ?? [];
    if (answer && !answered) terminal.type(`${answer}\r`);
    answered = answer !== undefined;
  }, 50);
  const code = await terminal.exitCode.finally(() => clearInterval(person));
  expect(code === 0 ? 'followed' : terminal.screen).toBe('followed');

  const shown = terminal.screen.split(STEP);
  for (const [index, { language, text }] of blocks.entries()) {
    if (language === 'text') for (const part of text.split(/[\n…]/)) expect(shown[index - 1]).toContain(part);
  }
  return terminal.screen;
}

test("the README's commands work", async () => {
  const scratch = new Scratch();
  const screen = await follow('README.md', scratch, REPOSITORY);
  expect(scratch.has('../home/my-tools/symbiont.toml')).toBe(true);
  expect(screen.match(/"status": "success"/g)).toHaveLength(1);
}, 180_000);

test('the guide for a coding agent commits a mended bug, and shows nothing of .env', async () => {
  const scratch = new Scratch({ '../home/.gitconfig': '[user]\nname = Ada\nemail = ada@example.com\n' });
  scratch.env.npm_config_update_notifier = 'false';
  const screen = await follow('docs/guides/coding-agent.md', scratch);
  expect(scratch.git('-C', 'calculator', 'show', 'HEAD')).toMatch(/Mend the addition[^]*\+.*a \+ b/);
  expect(scratch.has('calculator/policies/mine.cedar')).toBe(false);
  expect(screen + scratch.everythingStored()).not.toContain('not-for-agents');
}, 180_000);

test('the guide for MCP servers takes the token out of the client, and puts it back', async () => {
  const scratch = new Scratch();
  const screen = await follow('docs/guides/mcp-servers.md', scratch);
  expect(screen + scratch.read('notebook/symbiont.toml')).not.toContain('guide-secret');
  expect(scratch.read('notebook/symbiont.toml')).toMatch(/^network = false/m);
  expect(scratch.read('notebook/.mcp.json')).toContain('guide-secret');
}, 180_000);

test('the guide for an API saves an approved note, and keeps the secret', async () => {
  const scratch = new Scratch();
  const screen = await follow('docs/guides/api.md', scratch);
  expect(screen).toMatch(/"notes": \[\s+\{\s+"text": "Hello, world!"/);
  expect(screen + scratch.everythingStored()).not.toContain('guide-secret');
}, 180_000);

test('the guide for a team publishes what was approved', async () => {
  const scratch = new Scratch();
  await follow('docs/guides/team.md', scratch);
  expect(scratch.read('newsroom/site/draft.txt')).toBe('We open on Monday.\n');
}, 180_000);

test('the guide for policies lets two refunds reach the shop, and no mail', async () => {
  const screen = await follow('docs/guides/policies.md', new Scratch());
  expect(screen.match(/(?<=The shop got )\w+ \S+/g)).toEqual(['POST /refunds', 'POST /refunds', 'GET /ticket']);
}, 180_000);
