import type { ComponentChildren, JSX } from 'preact';
import { displayCommand, isJsonObject, isList } from '@toolclad/contract/internal';
import type { JsonObject, JsonValue } from '@toolclad/contract/internal';
import { Text } from './text.tsx';

const GLIMPSE = 160;

type Pair = readonly [name: string, value: JsonValue];

/** A row of a `<dl class="facts">`, left out if it has nothing to say. */
export function Fact({ name, children }: { name: string; children: ComponentChildren }): JSX.Element | null {
  if (!children) return null;
  return (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  );
}

/** A line that will run, with its characters in their true order whatever their script. */
export function Line({ children }: { children: string }): JSX.Element {
  return (
    <pre class="line">
      <Text>{children}</Text>
    </pre>
  );
}

/** Every value, whole. Each has a box of its own, so that none can pass for another or for words of ours. */
function Values({ of }: { of: readonly Pair[] }): JSX.Element {
  return (
    <dl class="values">
      {of.map(([name, value], at) => (
        <div key={at}>
          <dt>
            <Text>{name}</Text>
          </dt>
          <dd>
            {typeof value === 'string' && value !== '' ? (
              <code class="string">
                <Text>{value}</Text>
              </code>
            ) : (
              <code class="literal">
                <Text>{JSON.stringify(value)}</Text>
              </code>
            )}
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** The start of some values on one line, to know a call by and never to judge it. */
export function Glimpse({ of }: { of: JsonObject }): JSX.Element {
  const pairs = Object.entries(of).map(([name, value]) => `${name}: ${JSON.stringify(value).slice(0, GLIMPSE)}`);
  const text = pairs.join(', ');
  return (
    <p class="glimpse">
      <Text>{text.length > GLIMPSE ? `${text.slice(0, GLIMPSE).toWellFormed()}…` : text}</Text>
    </p>
  );
}

export function valuesOf(table: JsonValue | undefined): JSX.Element | false {
  return isJsonObject(table) && Object.keys(table).length > 0 && <Values of={Object.entries(table)} />;
}

/** The rows of a prepared call: its arguments, and all of its operation. */
export function CallFacts({ call }: { call: { arguments: JsonObject; operation: JsonObject } }): JSX.Element {
  const { kind, argv, line, form, request = form, diff, ...rest } = call.operation;
  const {
    method,
    action,
    url = action,
    headers,
    fields,
    body,
    ...more
  } = isJsonObject(request) ? request : ({} as JsonObject);
  const details = Object.entries({ ...more, ...rest }).filter(([, value]) => JSON.stringify(value) !== '{}');
  return (
    <>
      <Fact name="Arguments">{valuesOf(call.arguments)}</Fact>
      <Fact name="Diff">
        {typeof diff === 'string' && (
          <pre class="line">
            <Text prose>{diff}</Text>
          </pre>
        )}
      </Fact>
      <Fact name="Command">{isList(argv) && <Line>{displayCommand(argv as string[])}</Line>}</Fact>
      <Fact name="Line">{typeof line === 'string' && <Line>{line}</Line>}</Fact>
      <Fact name="Request">{typeof url === 'string' && <Line>{`${method as string} ${url}`}</Line>}</Fact>
      <Fact name="Headers">{valuesOf(headers)}</Fact>
      <Fact name="Fields">{body === undefined && isList(fields) && <Values of={fields as readonly Pair[]} />}</Fact>
      <Fact name="Body">{typeof body === 'string' && <Line>{body}</Line>}</Fact>
      <Fact name={kind === 'browser' ? 'In the browser' : 'With'}>{valuesOf(Object.fromEntries(details))}</Fact>
    </>
  );
}
