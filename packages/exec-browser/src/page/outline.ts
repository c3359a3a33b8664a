import type { Kit } from './kit.ts';

/** Text, or an element that means something. One with an empty role only starts a new line. */
export type OutlineNode = string | OutlineElement;

export interface OutlineElement {
  role: string;
  name?: string;
  ref?: string;
  value?: string;
  href?: string;
  /** The reference of a frame that is of another origin, and so must be read by itself. */
  frame?: string;
  states?: string[];
  options?: string[];
  children?: OutlineNode[];
}

export interface Outline {
  readonly nodes: OutlineNode[];
  /** What is left of the limit. Below zero, the page goes on. */
  readonly room: number;
}

/** What an element's children inherit. Each read of a style is slow, so it is made once. */
interface Look {
  readonly style: CSSStyleDeclaration;
  readonly visible: boolean;
  readonly points: boolean;
}

/** What is visible of an element, by roles and names. It stops at about `limit` characters, however large the page. */
export function readOutline(kit: Kit, selector: string | null, limit: number): Outline {
  const roles: Record<string, string> = {
    article: 'article',
    aside: 'complementary',
    button: 'button',
    dialog: 'dialog',
    fieldset: 'group',
    footer: 'footer',
    form: 'form',
    header: 'header',
    iframe: 'iframe',
    img: 'img',
    li: 'listitem',
    main: 'main',
    meter: 'meter',
    nav: 'navigation',
    ol: 'list',
    progress: 'progressbar',
    select: 'combobox',
    summary: 'button',
    table: 'table',
    td: 'cell',
    textarea: 'textbox',
    th: 'cell',
    tr: 'row',
    ul: 'list',
  };
  const inputRoles: Record<string, string> = {
    button: 'button',
    checkbox: 'checkbox',
    file: 'file',
    image: 'button',
    number: 'spinbutton',
    password: 'password',
    radio: 'radio',
    range: 'slider',
    reset: 'button',
    search: 'searchbox',
    submit: 'button',
  };
  const usable =
    /^(link|button|clickable|checkbox|radio|switch|tab|menuitem\w*|option|treeitem|\w+box|spinbutton|slider|password|file|form|table|dialog)$/;
  let room = limit;
  const spend = (text: string): string => {
    const kept = text.slice(0, Math.max(room, 0));
    room -= text.length;
    return kept;
  };

  // Part of a password would not be recognised, so the real cut comes later, once it is hidden.
  const startOf = (text: string): string => {
    room -= Math.min(text.length, 200);
    return text.slice(0, 2000);
  };

  function visit(node: Node, parent: Look | undefined, depth: number, into: OutlineNode[]): void {
    const element = kit.plain(node as HTMLElement);
    const { nodeType } = element;
    if (nodeType === Node.TEXT_NODE && parent?.visible) {
      const text = node.nodeValue ?? '';
      const keepsLines = text.includes('\n') && /^(pre|break)/.test(parent.style.whiteSpace);
      into.push(spend(keepsLines ? text : text.replace(/\s+/g, ' ')));
    }
    if (nodeType !== Node.ELEMENT_NODE || depth > 300) return;
    const [tag, style] = [element.localName, getComputedStyle(node as Element)];
    const { display } = style;
    if (
      tag === 'input' &&
      (display === 'none' || style.visibility !== 'visible') &&
      isStyledBox(node as HTMLInputElement)
    )
      return void into.push(describe(node as HTMLElement, tag, (node as HTMLInputElement).type));
    if (display === 'none' || tag === 'noscript') return;
    if (tag === 'br') return void into.push('\n');
    room -= 1;

    const look = { style, visible: style.visibility === 'visible', points: style.cursor === 'pointer' };
    const role = look.visible ? roleOf(element, tag, look.points && !parent?.points) : '';
    const flows = role === '' && /^(inline|contents)/.test(display);
    const children = flows ? into : [];
    if (!flows) into.push({ ...(role === '' ? { role } : describe(node as HTMLElement, tag, role)), children });
    const gap = flows && display !== 'inline' ? [' '] : [];
    children.push(...gap);
    for (const child of style.contentVisibility === 'hidden' ? [] : contentOf(element, tag)) {
      if (room < 0) break;
      visit(child, look, depth + 1, children);
    }
    children.push(...gap);
  }

  /** It is hidden, and its label is what a person sees and clicks. */
  function isStyledBox({ type, labels }: HTMLInputElement): boolean {
    return /^(checkbox|radio)$/.test(type) && Array.from(labels ?? []).some((label) => kit.isVisible(label));
  }

  function contentOf(element: HTMLElement, tag: string): Node[] {
    if (/^(select|textarea|video|audio|style|script)$/.test(tag)) return [];
    if (tag === 'iframe') return [(element as HTMLIFrameElement).contentDocument?.body ?? []].flat();
    if (tag === 'details' && !element.hasAttribute('open'))
      return Array.from(element.querySelectorAll(':scope > summary'));
    const nodes = tag === 'slot' ? (element as HTMLSlotElement).assignedNodes() : [];
    if (nodes.length > 0) return nodes;
    // Much faster than childNodes, for which the browser makes an object.
    for (let child = (kit.shadowOf(element) ?? element).firstChild; child; child = kit.plain(child).nextSibling)
      nodes.push(child);
    return nodes;
  }

  function roleOf(element: HTMLElement, tag: string, points: boolean): string {
    const type = tag === 'input' ? (element as HTMLInputElement).type : undefined;
    if (type === 'password') return 'password';
    const [stated = ''] = /^[a-z]{1,20}\b/.exec(element.getAttribute('role') ?? '') ?? [];
    if (/^(gridcell|columnheader|rowheader)$/.test(stated)) return 'cell';
    if (stated && !/^(none|presentation|generic)$/.test(stated)) return stated;
    if (type !== undefined) return inputRoles[type] ?? 'textbox';
    if (tag === 'a' && element.hasAttribute('href')) return 'link';
    if (/^h[1-6]$/.test(tag)) return 'heading';
    if (element.hasAttribute('contenteditable') && element.isContentEditable) return 'textbox';
    if (Object.hasOwn(roles, tag)) return roles[tag] ?? '';
    if ((points && tag !== 'label') || element.hasAttribute('onclick')) return 'clickable';
    return element.hasAttribute('aria-label') ? 'group' : '';
  }

  function describe(node: HTMLElement, tag: string, role: string): OutlineElement {
    const element = kit.plain(node);
    // Most of a table is such cells.
    if (/^(cell|row|listitem)$/.test(role) && !element.hasAttributes()) return { role };
    const field = /^(input|textarea|select)$/.test(tag) ? (element as HTMLInputElement) : undefined;
    const own: OutlineElement = { role, name: startOf(nameOf(element, field)) || undefined };
    if (usable.test(role) || element.hasAttribute('onclick')) own.ref = kit.refOf(node);
    room -= own.ref ? role.length + 8 : 2;

    const aria = ['checked', 'selected', 'expanded', 'pressed', 'disabled'].filter(
      (state) => element.getAttribute(`aria-${state}`) === 'true',
    );
    const native =
      field || tag === 'button'
        ? ['checked', 'disabled', 'required'].filter((state) => element.matches(`:${state}`))
        : [];
    if (aria.length + native.length > 0) own.states = [...new Set([...native, ...aria])];
    if (kit.is(element, 'a')) own.href = startOf(element.getAttribute('href') ?? '');
    if (kit.is(element, 'iframe') && !element.contentDocument)
      [own.href, own.frame] = [startOf(element.src), kit.refOf(node)];
    if (kit.is(element, 'progress') || kit.is(element, 'meter')) own.value = String(element.value);
    if (kit.is(element, 'select')) {
      own.value = spend(Array.from(element.selectedOptions, ({ label }) => label).join(', '));
      own.options = Array.from(element.options, ({ label }) => spend(label)).filter(Boolean);
    } else if (field?.value && !/^(button|checkbox|radio|switch)$/.test(role)) {
      own.value = role === 'password' ? '***' : spend(field.value);
    }
    return own;
  }

  function nameOf(element: HTMLElement, field: HTMLInputElement | undefined): string {
    const attribute = (name: string): string => element.getAttribute(name) ?? '';
    const textOf = (label: Node | null): string =>
      Array.from(label ? kit.plain(label).childNodes : [], (child) =>
        /^(SELECT|TEXTAREA)$/.test(child.nodeName) ? '' : child.textContent,
      ).join('');
    const ids = attribute('aria-labelledby').split(/\s+/).filter(Boolean);
    return (
      ids
        .map((id) => textOf((element.getRootNode() as Document).getElementById(id)))
        .join(' ')
        .trim() ||
      attribute('aria-label') ||
      Array.from(field?.labels ?? [], textOf)
        .join(' ')
        .trim() ||
      (field && /^(submit|reset|button)$/.test(field.type) ? field.value || field.type : '') ||
      attribute('alt') ||
      attribute('placeholder') ||
      (element.hasAttribute('title') && (field || !element.textContent.trim()) ? attribute('title') : '') ||
      (field?.name ?? '')
    );
  }

  const root = selector === null ? (document.body ?? document.documentElement) : kit.find(selector);
  const nodes: OutlineNode[] = [];
  if (root) visit(root, undefined, 0, nodes);
  return { nodes, room };
}
