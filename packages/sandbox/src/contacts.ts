import { escapeInvisible } from '@toolclad/contract/internal';
import type { Assignment, EventBodies } from '@toolclad/contract/internal';

type Event = EventBodies['HostContacted'];
type Subject<Each = Event> = Each extends Event ? Omit<Each, 'host' | 'outcome'> : never;

const MOST_HOSTS = 1000;
const MOST_SHOWN = 20;

/**
 * Journals what a confined program has to do with: its image, and each host that it asks for, once for each outcome. It
 * keeps the refused ones for its result.
 */
export class Contacts {
  readonly hearOfImage: (image: Pick<EventBodies['ContainerStarted'], 'image' | 'digest' | 'engine'>) => void;
  readonly #record: (host: string, outcome: Event['outcome']) => void;
  readonly #concealed: readonly string[];
  readonly #hosts = new Set<string>();
  readonly #recorded = new Set<string>();
  readonly #refused = new Set<string>();

  /** A host that holds one of the `concealed` values is not named. */
  constructor({ note }: Assignment, subject: Subject, concealed: readonly string[] = []) {
    this.#record = (host, outcome) => note?.('HostContacted', { ...subject, host, outcome });
    this.hearOfImage = (image) => note?.('ContainerStarted', { ...subject, ...image });
    this.#concealed = concealed.filter(Boolean).map((value) => value.toLowerCase());
  }

  /** Past a number of hosts, a new one is refused, so that none is reached without a record. */
  admits(endpoint: string): boolean {
    if (this.#hosts.size < MOST_HOSTS) this.#hosts.add(endpoint);
    return this.#hosts.has(endpoint);
  }

  hear(endpoint: string, outcome: Event['outcome']): void {
    const host = this.admits(endpoint) ? this.#nameOf(endpoint) : `(more than ${MOST_HOSTS} hosts)`;
    if (outcome === 'refused' && this.#refused.size < MOST_SHOWN) this.#refused.add(host);
    if (!this.#recorded.has(outcome + host)) this.#record(host, outcome);
    this.#recorded.add(outcome + host);
  }

  /** The hosts that were refused since this was last asked. */
  takeRefused(): string[] {
    const refused = [...this.#refused];
    this.#refused.clear();
    return refused;
  }

  #nameOf(endpoint: string): string {
    const name = endpoint.toLowerCase();
    const host = name.replace(/:\d+$/, '');
    const reveals = (value: string): boolean => name.includes(value) || value.includes(host);
    return this.#concealed.some(reveals) ? '(withheld)' : escapeInvisible(name);
  }
}
