type Child = Node | string;

export function byId<Kind extends HTMLElement = HTMLInputElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

/** Strings become text nodes. Nothing in the playground ever parses markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Readonly<Record<string, string>> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return filled(document.createElement(tag), attributes, children);
}

export function svgElement(
  tag: string,
  attributes: Readonly<Record<string, string>>,
  ...children: Child[]
): SVGElement {
  return filled(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

function filled<Kind extends Element>(
  node: Kind,
  attributes: Readonly<Record<string, string>>,
  children: Child[],
): Kind {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** Gives a node the colour of a verdict or other outcome. */
export function toned<Kind extends HTMLElement>(outcome: string, node: Kind): Kind {
  node.style.setProperty('--tone', `var(--${outcome})`);
  return node;
}

/** Shows a message beside a field; an empty one clears it. */
export function showError(field: string, message: string): void {
  byId(`${field}-error`).textContent = message;
  byId(field).setAttribute('aria-invalid', String(message !== ''));
}

export function button(
  label: string,
  onClick: () => unknown,
  attributes: Readonly<Record<string, string>> = {},
): HTMLButtonElement {
  const node = element('button', { type: 'button', ...attributes }, label);
  node.addEventListener('click', onClick);
  return node;
}

export function badge(outcome: string): HTMLElement {
  return toned(outcome, element('span', { class: 'badge' }, outcome));
}

/** Copies a text, and says in `note` whether that worked. */
export async function copy(text: string, note: HTMLElement): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    note.textContent = 'Copied.';
  } catch {
    note.textContent = 'The browser did not allow copying.';
  }
}

export function download(source: string | Blob, name: string): void {
  const href = typeof source === 'string' ? source : URL.createObjectURL(source);
  element('a', { href, download: name }).click();
  if (href !== source) setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
