import { readFileSync } from 'node:fs';

interface Schema {
  readonly description?: string;
  readonly type?: string | readonly string[];
  readonly enum?: readonly unknown[];
  readonly minimum?: number;
  readonly maximum?: number;
  readonly items?: Schema;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly additionalProperties?: Schema | boolean;
  readonly required?: readonly string[];
  readonly anyOf?: readonly Schema[];
}

const NOTE = '<!-- scripts/api writes this page from schemas/, which `symbi schemas` writes from the code. -->';

export function manifestPage(): string {
  return `# Every key of a manifest\n\n${NOTE}\n\n[Manifests](manifests.md) explains how these fit together.\n\n${tablesOf('manifest', '##')}`;
}

export function settingsPage(): string {
  const files = {
    symbiont: 'symbiont.toml',
    scope: 'scope/scope.toml',
    toolclad: 'toolclad.toml',
    'policy-test': 'policies/**/*.test.toml',
  };
  return [
    `# Every setting\n\n${NOTE}`,
    'Each of these files of a [project](projects.md) is optional. An unknown key in a known table is an error.',
    ...Object.entries(files).map(([name, file]) => `## \`${file}\`\n\n${tablesOf(name, '###')}`),
  ].join('\n\n');
}

function tablesOf(name: string, level: string): string {
  const shown = new Map<string, string>();

  function section(schema: Schema, path: readonly string[], isList = false): string[] {
    const forms = formsOf(schema);
    const each = forms.map(({ additionalProperties: inner }) => inner).find((inner) => typeof inner === 'object');
    const item = forms.map(({ items }) => items).find((inner) => inner !== undefined);
    const entries = forms.flatMap(({ properties = {} }) => Object.entries(properties));
    if (entries.length === 0) {
      const inner = each ?? item;
      const described = inner && {
        ...inner,
        description: [schema.description, inner.description].filter(Boolean).join(' '),
      };
      return described ? section(described, each ? [...path, 'NAME'] : path, !each) : [];
    }
    const title = isList ? `[[${path.join('.')}]]` : `[${path.join('.')}]`;
    const head = [path.length > 0 ? `${level} \`${title}\`` : '', prose(schema.description)];
    const earlier = shown.get(JSON.stringify(entries));
    if (earlier) return [...head, `It has the keys of \`${earlier}\`.`];
    shown.set(JSON.stringify(entries), title);

    const keys = [...new Set(entries.map(([key]) => key))].map((key) => {
      const own = entries.flatMap(([other, inner]) => (other === key ? inner : []));
      const merged = {
        anyOf: own.flatMap(formsOf),
        description: own.find(({ description }) => description)?.description,
      };
      return { key, merged, isRequired: forms.every(({ required }) => required?.includes(key)) };
    });
    const rows = keys
      .filter(({ merged }) => !merged.anyOf.every(isTable))
      .map(
        ({ key, merged, isRequired }) =>
          `- \`${key}\` (${typeOf(merged)}${isRequired ? ', required' : ''}). ${prose(merged.description)}`,
      );
    return [...head, rows.join('\n'), ...keys.flatMap(({ key, merged }) => section(merged, [...path, key]))];
  }

  const root = JSON.parse(readFileSync(`schemas/${name}.schema.json`, 'utf8')) as Schema;
  return section(root, []).filter(Boolean).join('\n\n');
}

function formsOf(schema: Schema): Schema[] {
  return schema.anyOf?.flatMap(formsOf) ?? [schema];
}

/** Whether it gets a section of its own. */
function isTable({ properties = {}, additionalProperties: each, items }: Schema): boolean {
  const inner = typeof each === 'object' ? each : items;
  return Object.keys(properties).length > 0 || (inner !== undefined && formsOf(inner).every(isTable));
}

function typeOf(schema: Schema): string {
  const names = formsOf(schema).flatMap(({ type = 'any value', enum: values, items, minimum, maximum }) => {
    if (values) return values.map((value) => `\`${JSON.stringify(value)}\``);
    const bounds = `${minimum === undefined ? '' : ` from ${minimum}`}${maximum === undefined ? '' : ` up to ${maximum}`}`;
    return [type]
      .flat()
      .map((name) =>
        name === 'array' ? `list${items ? ` of ${typeOf(items)}` : ''}` : name === 'object' ? 'table' : name + bounds,
      );
  });
  return [...new Set(names)].join(' or ');
}

/** Descriptions are plain text, apart from their code spans. */
export function prose(text = ''): string {
  return text.replace(/`[^`]*`|[*_<[\]]/g, (found) => (found.length > 1 ? found : `\\${found}`));
}
