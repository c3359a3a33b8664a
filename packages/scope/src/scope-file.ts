import { described, list, readToml, refined, table, text } from '@toolclad/config';
import type { Shape, ValueOf, Place } from '@toolclad/config';
import { quoted } from '@toolclad/contract/internal';
import type { JsonObject, Loaded, SourceFile } from '@toolclad/contract/internal';
import { parseCoverage } from './scope.ts';
import type { Rule, Scope } from './scope.ts';

const coverage = refined(text, (written, place) => {
  const hint = 'Write an address, a range such as 10.0.1.0/24, a host name or *.example.com, with no scheme or port.';
  return parseCoverage(written) ?? place.error('invalid_value', `${quoted(written)} cannot be part of a scope`, hint);
});

const scopeFile = table({
  scope: described(
    'What is allowed and excluded, as lists.',
    table({
      targets: described('Addresses and ranges that are allowed.', list(coverage)),
      domains: described(
        'Names that are allowed. *.example.com covers every name below example.com, but not that name itself.',
        list(coverage),
      ),
      exclude: described('What is never allowed, whatever else lists it.', list(coverage)),
    }),
  ),
  engagement: described(
    'The period in which the scope holds.',
    table({
      id: described('A note for people, which has no effect.', text),
      client: described('A note for people, which has no effect.', text),
      start_time: described('Nothing is in scope before this time. With no zone it is read as UTC.', moment('start')),
      end_time: described('Nothing is in scope after this time. A date alone covers its whole day.', moment('end')),
    }),
  ),
  targets: described(
    'What is allowed, with a table for each. It adds to [scope].',
    list(
      table(
        {
          cidr: described('An address, a range or a name that is allowed.', coverage),
          description: described('A note for people, which has no effect.', text),
          environment: described('A note for people, which has no effect.', text),
          restrictions: described(
            'Labels for policies, in context.invocation.resolved.restrictions. They enforce nothing by themselves.',
            list(text),
          ),
        },
        { required: ['cidr'] },
      ),
    ),
  ),
  excluded: described(
    'What is excluded, with a table for each. It adds to [scope].',
    list(
      table(
        {
          cidr: described('An address, a range or a name that is never allowed.', coverage),
          reason: described('A note for people, which has no effect.', text),
        },
        { required: ['cidr'] },
      ),
    ),
  ),
});

/** The JSON Schema of `scope/scope.toml`, for editors. */
export const scopeSchema: JsonObject = scopeFile.jsonSchema;

/** Reads `scope/scope.toml`, in either spelling or both. */
export function readScope(source: SourceFile): Loaded<Scope> {
  return readToml(source, scopeFile, compileScope);
}

function compileScope(
  { scope = {}, engagement = {}, targets = [], excluded = [] }: ValueOf<typeof scopeFile>,
  root: Place,
): Scope {
  const { start_time: from, end_time: until } = engagement;
  if (from !== undefined && until !== undefined && from > until) {
    root
      .at('engagement', 'end_time')
      .error('invalid_value', 'the engagement ends before it starts', 'Correct one of the times.');
  }
  targets.forEach(({ restrictions }, index) => {
    if (!restrictions?.length) return;
    const hint = 'To enforce one, forbid on context.invocation.resolved.restrictions.contains("…") in a policy.';
    root
      .at('targets', index, 'restrictions')
      .key.warn('restrictions_need_policy', 'restrictions are passed to Cedar, and do nothing by themselves', hint);
  });

  const listed = (entries: readonly Rule['covers'][] = []): Rule[] =>
    entries.map((covers) => ({ covers, restrictions: [] }));
  const tabled = (entries: typeof targets): Rule[] =>
    entries.flatMap(({ cidr, restrictions = [] }) => (cidr === undefined ? [] : [{ covers: cidr, restrictions }]));
  return {
    allowed: [...listed(scope.targets), ...listed(scope.domains), ...tabled(targets)],
    excluded: [...listed(scope.exclude), ...tabled(excluded)],
    from,
    until,
  };
}

const RFC_3339 = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:\d\d)?)?$/i;

/** A TOML date or its text, as milliseconds since the epoch. A date alone stands for its whole day. */
export function moment(edge: 'start' | 'end'): Shape<number> {
  return {
    jsonSchema: { type: 'string' },
    read(value, place) {
      // A TOML date prints as it was written, with or without its time and offset.
      const written = value instanceof Date ? value.toISOString() : value;
      const [, date, time = edge === 'start' ? '00:00' : '23:59:59.999', offset] =
        (typeof written === 'string' && RFC_3339.exec(written)) || [];
      const parsed = Date.parse(`${date}T${time}${offset ?? 'Z'}`.toUpperCase());
      // `Date` would roll 30 February over into March.
      if (date === undefined || Number.isNaN(parsed) || !new Date(date).toISOString().startsWith(date)) {
        return place.error('invalid_value', `${place.name} is not a time`, 'Write it like 2026-03-01T09:00:00Z.');
      }
      if (!offset)
        place.warn(
          'no_time_zone',
          `${place.name} has no time zone, so it is read as UTC`,
          'Add a time that ends in Z or an offset.',
        );
      return parsed;
    },
  };
}
