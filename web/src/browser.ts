// Small services of the browser.

export function byId<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no fitting element #${id}`);
  return element;
}

export type Child = Node | string | false | null | undefined;

/** Strings become text, never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  if (children.length > 0) fill(element, ...children);
  return element;
}

/** Replaces the children. If the focus was on one that has an id, it goes to its successor. */
export function fill(parent: HTMLElement, ...children: Child[]): void {
  const focused = parent.contains(document.activeElement) ? document.activeElement?.id : undefined;
  parent.replaceChildren(...children.filter((child): child is Node | string => !!child));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

export function button(label: Child, onclick: () => void, properties: Partial<HTMLButtonElement> = {}): HTMLElement {
  return make("button", { type: "button", onclick, ...properties }, label);
}

export function onClick(actions: Record<string, () => void>): void {
  for (const [id, action] of Object.entries(actions)) byId(id, HTMLButtonElement).onclick = action;
}

/** Lets a tap outside a dialog, or on any of its `close` buttons, close it. */
export function dialog(id: string): HTMLDialogElement {
  const element = byId(id, HTMLDialogElement);
  element.addEventListener("click", ({ target }) => {
    if (target === element || (target instanceof Element && target.closest(".close"))) element.close();
  });
  return element;
}

export function download(name: string, text: string, type: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Puts a fragment in the address bar, or takes it away, without a step in the history. */
export function setFragment(fragment: string): void {
  const address = new URL(location.href);
  address.hash = fragment;
  if (address.href !== location.href) history.replaceState(null, "", address);
}

/** Compiles the WebAssembly that the page holds as gzip in Base64. */
export async function compileEmbedded(holder: HTMLElement): Promise<WebAssembly.Module> {
  const packed = Uint8Array.from(atob(holder.textContent), (character) => character.charCodeAt(0));
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}
