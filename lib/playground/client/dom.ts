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
