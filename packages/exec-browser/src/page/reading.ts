import type { Kit } from './kit.ts';

export interface PageFacts {
  readonly url: string;
  readonly title: string;
  readonly hasForms: boolean;
  readonly offersSignOut: boolean;
  readonly loaded: boolean;
}

export function readFacts(kit: Kit): PageFacts {
  const signOut = /^\s*(log|sign)[ -]?(out|off)\s*$/i;
  const controls = Array.prototype.slice.call(
    document.querySelectorAll('a, button, input[type=submit]'),
    0,
    5000,
  ) as Element[];
  return {
    url: location.href,
    title: document.title.slice(0, 2000),
    hasForms: document.forms.length > 0,
    offersSignOut: controls.some((each) => signOut.test(kit.is(each, 'input') ? each.value : each.textContent)),
    loaded: document.readyState === 'complete',
  };
}

/** The text or the HTML of an element, cut one character past the limit so that a cut shows. */
export function readSource(kit: Kit, selector: string | null, html: boolean, limit: number): string {
  const root = selector === null ? ((html ? null : document.body) ?? document.documentElement) : kit.find(selector);
  if (!root) return '';
  const element = kit.plain(root as HTMLElement);
  return (html ? element.outerHTML : (element.innerText ?? element.textContent)).slice(0, limit + 1);
}

export function readOrigin(): string {
  return origin;
}

export function linksTo(kit: Kit, url: string): boolean {
  return Array.from(kit.all('a[href], area[href]')).some((link) => (link as HTMLAnchorElement).href === url);
}

export type Timing = {
  url: string;
  type: string;
  status: number;
  start_ms: number;
  duration_ms: number;
  bytes: number;
};

export function readTimings(_kit: Kit, limit: number): Timing[] {
  const entries = ['navigation', 'resource'].flatMap(
    (type) => performance.getEntriesByType(type) as PerformanceResourceTiming[],
  );
  return entries.slice(0, limit).map((entry) => ({
    url: entry.name,
    type: entry.initiatorType,
    status: entry.responseStatus,
    start_ms: Math.round(entry.startTime),
    duration_ms: Math.round(entry.duration),
    bytes: entry.transferSize,
  }));
}

/** Resolves once the tasks that are queued now have run. A timer would be held back in a hidden tab. */
export function nextTask(): Promise<boolean> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(true);
    if (document.hidden) port2.postMessage(0);
    else setTimeout(() => port2.postMessage(0));
  });
}

/** Whether an element is visible within the time. */
export function awaitElement(kit: Kit, selector: string, ms: number): boolean | Promise<boolean> {
  const isThere = (): boolean => {
    const element = kit.query(selector);
    return element !== undefined && kit.isVisible(element);
  };
  if (isThere()) return true;
  const end = performance.now() + ms;
  return new Promise((resolve) => {
    // No observer sees all that can show an element: styles, shadow roots and frames.
    const timer = setInterval(() => {
      const found = isThere();
      if (!found && performance.now() < end) return;
      clearInterval(timer);
      resolve(found);
    }, 20);
  });
}
