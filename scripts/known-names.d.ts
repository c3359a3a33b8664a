// With this in a program, a code that the table lacks does not compile, and nor does an event that the union lacks.
/* eslint-disable @typescript-eslint/no-empty-object-type */
import type { ListedCode } from '../packages/contract/src/codes.ts';
import type { EventBodies } from '../packages/contract/src/events.ts';

declare module '../packages/contract/src/problem.ts' {
  interface KnownCodes extends Record<ListedCode, true> {}
}

declare module '../packages/contract/src/events.ts' {
  interface KnownEvents extends EventBodies {}
}
