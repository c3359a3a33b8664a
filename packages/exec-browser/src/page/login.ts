import type { Kit } from './kit.ts';

/**
 * Checks that a field may take a login's value and, given one, types it. The check and the typing are one task, so no
 * other frame can take the focus in between, as it could with real keys.
 */
export function enterLogin(kit: Kit, selector: string, origin: string, isPassword: boolean, text: string | null): void {
  const refuse = (message: string, hint: string): never => kit.fail('login_misplaced', message, hint);
  const field = kit.fieldOf(kit.find(selector));
  const page = field.ownerDocument;
  if (page.defaultView?.origin !== origin)
    refuse(`this login is only for pages of ${origin}`, 'Nothing was filled in. Go to its sign-in page.');
  if (!kit.is(field, 'input') || !field.matches(':read-write') || !kit.isVisible(field))
    return refuse('the element is not a visible field of one line', 'Take a snapshot, and give the reference of one.');
  if (text !== null) {
    field.focus();
    field.select();
  }
  if (isPassword && field.type !== 'password')
    refuse('a password goes only into a password field', 'A snapshot shows one with the role "password".');
  if (text === null) return;
  // The page would get a part of it, and might show that.
  if (field.maxLength >= 0 && field.maxLength < text.length)
    refuse('the field is too short for the whole value', 'Nothing was filled in. Check that it is the right field.');
  if (kit.focused() === field) page.execCommand('insertText', false, text);
  if (field.value.trim().toLowerCase() === text.trim().toLowerCase()) return;
  // A part of it would not be recognised, and so not hidden.
  field.value = '';
  field.dispatchEvent(new Event('input', { bubbles: true }));
  refuse('the field did not take the whole value, and was emptied', 'Check that it is the right field.');
}

export function focusedValue(kit: Kit): string {
  const field = kit.focused();
  return field && kit.is(field, 'input') ? field.value : '';
}

/** The references of the visible frames that cannot be read from this one. */
export function foreignFrames(kit: Kit): string[] {
  return Array.from(kit.all('iframe'))
    .filter((frame) => kit.is(frame, 'iframe') && !frame.contentDocument && kit.isVisible(frame))
    .map((frame) => kit.refOf(frame));
}

/** The text of each node, in the order in which they are shown, with `joint` between them. */
export function readPieces(kit: Kit, joint: string): string {
  const pieces: string[] = [];
  const waiting: Node[] = [document];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    const element = kit.plain(node as Element);
    if (element.nodeType === Node.TEXT_NODE) pieces.push(node.nodeValue ?? '');
    for (let child = element.lastChild; child; child = kit.plain(child).previousSibling) waiting.push(child);
    if (element.nodeType !== Node.ELEMENT_NODE) continue;
    const inner = kit.is(element, 'iframe') ? element.contentDocument : kit.shadowOf(node as Element);
    if (inner) waiting.push(inner);
    if (kit.is(element, 'slot')) waiting.push(...element.assignedNodes().reverse());
  }
  return pieces.join(joint);
}

/** The texts that a picture would show, by the references of their elements: first their own, and then all within. */
export function readShown(kit: Kit): [ref: string, own: string, within: string][] {
  return Array.from(kit.all('*')).flatMap((node) => {
    const element = kit.plain(node);
    // One with no box of its own counts as invisible, and yet its text shows.
    const isDrawn = kit.isVisible(node) || getComputedStyle(node).display === 'contents';
    if (!isDrawn || element.getBoundingClientRect().top > innerHeight) return [];
    const texts = [...Array.from(element.childNodes), ...Array.from(kit.shadowOf(node)?.childNodes ?? [])]
      .filter((child) => kit.plain(child).nodeType === Node.TEXT_NODE)
      .map(({ nodeValue }) => nodeValue);
    const typed = (kit.is(node, 'input') && node.type !== 'password') || kit.is(node, 'textarea');
    const value = typed ? ` ${node.value} ${node.placeholder}` : kit.is(node, 'select') ? node.textContent : '';
    const [own, within] = [texts.join('') + value, element.childElementCount > 0 ? element.textContent : ''];
    return (own + within).trim() ? [[kit.refOf(node), own, within.length > 500 ? '' : within] as const] : [];
  });
}

/** Makes elements transparent, with no change to the page that its scripts would act on. With none, it shows all again. */
export async function veil(kit: Kit, own: string[], within: string[]): Promise<void> {
  for (const animation of kit.veils.splice(0)) animation.cancel();
  const [surely, perhaps] = [own, within].map((refs) => refs.flatMap((ref) => kit.query(ref) ?? [])) as [
    Element[],
    Element[],
  ];
  const isInnermost = (element: Element): boolean =>
    ![...surely, ...perhaps].some((other) => other !== element && kit.plain(element).contains(other));
  // A filter does nothing to an element that has no box.
  const blank = { filter: 'opacity(0)', visibility: 'hidden' };
  for (const element of [...surely, ...perhaps.filter(isInnermost)]) {
    const look = getComputedStyle(element).display === 'contents' ? blank : { filter: blank.filter };
    kit.veils.push(kit.plain(element).animate([look, look], { duration: 1, fill: 'both' }));
  }
  if (kit.veils.length > 0) await kit.nextPaint();
}
