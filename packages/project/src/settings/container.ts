import { isAbsolute, resolve } from 'node:path';
import { choice, described, integer, list, refined, table, text } from '@toolclad/config';
import type { ValueOf } from '@toolclad/config';
import { quoted } from '@toolclad/contract/internal';
import { grantFields } from '@toolclad/manifest/internal';
import type { ContainerOptions } from '@toolclad/sandbox';
import { configuredPath, realOrAsWritten } from '../files/discovery.ts';

const volume = refined(text, (written, place) => {
  const [, host, guest = '', mode] = /^([^:]+):([^:]+)(?::(ro|rw))?$/.exec(written) ?? [];
  if (host !== undefined && isAbsolute(guest) && resolve(guest) !== '/')
    return { host, guest: resolve(guest), isWritable: mode !== 'ro' };
  return place.error(
    'invalid_value',
    `${quoted(written)} is not a volume`,
    'Write it like "/srv/data:/data:ro", or with :rw.',
  );
});

const networkMode = refined(text, (mode, place) =>
  /^\w[\w.-]*$/.test(mode)
    ? mode
    : place.error(
        'invalid_value',
        `${quoted(mode)} is not a network`,
        'Write "none", "host", "bridge" or the name of a network.',
      ),
);

const duration = refined(
  table({
    secs: described('Whole seconds. Default: 0.', integer({ minimum: 0 })),
    nanos: described('Further nanoseconds. Default: 0.', integer({ minimum: 0, maximum: 999_999_999 })),
  }),
  ({ secs = 0, nanos = 0 }, place) =>
    secs * 1000 + Math.ceil(nanos / 1e6) || place.error('invalid_value', 'no program can run in no time', 'Set secs.'),
);

/** `[sandbox.docker]`, which both container tiers read. */
export const containerShape = table({
  image: described('The image of every program that names none. It is never pulled.', grantFields.image),
  engine: described(
    'The container engine, which must run on this machine. Default: the first of podman and docker that has the image.',
    choice(['podman', 'docker']),
  ),
  network_mode: described(
    'The network of a tool with network = true. Default: host. "none" refuses every grant of the network.',
    networkMode,
  ),
  volumes: described(
    'A ceiling that grants nothing, each "HOST:GUEST:ro" or ":rw". If there are any, tools read only the workspace within them, and write only within one that is not :ro. What is granted also appears at GUEST. A relative HOST starts at the project.',
    list(volume),
  ),
  max_execution_time: described(
    'The longest that a command or a parser may run, as { secs = 300, nanos = 0 }.',
    duration,
  ),
});

export function containerOptionsOf(
  {
    image,
    engine,
    network_mode: networkMode,
    volumes = [],
    max_execution_time: longestMs,
  }: ValueOf<typeof containerShape> = {},
  projectDir: string,
): ContainerOptions {
  const located = volumes.map((each) => ({ ...each, host: realOrAsWritten(configuredPath(projectDir, each.host)) }));
  return { image, engine, networkMode, longestMs, volumes: located };
}
