import { readdirSync, readFileSync } from 'node:fs';

const FOLDER = 'packages/service/src/console';
/** A key of a table of routes, with the comment above it. */
const ROUTE =
  /(?:\/\*\*((?:[^*]|\*(?!\/))*)\*\/\s*)?(?:async )?'(?:(\w+) )?(GET|POST|DELETE) (\/api\/[^'?]*)\??([^']*)'/g;

const OPENING = `# The HTTP API

<!-- scripts/api writes this page from the routes in ${FOLDER}. -->

[The service](service.md) has these routes for operators. Send a token of at least the role that is named.

\`\`\`sh
curl -H "Authorization: Bearer $TOKEN" http://127.0.0.1:8787/api/approvals/3f9c0a1b7d2e4c68 -d '{"approved": true}'
\`\`\`

A page is \`{"items": […], "next": 50}\`. Ask with \`limit\`, which is 50 by default and at most 200, and send \`next\` as \`offset\`
until it is null. An error is \`{"error": {"code", "message", "hint"}}\`, with the status 401 for no token and 403 for too low
a role. Text from agents and tools is not escaped, so escape it before you show it.
`;

export function routePage(): string {
  const files = readdirSync(FOLDER).filter((name) => !name.endsWith('.test.ts'));
  const source = files.sort().map((name) => readFileSync(`${FOLDER}/${name}`, 'utf8'));
  const rows = [...source.join('').matchAll(ROUTE)].map(
    ([, comment, role = 'no token', method, path = '', query = '']) => {
      if (comment === undefined)
        throw new Error(`The route ${method} ${path} needs a comment, which the manual shows.`);
      const takes = query && ` The query may have \`${query.split('&').join('`, `')}\`.`;
      return `- \`${method} ${path.replaceAll('*', 'ID')}\` (${role}): ${comment.replace(/\s*\n\s*\*?\s*/g, ' ').trim()}${takes}`;
    },
  );
  return [OPENING, ...rows].join('\n');
}
