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

export function setIcon(id: string, icon: string): void {
  element(id, SVGUseElement).setAttribute("href", `#i-${icon}`);
}

/** Unlike `disabled`, this lets a button keep the keyboard's focus. Its action must then do nothing. */
export function setAvailable(id: string, isAvailable: boolean): void {
  html(id).setAttribute("aria-disabled", String(!isAvailable));
}

/** Makes a button copy some text, and say on its label whether that worked. */
export function copyOnClick(id: string, text: () => string): void {
  const label = html(`${id}-label`);
  const usual = label.textContent;
  html(id).onclick = async () => {
    try {
      await navigator.clipboard.writeText(text());
      label.textContent = "Copied";
      setTimeout(() => (label.textContent = usual), 1500);
    } catch {
      prompt("Copy this:", text());
    }
  };
}
