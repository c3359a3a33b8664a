/// <reference lib="dom" />
import type { ErrorCode } from '@toolclad/contract/internal';

// The functions in this folder are sent to the page as text, and run there in a world of their own that the page's
// scripts cannot reach. So each must be whole in itself: it may use types, the kit, and nothing else from outside.

export interface Kit {
  /** The number of the last reference that was given out. */
  lastRef: number;
  /** What hides elements from a screenshot. */
  readonly veils: Animation[];
  /** The closed shadow roots that stood in the HTML, by their hosts. */
  readonly closedRoots: WeakMap<Element, ShadowRoot>;
  shadowOf(element: Element): ShadowRoot | undefined;
  refOf(element: Element): string;
  /** The first visible match, or else the first. It looks into shadow roots and the frames of the same origin. */
  query(selector: string): Element | undefined;
  find(selector: string): Element;
  all(selector: string): Iterable<Element>;
  /** A form's fields hide its own members by their names. This gives them back. */
  plain<T extends Node>(node: T): T;
  is<K extends keyof HTMLElementTagNameMap>(element: Element, tag: K): element is HTMLElementTagNameMap[K];
  isVisible(element: Element): boolean;
  focused(): Element | undefined;
  /** The element, or the field of which it is the label. */
  fieldOf(element: Element): Element;
  /** Resolves once the page has been drawn again, or soon where it is hidden and never is. */
  nextPaint(): Promise<unknown>;
  fail(code: ErrorCode, message: string, hint: string): never;
}

/** Made once for each document. */
export function pageKit(): Kit {
  const refs = new WeakMap<Element, string>();
  const unmasked = new WeakSet<Node>();
  const elements = new Map<string, WeakRef<Element>>();

  function* matches(root: Document | ShadowRoot, selector: string): Generator<Element> {
    yield* Array.from(root.querySelectorAll(selector));
    for (const element of Array.from(root.querySelectorAll('*'))) {
      const inner = kit.is(element, 'iframe') ? element.contentDocument : kit.shadowOf(element);
      if (inner) yield* matches(inner, selector);
    }
  }

  const kit: Kit = {
    lastRef: 0,
    veils: [],
    closedRoots: new WeakMap(),
    shadowOf: (element) => kit.plain(element).shadowRoot ?? kit.closedRoots.get(element),
    refOf(element) {
      const ref = refs.get(element) ?? `e${++kit.lastRef}`;
      refs.set(element, ref);
      elements.set(ref, new WeakRef(element));
      return ref;
    },
    query(selector) {
      const [, ref] = /^\s*\[?(?:@|ref=)?(e\d+)]?\s*$/.exec(selector) ?? [];
      if (ref !== undefined) {
        const element = elements.get(ref)?.deref();
        return element && kit.plain(element).isConnected ? element : undefined;
      }
      let first: Element | undefined;
      try {
        for (const element of matches(document, selector)) {
          if (kit.isVisible(element)) return element;
          first ??= element;
        }
      } catch {
        kit.fail(
          'invalid_selector',
          'the selector is neither a reference nor valid CSS',
          'Use a reference from a snapshot, such as e12.',
        );
      }
      return first;
    },
    all: (selector) => matches(document, selector),
    find: (selector) =>
      kit.query(selector) ??
      kit.fail(
        'element_not_found',
        'no element matches the selector',
        'Take a snapshot: a reference lasts only as long as its element.',
      ),
    plain(node) {
      // Not by its class, since a frame's elements have that frame's classes.
      if (!('requestSubmit' in node) || unmasked.has(node)) return node;
      const proxy = new Proxy(node, {
        get(form, key) {
          const member: unknown = Reflect.get(HTMLFormElement.prototype, key, form);
          return typeof member === 'function' ? (member.bind(form) as unknown) : member;
        },
      });
      unmasked.add(proxy);
      return proxy;
    },
    is: <K extends keyof HTMLElementTagNameMap>(element: Element, tag: K): element is HTMLElementTagNameMap[K] =>
      kit.plain(element).localName === tag,
    isVisible: (element) => kit.plain(element).checkVisibility({ visibilityProperty: true }),
    focused() {
      let element = document.activeElement;
      while (element) {
        const inner = kit.is(element, 'iframe') ? element.contentDocument : kit.shadowOf(element);
        if (!inner?.activeElement) return element;
        element = inner.activeElement;
      }
      return undefined;
    },
    fieldOf: (element) => (kit.is(element, 'label') && element.control) || element,
    nextPaint: () =>
      new Promise((resolve) => {
        requestAnimationFrame(() => requestAnimationFrame(resolve));
        setTimeout(resolve, 200);
      }),
    fail(code, message, hint) {
      throw Object.assign(new Error(message), { problem: { code, message, hint } });
    },
  };
  return kit;
}
