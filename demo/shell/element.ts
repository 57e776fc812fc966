/** Makes an element. A string among its children is text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** An element that index.html declares. */
export const byId = <Kind extends HTMLElement>(id: string): Kind =>
  document.getElementById(id) as Kind;
