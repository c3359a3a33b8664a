import { isList, type JsonObject, type JsonValue } from '@toolclad/contract/internal';
import type { EventBodies, EventName } from '@toolclad/contract/internal';
import type { JournalRecord } from './chain.ts';

type Event = JournalRecord['event'];

/** Another writer, or another release, may put anything in an event. What is not of the expected type counts as absent. */
export type Recorded<Name extends EventName> = { readonly [Field in keyof EventBodies[Name]]?: JsonValue };

/** These say nothing of how a call was judged, or of what came of it. */
type Aside =
  | ('Started' | 'Reloaded' | 'Terminated' | 'ModelTurn' | 'OutputRead' | 'SessionStarted' | 'SessionEnded')
  | ('CallDetached' | 'CallAwaited' | 'CancelRequested' | 'HistoryCleared' | 'Paused' | 'Resumed' | 'StandingWithdrawn')
  | 'TokenRevoked'
  | ('BrowserRequestBlocked' | 'BrowserRequestsUnrecorded' | 'ScreenshotSaved' | 'HostContacted' | 'ContainerStarted');

/** What a reader of calls does with each other event. It passes over one only by giving `null`. */
export type CallReader<Subject, Result = void> = {
  readonly [Name in Exclude<EventName, Aside>]: ((body: Recorded<Name>, subject: Subject) => Result) | null;
};

/** Undefined for an event that the reader passes over, or that this release does not know. */
export function stepFor<Subject, Result>(
  reader: CallReader<Subject, Result>,
  { name }: Event,
): ((body: JsonObject, subject: Subject) => Result) | undefined {
  return (Object.hasOwn(reader, name) && reader[name as keyof typeof reader]) || undefined;
}

/** Undefined for any other event. */
export function bodyOf<Name extends EventName>(name: Name, event: Event | undefined): Recorded<Name> | undefined {
  return event?.name === name ? (event.body as Recorded<Name>) : undefined;
}

export function text(value: JsonValue | undefined): string | null {
  return typeof value === 'string' ? value : null;
}

export function count(value: JsonValue | undefined): number | null {
  return typeof value === 'number' ? value : null;
}

export function texts(value: JsonValue | undefined): string[] {
  return isList(value) ? value.filter((item) => typeof item === 'string') : [];
}
