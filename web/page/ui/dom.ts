/** The element with this id, which must be of this kind. */
export function element<T extends Element>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} called ${id}`);
  return found;
}

export function html(id: string): HTMLElement {
  return element(id, HTMLElement);
}

export function create<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  text = "",
  className = "",
): HTMLElementTagNameMap[K] {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/** Writes only a change, since a screen reader repeats what is written to a live region. */
export function setText(id: string, text: string | undefined): void {
  if (html(id).textContent !== (text ?? "")) html(id).textContent = text ?? "";
}

/** Writes only a change, which leaves the caret and an open menu alone. */
export function setValue(field: { value: string }, value: string | number): void {
  if (field.value !== String(value)) field.value = String(value);
}

export function setShown(id: string, isShown: unknown): void {
  html(id).hidden = !isShown;
}

export function setSource(id: string, url: string): void {
  const image = element(id, HTMLImageElement);
  if (image.src !== url) image.src = url;
}

export function setIcon(id: string, icon: string): void {
  element(id, SVGUseElement).setAttribute("href", `#i-${icon}`);
}

export function setProperties(target: HTMLElement, properties: Record<string, number | string>): void {
  for (const [name, value] of Object.entries(properties)) target.style.setProperty(`--${name}`, String(value));
}

/** Unlike `disabled`, this lets a button keep the keyboard's focus. Its action must then do nothing. */
export function setAvailable(id: string, isAvailable: unknown): void {
  html(id).setAttribute("aria-disabled", String(!isAvailable));
}

const drawnFrom = new WeakMap<Element, unknown>();

/** Fills an element anew if `source` is not what it was last filled from. Its children otherwise keep the focus. */
export function setChildren(id: string, source: unknown, make: () => (Node | string)[]): void {
  const parent = html(id);
  if (drawnFrom.has(parent) && drawnFrom.get(parent) === source) return;
  drawnFrom.set(parent, source);
  parent.replaceChildren(...make());
}

export function button(label: string, action: () => unknown, className = ""): HTMLButtonElement {
  return Object.assign(create("button", label, className), { type: "button" as const, onclick: action });
}

/** A button that shows one of the icons in index.html, and has a name for screen readers. */
export function iconButton(icon: string, name: string, action: () => unknown): HTMLButtonElement {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  use!.setAttribute("href", `#i-${icon}`);
  svg!.setAttribute("aria-hidden", "true");
  const made = button("", action, "plain");
  made.setAttribute("aria-label", name);
  made.appendChild(svg!).append(use!);
  return made;
}

export function onClick(actions: Record<string, () => unknown>): void {
  for (const [id, action] of Object.entries(actions)) html(id).onclick = () => void action();
}

/** Gives a menu its options, as pairs of value and label. */
export function menu(id: string, options: string[][], onChoice: (value: string) => unknown): HTMLSelectElement {
  const select = element(id, HTMLSelectElement);
  for (const [value, label = value] of options) select.add(new Option(label, value));
  select.onchange = () => void onChoice(select.value);
  return select;
}

/** Makes a button copy some text, and say so on its label until the player does something else. */
export function copyOnClick(id: string, makeText: () => string | Promise<string | undefined>): void {
  const label = html(`${id}-label`);
  const usual = label.textContent;
  for (const kind of ["pointerdown", "keydown", "change"]) {
    document.addEventListener(kind, () => {
      setText(label.id, usual);
      label.className = "";
    });
  }
  html(id).onclick = async () => {
    const text = await makeText();
    if (text === undefined) return;
    try {
      await navigator.clipboard.writeText(text);
      Object.assign(label, { textContent: "Copied", className: "copied" });
    } catch {
      prompt("Copy this:", text);
    }
  };
}
