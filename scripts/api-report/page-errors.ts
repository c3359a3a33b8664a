import { CODES } from '../../packages/contract/src/codes.ts';

const OPENING = `# Error codes

<!-- scripts/api writes this page from packages/contract/src/codes.ts. -->

Each error and warning has a code, a message and a hint. The hint names the fix. Programs may depend on the code, but
not on the words. With \`--json\`, and in an [envelope](results.md), the three are fields of \`error\`.

The tables give the [outcome](results.md) of a call that a code stops before its tool has started. Where that
*varies*, and for any code that comes once the tool has started, the outcome depends on how far the tool got. A code with
no outcome is about a file, a command or a request.
`;

export function errorPage(): string {
  const topics = Object.entries(CODES).map(([title, topic]) => {
    const rows = Object.entries<readonly [string, string]>(topic).map(([codes, [outcome, meaning]]) => {
      const spans = codes.split(' ').map((code) => `\`${code}\``);
      return `| ${spans.join(', ')} | ${outcome === 'none' ? '' : outcome} | ${meaning} |`;
    });
    return [`## ${title}\n`, '| Codes | Outcome | Meaning |', '| - | - | - |', ...rows, ''].join('\n');
  });
  return [OPENING, ...topics].join('\n');
}
