import { ToolCladError } from '@toolclad/contract/internal';
import type { Problem } from '@toolclad/contract/internal';
import { ignoreRefusal, ProtocolError } from '../chromium/connection.ts';
import type { Channel } from '../chromium/connection.ts';
import { pageKit } from '../page/kit.ts';
import type { Kit } from '../page/kit.ts';
import { nextTask } from '../page/reading.ts';
import { shareClosedRoots } from './closed-roots.ts';
import { Loading } from './loading.ts';

const MOST_ATTEMPTS = 5;
const MOST_ROUNDS = 4;
/** Some compilers wrap functions in calls of `__name`. */
const KIT_SOURCE = `globalThis.__name = (named) => named; globalThis[Symbol.for('kit')] ??= (${String(pageKit)})()`;

type PageFunction<A extends unknown[], R> = (kit: Kit, ...args: A) => R;
type Answer<R> = { readonly value: R; readonly lastRef: number; readonly problem?: Problem };

interface KitHandle {
  readonly objectId: string;
  readonly world: number;
  /** Which of the frame's documents it is of. */
  readonly documents: number;
  hasAllRoots?: boolean;
}

/** What the frames of a browser share. */
export interface Shared {
  /** So that a reference from one page never names an element of another. */
  lastRef: number;
  /** Whether a request, by its id on the network, waits for `submit_form`. */
  readonly isHeld: (requestId: string) => boolean;
}

/** A document, with the frames of its own origin inside it. */
export class Frame {
  readonly id: string;
  readonly channel: Channel;
  readonly loading: Loading;
  /** Where it is shown, unless it is a tab's main frame. */
  owner: { readonly frame: Frame; readonly ref: string } | undefined;
  readonly #shared: Shared;
  #kit: KitHandle | undefined;

  constructor(id: string, channel: Channel, shared: Shared) {
    this.id = id;
    this.channel = channel;
    this.loading = new Loading(channel, id, shared.isHeld);
    this.#shared = shared;
  }

  /** Runs a function of `page/` in a world that the page's scripts cannot reach. Its arguments travel as data. */
  run<A extends unknown[], R>(action: PageFunction<A, R>, ...args: A): Promise<Awaited<R>> {
    return this.#call(action, args, false);
  }

  /** The same as if a person had asked for it, which lets it open a tab. */
  act<A extends unknown[], R>(action: PageFunction<A, R>, ...args: A): Promise<Awaited<R>> {
    return this.#call(action, args, true);
  }

  /** The same for a function with no effect, which is tried again when the page moves on beneath it. */
  async read<A extends unknown[], R>(action: PageFunction<A, R>, ...args: A): Promise<Awaited<R>> {
    for (let attempt = 1; attempt < MOST_ATTEMPTS; attempt++) {
      const answer = await this.run(action, ...args).then((value) => ({ value }), ignoreRefusal);
      if (answer) return answer.value;
    }
    return this.run(action, ...args);
  }

  /** Waits for what an action has set off, and for what that sets off in turn. */
  async settle(): Promise<void> {
    await this.loading.finish();
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const stayed = await this.run(nextTask).catch(ignoreRefusal);
      if (!(await this.loading.finish()) && stayed) return;
    }
  }

  /** The id of the frame that an element shows. */
  async frameIdOf(ref: string): Promise<string | undefined> {
    const { result } = await this.channel.send('Runtime.callFunctionOn', {
      functionDeclaration: 'function (ref) { return this.query(ref) }',
      objectId: (await this.#kitHandle()).objectId,
      arguments: [{ value: ref }],
    });
    const { objectId } = result;
    if (objectId === undefined) return undefined;
    const { node } = await this.channel.send('DOM.describeNode', { objectId });
    this.channel.post('Runtime.releaseObject', { objectId });
    return node.frameId;
  }

  async #call<A extends unknown[], R>(action: PageFunction<A, R>, args: A, userGesture: boolean): Promise<Awaited<R>> {
    const kit = await this.#kitHandle();
    const { objectId } = kit;
    // A page that is nested too deeply for the protocol is read without them.
    kit.hasAllRoots ||= await shareClosedRoots(this.channel, objectId, kit.world).catch(ignoreRefusal);
    const call = this.channel.send('Runtime.callFunctionOn', {
      functionDeclaration: sourceOf(action),
      objectId,
      arguments: [{ value: this.#shared.lastRef }, { value: JSON.stringify(args) }],
      awaitPromise: true,
      userGesture,
    });
    // A world can also go without a navigation, as when a javascript: link replaces the document.
    call.catch(() => (this.#kit = undefined));
    const { result, exceptionDetails } = await call;
    if (exceptionDetails)
      throw new ProtocolError(exceptionDetails.exception?.description?.split('\n')[0] ?? exceptionDetails.text);

    const { value, lastRef, problem } = parseWellFormed(result.value as string) as Answer<Awaited<R>>;
    this.#shared.lastRef = Math.max(this.#shared.lastRef, lastRef);
    if (problem) throw new ToolCladError(problem);
    return value;
  }

  /** A handle dies with its document. The number of a world does not: in the next process it may be the page's own. */
  async #kitHandle(): Promise<KitHandle> {
    const { channel, loading } = this;
    if (this.#kit?.documents === loading.documents) return this.#kit;
    const world = await channel.send('Page.createIsolatedWorld', { frameId: this.id, worldName: 'toolclad' });
    const { documents } = loading;
    const { result } = await channel.send('Runtime.evaluate', {
      expression: KIT_SOURCE,
      contextId: world.executionContextId,
    });
    if (loading.documents !== documents || result.objectId === undefined)
      throw new ProtocolError('the page was replaced');
    return (this.#kit = { objectId: result.objectId, world: world.executionContextId, documents });
  }
}

function sourceOf(action: (...args: never[]) => unknown): string {
  return `async function (lastRef, args) {
    this.lastRef = Math.max(this.lastRef, lastRef);
    try {
      return JSON.stringify({ value: await (${String(action)})(this, ...JSON.parse(args)), lastRef: this.lastRef });
    } catch (error) {
      if (!error.problem) throw error;
      return JSON.stringify({ problem: error.problem, lastRef: this.lastRef });
    }
  }`;
}

/** A lone surrogate is the only kind that JSON.stringify escapes. */
function parseWellFormed(json: string): unknown {
  if (!json.includes('\\ud')) return JSON.parse(json);
  return JSON.parse(json, (_key, value: unknown) => (typeof value === 'string' ? value.toWellFormed() : value));
}
