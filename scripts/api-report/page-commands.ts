import { COMMANDS } from '../../apps/cli/src/commands/index.ts';
import { prose } from './page-keys.ts';

interface Input {
  readonly description?: string;
  readonly required?: boolean;
  readonly hidden?: boolean;
  readonly type?: string;
  readonly helpValue?: string | readonly string[];
  readonly options?: readonly string[];
  readonly default?: unknown;
}

interface Described {
  readonly summary?: string;
  readonly description?: string;
  readonly enableJsonFlag?: boolean;
  readonly args?: Readonly<Record<string, Input>>;
  readonly flags?: Readonly<Record<string, Input>>;
  readonly examples?: readonly (string | { readonly command: string })[];
}

const OPENING = `# Every command

<!-- scripts/api writes this page from the commands' own help. -->

Results go to stdout, and diagnostics to stderr. Each error has a [code](errors.md).`;

export function commandPage(): string {
  const commands = Object.entries<Described>(COMMANDS).sort(([a], [b]) => (a < b ? -1 : 1));
  return [OPENING, ...commands.flatMap(([id, command]) => sectionOf(id.replaceAll(':', ' '), command))].join('\n\n');
}

function sectionOf(
  name: string,
  { summary, description, enableJsonFlag, args = {}, flags = {}, examples = [] }: Described,
): string[] {
  const typed = examples.map((example) =>
    (typeof example === 'string' ? example : example.command).replaceAll('<%= config.bin %>', 'symbi'),
  );
  const rows = [
    ...Object.entries(args).map(([argument, input]) => rowOf(argument.toUpperCase(), input)),
    ...Object.entries(flags).flatMap(([flag, input]) => {
      const value =
        input.type === 'boolean' ? '' : ` ${String(input.helpValue ?? input.options?.join('|') ?? 'VALUE')}`;
      return input.hidden ? [] : rowOf(`--${flag}${value}`, input);
    }),
    ...(enableJsonFlag ? ['- `--json`: Print the result, or the error, as JSON.'] : []),
  ];
  const text = prose([summary, description].filter(Boolean).join(' '));
  return [
    `## \`symbi ${name}\``,
    text,
    typed.length > 0 ? `\`\`\`sh\n${typed.join('\n')}\n\`\`\`` : '',
    rows.join('\n'),
  ].filter(Boolean);
}

function rowOf(name: string, { description, required, default: preset }: Input): string {
  const usual = typeof preset === 'string' || typeof preset === 'number' ? ` Default: \`${preset}\`.` : '';
  return `- \`${name}\`${required ? ' (required)' : ''}: ${prose(description)}${usual}`;
}
