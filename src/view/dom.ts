// Makes elements. A string only ever becomes a text node or an attribute's value, so no text can become markup.

/** What an element can hold. Anything empty is left out. */
export type Child = Node | string | false | 0 | null | undefined | readonly Child[];

/** A function listens to the event that its key names, as in `onclick`. False and undefined set nothing. */
type Attributes = Readonly<Record<string, string | number | boolean | undefined | ((event: never) => unknown)>>;

function nodesOf(child: Child): (Node | string)[] {
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  return child ? [child as Node | string] : [];
}

/** Replaces what an element holds. */
export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...nodesOf(children));
}

function build<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value as EventListener);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, children);
  return element;
}

/** An HTML element. */
export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return build(document.createElement(tag), attributes, children);
}

/** An SVG element. */
export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Sets styles through the object model, which the page's policy allows where it forbids the `style` attribute. */
export function styled<E extends HTMLElement>(element: E, style: Partial<CSSStyleDeclaration>): E {
  Object.assign(element.style, style);
  return element;
}

/** A share from 0 to 1 as a length in CSS. */
export function percent(share: number): string {
  return `${100 * share}%`;
}

/** A button that submits no form. */
export function button(label: Child, onclick: () => unknown, kind = ""): HTMLButtonElement {
  return html("button", { type: "button", class: `button ${kind}`, onclick }, label);
}

/** A box to type a filter in. */
export function searchBox(label: string, onChange: (matches: (text: string) => boolean) => void): HTMLInputElement {
  const oninput = (): void => {
    const words = input.value.toLowerCase().split(/\s+/);
    onChange((text) => words.every((word) => text.toLowerCase().includes(word)));
  };
  const input = html("input", {
    type: "search",
    placeholder: label,
    "aria-label": label,
    spellcheck: "false",
    oninput,
  });
  return input;
}

/** A message that stands apart from the data. */
export function notice(kind: "problem" | "note" | "success", ...children: Child[]): HTMLElement {
  return html("div", { class: `notice ${kind}`, role: kind === "problem" ? "alert" : "status" }, children);
}

/** What stands where there is nothing to show. */
export function nothing(text: string): HTMLElement {
  return html("p", { class: "nothing" }, text);
}

/** A heading with what belongs to it. */
export function section(title: string, ...children: Child[]): HTMLElement {
  return html("section", { "aria-label": title }, html("h2", {}, title), children);
}
