import { keepingFocus } from "./focus";

export type Content = Node | string | false | undefined | readonly Content[];

/** Strings become text nodes. Nothing on the page is ever parsed as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...content: Content[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className !== "") made.className = className;
  append(made, content);
  return made;
}

export function div(className: string, ...content: Content[]): HTMLDivElement {
  return element("div", className, content);
}

export function span(className: string, ...content: Content[]): HTMLSpanElement {
  return element("span", className, content);
}

export function button(label: string, title: string, onclick: () => void): HTMLButtonElement {
  return Object.assign(element("button", "", label), { title, onclick });
}

export function searchBox(placeholder: string): HTMLInputElement {
  return Object.assign(element("input", ""), {
    type: "search",
    placeholder,
    ariaLabel: placeholder,
  });
}

export function titled<E extends HTMLElement>(title: string, made: E): E {
  return Object.assign(made, { title });
}

export function fill(parent: Element, ...content: Content[]): void {
  keepingFocus(parent, () => {
    parent.replaceChildren();
    append(parent, content);
  });
}

/** Text that may have several lines, where there is room for them. */
export function lines(text: string): Content {
  return text.split(/\r?\n/).map((line, index) => [index > 0 && element("br", ""), line]);
}

function append(parent: Element, content: Content): void {
  if (typeof content === "string") parent.append(visible(content));
  else if (content instanceof Node) parent.append(content);
  else if (content) for (const each of content) append(parent, each);
}

/** Control characters would hide, break a row, or turn the text around. */
function visible(text: string): string {
  return text.replace(/[^\P{Cc}\t]|\p{Bidi_Control}/gu, (character) =>
    character < " " ? String.fromCharCode(0x2400 + character.charCodeAt(0)) : "\ufffd",
  );
}
